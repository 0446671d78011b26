schema: 1
engine: runc
known_through: 2026-08-22
source: The history of github.com/daytonaio/daytona, whose public source ends at v0.190.0 (2026-06-23)
paths:
  docker-ce:
    follows: upstream
    notes: A runner installed as a package uses the host's Docker. This is the study's default path.
  compose:
    follows: pin
    notes: >-
      The runner image's Docker base decides runc. Versions are those that moby's Dockerfile names
      at each tag; the images were not inspected.
    scan:
      files: [apps/runner/Dockerfile]
      patterns: ['^FROM docker:([0-9.]+)-dind']
      versions: {28.2.2: 1.2.6, 28.5.2: 1.3.3}
    pins:
      - {date: 2025-09-22, commit: ea0b720529b6, version: 1.2.6}
      - {date: 2026-05-25, commit: 45019e7faa3d, version: 1.3.3}
  ubuntu-runc:
    follows: distribution
    notes: As the study found it on 2026-05-21 (arXiv 2606.08433, section 2.5); not checked since.
    open: [CVE-2024-45310]
    declined: [CVE-2025-31133, CVE-2025-52565, CVE-2025-52881]
