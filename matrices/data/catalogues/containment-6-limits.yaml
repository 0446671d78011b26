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
  - id: process_limit
    boots: 2
    purpose: Without a limit, the guest can start processes until the host can start none.
    source: The pids cgroups and RLIMIT_NPROC of a command in the guest and of the engine's processes.
    remedy: Give the sandbox a cgroup with a pids.max well below the host's own limit.
  - id: cpu_limit
    boots: 2
    purpose: Without a limit, the guest can keep all of the host's CPUs busy.
    source: The CPU quota and cpuset of a command in the guest and of the engine's processes, and a virtual machine's size.
    remedy: Give the sandbox a CPU quota or a cpuset. Shares and weights are no limit.
  - id: disk_limit
    boots: 2
    purpose: Without a limit, the guest can fill the host's disk or memory with files.
    source: The type, source and size of each writable mount of the guest.
    remedy: Make the root read-only, give each tmpfs a size or the sandbox a memory limit, and put a writable folder on a file system of its own.
