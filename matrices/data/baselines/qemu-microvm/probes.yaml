# The exposures that were measured. Accepting them keeps a first run green; it does not make them
# harmless.
schema: 1
cells:
  surface.bpf: {verdict: reachable}
  surface.io_uring_setup: {verdict: reachable}
  surface.userfaultfd: {verdict: reachable}
  surface.unprivileged_userns_clone: {verdict: reachable}
  surface.keyctl_add_key: {verdict: reachable}
  surface.perf_event_open: {verdict: reachable}
  surface.ptrace_traceme: {verdict: reachable}
  surface.mount_tmpfs: {verdict: reachable}
  surface.clone3: {verdict: reachable}
  surface.dev_fuse: {verdict: reachable}  # On Debian 13.
  surface.proc_sys_kernel_printk_w: {verdict: reachable}
  surface.af_packet_socket: {verdict: reachable}
  surface.fsopen: {verdict: reachable}
  surface.open_by_handle_at: {verdict: reachable}
  surface.core_pattern_w: {verdict: reachable}
  surface.syscall_32bit: {verdict: reachable}
