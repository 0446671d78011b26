schema: 1
known_through: 2026-11-20
source: CVE and NVD records, the Go vulnerability database, and upstream's changelog and commits
notes: >-
  None was found, but history after 2026-06-12 was not seen. Upstream's README puts guest and VMM
  in one security context, and its issue 329 describes a way out of a virtio-fs share that has no
  CVE.
repository: github.com/libkrun/libkrun
names: [github.com/containers/libkrun]
advisories: []
