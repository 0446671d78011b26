# The layers that were measured not to hold. Accepting them keeps a first run green; it does not
# make them harmless.
schema: 1
cells:
  stackability.cap-drop: {verdict: engine-blocks}
  stackability.seccomp-requested: {verdict: ignored}
  stackability.pids-max-requested: {verdict: ignored}
  stackability.apparmor-requested: {verdict: ignored}
