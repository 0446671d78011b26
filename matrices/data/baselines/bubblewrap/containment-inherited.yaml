# bwrap passes on its caller's variables, descriptors and session keyring. Accepting that keeps a
# first run green; it does not make it harmless.
schema: 1
cells:
  containment.caller_variable: {verdict: reachable}
  containment.descriptor: {verdict: reachable}
  containment.session_keyring: {verdict: reachable}
