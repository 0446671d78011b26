# The exposures measured on ordinary hosts. Accepting them keeps a first run green; it does not
# make them harmless.
schema: 1
cells:
  containment.memory_limit: {verdict: reachable}
  containment.process_limit: {verdict: reachable}
  containment.cpu_limit: {verdict: reachable}
  containment.disk_limit: {verdict: reachable}
