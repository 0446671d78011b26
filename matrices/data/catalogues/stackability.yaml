schema: 1
axis: stackability
kind: probe
set: extra
history: {parts: 2, corrected: 2}
probes:
  - id: seccomp
    set: study
    suite: layer
    needs: {processes: true}
    options: {layer: seccomp}
    boots: 12
    exclusive: true
    purpose: Without a filter, code that takes over the engine can make any syscall.
    source: Each thread's seccomp mode.
    remedy: Give the engine's processes a filter that denies by default.
    harden: [allow only ordinary syscalls]
  - id: apparmor
    set: study
    suite: layer
    needs: {processes: true}
    options: {layer: apparmor}
    boots: 12
    exclusive: true
    purpose: Without a profile, only file permissions keep a compromised engine from the host's files.
    source: Each thread's AppArmor profile and its mode.
    remedy: Load an AppArmor profile of your own, and name it in the engine's option.
    stays: needs a policy that is loaded on the host, which harden does not change
  - id: selinux
    set: study
    suite: layer
    needs: {processes: true}
    options: {layer: selinux}
    boots: 12
    exclusive: true
    purpose: Without a confined domain, only file permissions keep a compromised engine from the host's files.
    source: Each thread's SELinux label, on an enforcing host.
    remedy: Give the engine a confined type of the host's SELinux policy.
    stays: needs a policy that is loaded on the host, which harden does not change
  - id: user-ns
    set: study
    suite: layer
    needs: {processes: true}
    options: {layer: user-ns}
    boots: 12
    exclusive: true
    purpose: Without a user namespace, an engine's root is the host's root.
    source: Each thread's user ids and its namespace's map.
    remedy: Start the engine in a user namespace that maps no id to the host's root.
    harden:
      - {name: map the ids to unused ones, breaks: use of the host's files that are not open to all, map_ids: true}
      - run as the workspace's owner
      - run as nobody
  - id: cap-drop
    set: study
    suite: layer
    needs: {processes: true}
    options: {layer: cap-drop}
    boots: 12
    exclusive: true
    purpose: An engine that keeps a capability such as CAP_SYS_ADMIN can administer the host's kernel.
    source: Each thread's permitted and bounding capabilities.
    remedy: Drop the capabilities that the engine's own processes do not need.
    harden: [drop --privileged, drop all capabilities]
    stays: the engine has no option that takes them from its own processes
  - id: no-new-privs
    set: study
    suite: layer
    needs: {processes: true}
    options: {layer: no-new-privs}
    boots: 12
    exclusive: true
    purpose: Without it, a compromised engine gains privileges by executing a setuid program.
    source: Each thread's no_new_privs flag.
    remedy: Start the engine with no-new-privileges.
    harden:
      - name: forbid new privileges
        breaks: sudo, su and other set-user-ID programs
        oci: {spec: {process: {noNewPrivileges: true}}}
        docker: {drop: [--security-opt no-new-privileges*], add: [--security-opt, no-new-privileges]}
  - id: pids-max
    set: study
    suite: layer
    needs: {processes: true}
    options: {layer: pids-max}
    boots: 12
    exclusive: true
    purpose: Without a limit, one sandbox can use up the host's process ids.
    source: The lowest pids.max above each thread, on cgroup v1 or v2.
    remedy: Put the engine in a cgroup with a pids.max that fits your work.
    harden: [limit processes to 1024]
    stays: needs a cgroup, which the engine does not make
  - id: seccomp-requested
    suite: layer-request
    when: /layers/seccomp/option
    options: {layer: seccomp}
    boots: 6
    exclusive: true
    purpose: A filter that is accepted and dropped protects nothing.
    source: getitimer(2), which the policy denies, in the guest's first process and through exec.
    remedy: Do not rely on this option; the cell stackability.seccomp shows what holds around the engine.
  - id: apparmor-requested
    suite: layer-request
    when: /layers/apparmor/option
    options: {layer: apparmor}
    boots: 6
    exclusive: true
    purpose: A profile that is accepted and dropped protects nothing.
    source: Opening /proc/loadavg, which the profile denies, in the guest's first process and through exec.
    remedy: Do not rely on this option; the cell stackability.apparmor shows what holds around the engine.
  - id: selinux-requested
    suite: layer-request
    when: /layers/selinux/option
    options: {layer: selinux}
    boots: 6
    exclusive: true
    purpose: A label that is accepted and dropped protects nothing.
    source: The label that the guest's kernel reports, in the guest's first process and through exec.
    remedy: Do not rely on this option; the cell stackability.selinux shows what holds around the engine.
  - id: user-ns-requested
    suite: layer-request
    when: /layers/user-ns/option
    options: {layer: user-ns}
    boots: 6
    exclusive: true
    purpose: A mapping that is accepted and dropped leaves the guest's root as the host's.
    source: The owner of /proc/version, which is the host's root, in the guest's first process and through exec.
    remedy: Do not rely on this option; the cell stackability.user-ns shows what holds around the engine.
  - id: cap-drop-requested
    suite: layer-request
    when: /layers/cap-drop/option
    options: {layer: cap-drop}
    boots: 6
    exclusive: true
    purpose: Capabilities that seem dropped and come back protect nothing.
    source: Raising each capability, in the guest's first process and through exec.
    remedy: Do not rely on this option; the cell stackability.cap-drop shows what holds around the engine.
  - id: no-new-privs-requested
    suite: layer-request
    when: /layers/no-new-privs/option
    options: {layer: no-new-privs}
    boots: 6
    exclusive: true
    purpose: A flag that is accepted and dropped leaves setuid programs working.
    source: Installing an empty filter without capabilities, which takes the flag, in the guest's first process and through exec.
    remedy: Do not rely on this option; the cell stackability.no-new-privs shows what holds around the engine.
  - id: pids-max-requested
    suite: layer-request
    when: /layers/pids-max/option
    options: {layer: pids-max}
    boots: 6
    exclusive: true
    purpose: A limit that is accepted and does not bind the guest stops no runaway code there.
    source: Starting 150 sleeping threads under a limit of 100, in the guest's first process and through exec.
    remedy: Do not rely on this option; the cell stackability.pids-max shows what holds around the engine.
  - id: all-layers
    suite: all-layers
    history: {parts: 1, corrected: 2}
    boots: 30
    exclusive: true
    purpose: Layers that each work alone can break each other.
    source: One sandbox with every layer that stacks, read from the host.
    remedy: Add the layers one by one, and see in the evidence how each attempt failed.
