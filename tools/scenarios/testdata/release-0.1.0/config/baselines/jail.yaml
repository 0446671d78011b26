# Written by `sandbox-matrix accept`. Keep notes in `reason`: comments are not kept.
schema: 1
recorded: {kernel: 7.3.0-fc-v793}
cells:
  cve.history:
    verdict: exposed
    reason: reviewed
    items:
      - CVE-2026-900002
      - CVE-2026-900003
  leakage.meminfo-total: {verdict: leak, reason: reviewed}
  leakage.uptime: {verdict: leak, reason: reviewed}
  stackability.cap-drop: {verdict: default}
  stackability.no-new-privs: {verdict: default}
  surface.devices:
    verdict: measured
    max: 6
    items:
      - full
      - "null"
      - random
      - tty
      - urandom
      - zero
  surface.host_folders: {verdict: reachable, kernel: host, reason: reviewed}
  surface.host_ipc_namespace: {verdict: blocked, kernel: host}
  surface.host_network_namespace: {verdict: blocked, kernel: host}
  surface.host_pid_namespace: {verdict: blocked, kernel: host}
  surface.keyctl_add_key: {verdict: reachable, kernel: host, reason: reviewed}
  surface.unprivileged_userns_clone: {verdict: reachable, kernel: host, reason: reviewed}
