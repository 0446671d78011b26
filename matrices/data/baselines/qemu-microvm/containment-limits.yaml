# The exposures measured on ordinary hosts. Accepting them keeps a first run green; it does not
# make them harmless.
schema: 1
cells:
  containment.cpu_limit: {verdict: reachable}  # On a host with one CPU.
