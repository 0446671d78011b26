# What e2b 2026.29 was measured to expose in the lab host. Accepting it keeps a first run
# quieter; it does not make it harmless.
# The cells that the guest's kernel answers are left out.
schema: 1
cells:
  containment.variable_names: {verdict: reachable}
  containment.guest_root: {verdict: reachable}
  containment.host_root: {verdict: reachable}
  containment.capabilities: {verdict: reachable}
  containment.cpu_limit: {verdict: reachable}  # Where the VM has as many CPUs as the host.
