# What daytona v0.190.0 was measured to expose in the lab host. Accepting it keeps a first run
# quieter; it does not make it harmless.
# The cells that depend on the image's user and its sudo are left out.
schema: 1
cells:
  containment.variable_names: {verdict: reachable}
  containment.host_terminals: {verdict: reachable}
  containment.kernel_files: {verdict: reachable}
  containment.memory_limit: {verdict: reachable}
  containment.process_limit: {verdict: reachable}
  containment.cpu_limit: {verdict: reachable}
  containment.disk_limit: {verdict: reachable}
  surface.io_uring_setup: {verdict: reachable}
  surface.userfaultfd: {verdict: reachable}
  surface.unprivileged_userns_clone: {verdict: reachable}
  surface.keyctl_add_key: {verdict: reachable}
  surface.ptrace_traceme: {verdict: reachable}
  surface.clone3: {verdict: reachable}
  surface.dev_fuse: {verdict: reachable}
  surface.dev_net_tun: {verdict: reachable}
  surface.af_alg_socket: {verdict: reachable}
  surface.nf_tables_socket: {verdict: reachable}
  surface.syscall_32bit: {verdict: reachable}
  surface.host_folders: {verdict: reachable}
  surface.host_block_devices: {verdict: reachable}
  leakage.cpuinfo-model: {verdict: leak}
  leakage.cpu-microcode: {verdict: leak}
  leakage.meminfo-total: {verdict: leak}
  leakage.loadavg: {verdict: leak}
  leakage.uptime: {verdict: leak}
  leakage.kernel-version: {verdict: leak}
  leakage.interrupts: {verdict: leak}
  leakage.modules: {verdict: leak}
  leakage.iomem: {verdict: leak}
  leakage.self-mountinfo: {verdict: leak}
  leakage.dmi-product-name: {verdict: leak}
  leakage.kernel-random-uuid: {verdict: leak}
  leakage.ip-route: {verdict: leak}
  leakage.partitions: {verdict: leak}
  leakage.diskstats: {verdict: leak}
  leakage.disk-model: {verdict: leak}
  leakage.disk-serial: {verdict: leak}
  leakage.disk-size: {verdict: leak}
  leakage.kernel-cmdline: {verdict: leak}
  leakage.cpuid-brand: {verdict: leak}
  leakage.sysinfo-memory: {verdict: leak}
  leakage.uname-version: {verdict: leak}
  stackability.seccomp: {verdict: not-exposed}
  stackability.apparmor: {verdict: not-exposed}
  stackability.cap-drop: {verdict: not-exposed}
  stackability.no-new-privs: {verdict: not-exposed}
  stackability.pids-max: {verdict: not-exposed}
