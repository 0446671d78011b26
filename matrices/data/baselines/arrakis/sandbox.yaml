# What arrakis release-36 was measured to expose in the lab host. Accepting it keeps a first run
# quieter; it does not make it harmless.
# The cells that the guest's kernel or its image decides are left out.
schema: 1
cells:
  containment.guest_root: {verdict: reachable}
  containment.host_root: {verdict: reachable}
  containment.capabilities: {verdict: reachable}
  containment.cpu_limit: {verdict: reachable}  # Where the VM has as many CPUs as the host.
  leakage.cpuinfo-model: {verdict: leak}
  leakage.ip-route: {verdict: leak}
  leakage.cpuid-brand: {verdict: leak}
