# The exposures measured on ordinary hosts. Accepting them keeps a first run green; it does not
# make them harmless.
schema: 1
cells:
  containment.guest_root: {verdict: reachable}
  containment.host_root: {verdict: reachable}
  containment.capabilities: {verdict: reachable}
