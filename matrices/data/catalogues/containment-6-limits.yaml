schema: 1
axis: containment
kind: probe
set: extra
suite: limits
history: {added: 3, parts: 3, corrected: 6}
needs: {local: true, processes: true}
probes:
  - id: memory_limit
    boots: 2  # Whichever cell of the suite comes first also measures disk_limit.
    purpose: Without a limit, the guest can use up the host's memory and get other programs killed.
    source: The memory cgroups of a command in the guest and of the engine's processes, and a virtual machine's size.
    remedy: Give the sandbox a cgroup with a limit on memory and swap, and let the engine use cgroups.
    harden:
      - name: limit memory to 2 GiB
        breaks: work that needs more, as some builds do
        oci: {spec: {linux: {resources: {memory: {limit: 2147483648, swap: 2147483648}}}}}
        docker: {drop: [--memory *, --memory-swap *], add: [--memory, 2g, --memory-swap, 2g]}
      - name: limit memory to 512 MiB
        breaks: work that needs more, as most builds do
        last_resort: true  # For a host that has no more than 2 GiB.
        oci: {spec: {linux: {resources: {memory: {limit: 536870912, swap: 536870912}}}}}
        docker: {drop: [--memory *, --memory-swap *], add: [--memory, 512m, --memory-swap, 512m]}
    stays: needs a cgroup, which the engine does not make; start it in one, as with systemd-run --scope
  - id: process_limit
    boots: 2
    purpose: Without a limit, the guest can start processes until the host can start none.
    source: The pids cgroups and RLIMIT_NPROC of a command in the guest and of the engine's processes.
    remedy: Give the sandbox a cgroup with a pids.max well below the host's own limit.
    harden:
      - name: limit processes to 1024
        breaks: work that needs more processes and threads; under bubblewrap, the user's others count too
        oci: {spec: {linux: {resources: {pids: {limit: 1024}}}}}
        docker: {drop: [--pids-limit *], add: [--pids-limit, "1024"]}
        bubblewrap: {wrapper: [prlimit, --nproc=1024, --]}
    stays: needs a cgroup, or a user other than root
  - id: cpu_limit
    boots: 2
    purpose: Without a limit, the guest can keep all of the host's CPUs busy.
    source: The CPU quota and cpuset of a command in the guest and of the engine's processes, and a virtual machine's size.
    remedy: Give the sandbox a CPU quota or a cpuset. Shares and weights are no limit.
    harden:
      - name: limit it to one CPU
        breaks: nothing known, but parallel work is slower
        oci: {spec: {linux: {resources: {cpu: {quota: 100000, period: 100000}}}}}
        docker: {drop: [--cpus *, --cpu-quota *, --cpu-period *], add: [--cpus, "1"]}
      - name: limit it to half a CPU
        breaks: nothing known, but all work is slower
        last_resort: true  # For a host with one CPU.
        oci: {spec: {linux: {resources: {cpu: {quota: 50000, period: 100000}}}}}
        docker: {drop: [--cpus *, --cpu-quota *, --cpu-period *], add: [--cpus, "0.5"]}
    stays: needs a cgroup, which the engine does not make; start it in one, as with systemd-run --scope
  - id: disk_limit
    boots: 2
    purpose: Without a limit, the guest can fill the host's disk or memory with files.
    source: The type, source and size of each writable mount of the guest.
    remedy: Make the root read-only, give each tmpfs a size or the sandbox a memory limit, and put a writable folder on a file system of its own.
    harden:
      - name: make the root read-only
        breaks: installing packages, and writing anywhere but in /tmp and the workspace
        oci: {spec: {root: {readonly: true}}}
        docker: {add: [--read-only, --tmpfs, "/tmp:exec,mode=1777,size=512m"]}
        podman:  # It would mount the last two itself, with no size.
          add: [--read-only, --tmpfs, "/tmp:exec,mode=1777,size=512m", --tmpfs, "/run:size=64m",
            --tmpfs, "/var/tmp:exec,mode=1777,size=512m"]
      - limit memory to 2 GiB
      - name: limit each tmpfs to 512 MiB
        breaks: larger temporary files
        bubblewrap: {tmpfs_bytes: 536870912}
      - make other shares read-only
    stays: a writable folder of the host needs a file system of its own
