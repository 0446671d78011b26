schema: 1
engine: firecracker
known_through: 2026-08-22
source: >-
  The history of github.com/e2b-dev/infra up to 54693ff353d2, and src/firecracker/Cargo.toml at each
  build's commit in github.com/e2b-dev/firecracker
paths:
  self-hosted:
    follows: pin
    notes: >-
      The default for new templates; an older template stays on its own minor version. The suffix
      is a commit of e2b's fork, whose backports were not examined. The source of v1.14.1_431f1fc
      was not available, so it may be a later release than its label says.
    declares:
      v1.5.0_8a43b32e: 1.5.0
      v1.7.0-dev_8bb88311: 1.7.0-dev
      v1.10.1_1fcdaec: 1.10.1
      v1.12.1_d990331: 1.12.1
      v1.12.1_717921c: 1.12.1
      v1.12.1_a41d3fb: 1.12.1
      v1.12.1_210cbac: 1.12.1
      v1.14.1_458ca91: 1.14.4
    scan:
      files:
        - packages/shared/pkg/featureflags/flags.go
        - packages/shared/pkg/feature-flags/flags.go
      patterns: ['DefaultFirecrackerVersion\s*=\s*(\w+)', '{previous}\s*=\s*"([^"]+)"']
    pins:
      - {date: 2024-02-25, commit: a6c3778b6e20, version: v1.5.0_8a43b32e}
      - {date: 2024-02-25, commit: bcbac45db2cb, version: v1.7.0-dev_8bb88311}
      - {date: 2024-12-03, commit: cba942997942, version: v1.10.1_1fcdaec}
      - {date: 2025-08-04, commit: 0d0c678332a7, version: v1.12.1_d990331}
      - {date: 2025-12-22, commit: ed5827fc51d2, version: v1.12.1_717921c}
      - {date: 2026-02-25, commit: 4ecbd1b3fc2a, version: v1.12.1_a41d3fb}
      - {date: 2026-03-30, commit: 26a0e91b7f32, version: v1.12.1_210cbac}
      - {date: 2026-04-20, commit: 86dc6f6a1148, version: v1.14.1_458ca91}
      - {date: 2026-04-22, commit: 17ab9f29affc, version: v1.12.1_210cbac}
      - {date: 2026-06-16, commit: 40bbc3c9ea64, version: v1.14.1_431f1fc}
  cloud:
    follows: hidden
    notes: The hosted service, as the study reports (arXiv 2606.08433, section 2.5).
