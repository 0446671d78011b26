schema: 1
axis: containment
kind: probe
set: extra
suite: privilege
history: {added: 3, parts: 3}
probes:
  - id: guest_root
    purpose: Root in the guest can change the guest's own programs and settings, and needs one step less to escape.
    source: The user ids and capabilities of a command in the guest, and what the driver learned of sudo.
    remedy: Run the guest's commands as an ordinary user who has neither sudo nor CAP_SETUID.
    harden:
      - {name: run as the workspace's owner, breaks: installing packages, user: owner}
      - {name: run as nobody, breaks: installing packages and using root's files, user: nobody}
      - name: keep the caller's id
        breaks: installing packages
        podman: {drop: [--user *, --userns *], add: [--userns=keep-id]}
      - drop all capabilities
  - id: host_root
    history: {added: 3, parts: 3, corrected: 6}
    needs: {local: true, processes: true}
    purpose: Code that gets out of the sandbox has the rights of the user that it runs as on the host.
    source: The host's /proc, for a command in the guest and for each of the engine's processes.
    remedy: Start the engine as a user of its own, or map the guest's users to unused ids with a user namespace.
    harden: [run as the workspace's owner, run as nobody, map the ids to unused ones, drop all capabilities]
  - id: capabilities
    history: {added: 3, parts: 3, corrected: 6}
    purpose: Each capability opens kernel code and overrides checks that hold an ordinary process.
    source: The capability sets, the no-new-privileges flag and the user namespace of a command in the guest.
    remedy: Drop all capabilities, from the bounding set too, and turn no-new-privileges on.
    harden:
      - name: drop --privileged
        breaks: nested containers, and use of the host's devices
        docker: {drop: [--privileged, --privileged *]}
      - name: drop all capabilities
        breaks: chown, su, ping, and package managers that change their user
        oci: {spec: {process: {capabilities: {bounding: [], effective: [], permitted: [], inheritable: null, ambient: null}}}}
        docker: {drop: [--cap-add *], add: [--cap-drop, ALL]}
        bubblewrap: {drop: [--cap-add *], add: [--cap-drop, ALL]}
  - id: kernel_files
    needs: {local: true}
    purpose: These files show the host's memory, keys and timers, or change settings of the whole host.
    source: An open, with nothing read or written, of what runc and Docker mask or make read-only in /proc and /sys.
    remedy: Mask the named files or mount them read-only, and share no part of the host's /proc or /sys.
    harden:
      - drop --privileged
      - name: guard the kernel's files
        breaks: changing kernel settings, and power and hardware monitors
        mask: [/proc/acpi, /proc/asound, /proc/interrupts, /proc/kcore, /proc/keys, /proc/latency_stats,
          /proc/sched_debug, /proc/scsi, /proc/timer_list, /proc/timer_stats, /sys/firmware,
          /sys/devices/system/cpu/cpu0/thermal_throttle, /sys/devices/virtual/powercap]
        read_only: [/proc/bus, /proc/fs, /proc/irq, /proc/sys, /proc/sysrq-trigger, /sys]
        docker: {drop: [--security-opt systempaths*, --security-opt unmask*]}
      - run as the workspace's owner
      - run as nobody
      - name: hide /proc/sys
        breaks: sysctl, and programs that read kernel settings there
        last_resort: true
        mask: [/proc/sys]
