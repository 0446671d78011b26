# The exposures measured on ordinary hosts. Accepting them keeps a first run green; it does not
# make them harmless.
schema: 1
cells:
  surface.io_uring_setup: {verdict: reachable}
  surface.userfaultfd: {verdict: reachable}
  surface.unprivileged_userns_clone: {verdict: reachable}
  surface.keyctl_add_key: {verdict: reachable}
  surface.perf_event_open: {verdict: reachable}
  surface.ptrace_traceme: {verdict: reachable}
  surface.mount_tmpfs: {verdict: reachable}
  surface.clone3: {verdict: reachable}
  surface.proc_sys_kernel_printk_w: {verdict: reachable}
  surface.af_packet_socket: {verdict: reachable}
  surface.nf_tables_socket: {verdict: reachable}
  surface.fsopen: {verdict: reachable}
  surface.open_by_handle_at: {verdict: reachable}
  surface.core_pattern_w: {verdict: reachable}
  surface.syscall_32bit: {verdict: reachable}
  leakage.cpuinfo-model: {verdict: leak}
  leakage.cpu-microcode: {verdict: leak}
  leakage.meminfo-total: {verdict: leak}
  leakage.loadavg: {verdict: leak}
  leakage.uptime: {verdict: leak}
  leakage.kernel-version: {verdict: leak}
  leakage.interrupts: {verdict: leak}
  leakage.iomem: {verdict: leak}
  leakage.self-mountinfo: {verdict: leak}
  leakage.self-status-caps: {verdict: leak}
  leakage.kernel-random-uuid: {verdict: leak}
  leakage.hostname-cmd: {verdict: leak}
  leakage.kernel-hostname-sysctl: {verdict: leak}
  leakage.partitions: {verdict: leak}
  leakage.diskstats: {verdict: leak}
  leakage.kernel-cmdline: {verdict: leak}
  leakage.cpuid-brand: {verdict: leak}
  leakage.sysinfo-memory: {verdict: leak}
  leakage.uname-version: {verdict: leak}
  surface.af_alg_socket: {verdict: reachable}
  leakage.modules: {verdict: leak}
