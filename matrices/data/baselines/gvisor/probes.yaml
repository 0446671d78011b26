# The exposures measured on ordinary hosts. Accepting them keeps a first run green; it does not
# make them harmless.
schema: 1
cells:
  surface.io_uring_setup: {verdict: reachable}
  surface.unprivileged_userns_clone: {verdict: reachable}
  surface.ptrace_traceme: {verdict: reachable}
  surface.clone3: {verdict: reachable}  # On Debian 13.
  surface.dev_fuse: {verdict: reachable}
  surface.dev_net_tun: {verdict: reachable}
  leakage.meminfo-total: {verdict: leak}
  leakage.cpuid-brand: {verdict: leak}
  leakage.sysinfo-memory: {verdict: leak}
  leakage.dmi-product-name: {verdict: leak}
