schema: 1
axis: surface
kind: benchmark
set: extra
probes:
  - id: seccomp-ceiling
    suite: seccomp-ceiling
    needs: {processes: true}
    boots: 2
    exclusive: true
    purpose: Code that takes over the engine's host process can make every syscall that its filters let through.
    source: The filters installed on each thread of the engine's host processes, read by ptrace and evaluated.
    remedy: Turn the engine's filter on, or add one that denies by default.
    harden:
      - name: allow only ordinary syscalls
        breaks: programs that need a call that is not on the list, such as chroot, setns or io_setup
        filter: allow-list
      - name: allow only ordinary syscalls and the workloads'
        breaks: other programs that need a call that is not on the list
        filter: widened-list
      - name: allow only the traced syscalls
        breaks: any program but the workloads, and even those on a path that the trace did not take
        filter: traced-calls
  - id: syscall-footprint-light
    suite: syscall-footprint
    needs: {program: strace, lasting_engine: true, processes: true}
    options: {workload: light}
    boots: 4
    exclusive: true
    purpose: Each distinct syscall is code in the host's kernel that the guest's work exercises.
    source: strace on the engine's host processes during 100 echo commands.
    remedy: Compare the names with those of the earlier run, and accept them if the engine's change explains them.
  - id: syscall-footprint-heavy
    suite: syscall-footprint
    needs: {program: strace, lasting_engine: true, processes: true}
    options: {workload: heavy}
    boots: 4
    exclusive: true
    purpose: Each distinct syscall is code in the host's kernel that the guest's work exercises.
    source: strace on the engine's host processes during 20 rounds of work with files, memory, threads and processes.
    remedy: Compare the names with those of the earlier run, and accept them if the engine's change explains them.
  - id: syscall-footprint-of-{key}
    suite: syscall-footprint
    needs: {program: strace, lasting_engine: true, processes: true}
    for_each: /workloads
    boots: 4
    exclusive: true
    purpose: Each distinct syscall is code in the host's kernel that the guest's work exercises.
    source: strace on the engine's host processes during a workload from the product's file.
    remedy: Compare the names with those of the earlier run, and accept them if the engine's change explains them.
  - id: devices
    suite: devices
    purpose: Each device node leads to a driver of the kernel that answers the guest.
    source: The guest's /dev, its kernel release, and ten ioctls on null, zero, full, random, urandom, tty and ptmx.
    remedy: Give the guest only the devices that it needs, and never the host's /dev.
