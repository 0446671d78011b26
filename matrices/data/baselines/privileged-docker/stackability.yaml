# The layers that were measured not to hold, with Docker 20.10; user-ns is declared. Accepting them
# keeps a first run green; it does not make them harmless.
schema: 1
cells:
  stackability.seccomp: {verdict: ignored}
  stackability.apparmor: {verdict: ignored}
  stackability.user-ns: {verdict: engine-blocks}
  stackability.cap-drop: {verdict: ignored}
  stackability.seccomp-requested: {verdict: ignored}
  stackability.apparmor-requested: {verdict: ignored}
  stackability.cap-drop-requested: {verdict: ignored}
