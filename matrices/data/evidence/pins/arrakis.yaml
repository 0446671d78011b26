schema: 1
engine: cloud-hypervisor
known_through: 2026-08-22
source: The history of github.com/abshkbh/arrakis, whose main branch ends at 877231496acb (2025-06-02)
paths:
  self-hosted:
    follows: pin
    scan:
      files: [setup/install-images.py, docs/setup/install-images.py, install-images.py]
      patterns: ['cloud-hypervisor/releases/download/(v[0-9.]+)/cloud-hypervisor-static']
    pins:
      - {date: 2025-02-04, commit: 024f74a65cec, version: v44.0}
