schema: 1
engine: libkrun
known_through: 2026-08-22
source: The history of microsandbox's Cargo.lock up to 03b525c7ce1d
own_numbers: true
paths:
  release:
    follows: pin
    notes: The engine is the fork msb_krun, linked into msb. Its upstream base was not established.
    scan:
      files: [Cargo.lock]
      patterns: ["^name = \"msb_krun\"\nversion = \"([0-9.]+)\""]
    pins:
      - {date: 2026-03-31, commit: 96809d4ebe7f, version: 0.1.9}
      - {date: 2026-04-18, commit: eab0c090cfd2, version: 0.1.10}
      - {date: 2026-04-26, commit: c5c52a177dde, version: 0.1.11}
      - {date: 2026-05-01, commit: 51ff46923daf, version: 0.1.12}
      - {date: 2026-05-26, commit: d660e414d062, version: 0.1.13}
      - {date: 2026-05-30, commit: 39da84c237aa, version: 0.1.14}
      - {date: 2026-06-09, commit: 8a395c4a621a, version: 0.1.15}
      - {date: 2026-06-14, commit: 8e7978fa3d6d, version: 0.1.16}
      - {date: 2026-06-21, commit: f7379c63c82f, version: 0.1.17}
      - {date: 2026-06-26, commit: 404da35d5b53, version: 0.1.18}
      - {date: 2026-06-28, commit: d5afadbeca7c, version: 0.1.19}
      - {date: 2026-07-04, commit: 6a05c83925a4, version: 0.1.20}
      - {date: 2026-07-04, commit: 47be1e9eb44e, version: 0.1.21}
      - {date: 2026-07-05, commit: 56fb92463e1f, version: 0.1.22}
      - {date: 2026-07-05, commit: 91e4d369bfc9, version: 0.1.23}
      - {date: 2026-07-06, commit: b861fe958549, version: 0.1.24}
      - {date: 2026-07-07, commit: ac2b79b63eff, version: 0.1.25}
      - {date: 2026-08-09, commit: 9d6930c34821, version: 0.1.26}
      - {date: 2026-08-10, commit: 1eb811d19667, version: 0.1.28}
      - {date: 2026-08-12, commit: 39c47530bf14, version: 0.1.30}
      - {date: 2026-08-13, commit: b3c2dc72e648, version: 0.1.31}
      - {date: 2026-08-22, commit: 03b525c7ce1d, version: 0.1.32}
