schema: 1
known_through: 2026-06-01
source: Made up for the tests
repository: example.org/jail/jail
advisories:
  - {id: CVE-2026-900002, class: Escape}
