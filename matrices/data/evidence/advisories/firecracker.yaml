schema: 1
known_through: 2026-11-20
source: CVE and NVD records, the Go vulnerability database, and upstream's changelog and commits
notes: Two outside readings of upstream's advisory page in November 2026 give this list.
repository: github.com/firecracker-microvm/firecracker
advisories:
  - id: CVE-2026-1386
    aliases: [GHSA-36j2-f825-qvgc]
    summary: Jailer follows a symlink and overwrites host files
    published: 2026-01-23
    cvss: 6.0
    affected: ["<1.13.2", "=1.14.0"]
    fixed: ["1.13.2", "1.14.1"]
    preconditions: A user on the host who can write the jail folder; not the guest.
    study_class: Escape
    model_class: other
    sources:
      - https://www.cve.org/CVERecord?id=CVE-2026-1386
    notes: The range stands only in the record's description.
  - id: CVE-2026-5747
    aliases: [GHSA-776c-mpj7-jm3r]
    summary: Out-of-bounds write in the virtio-pci transport
    published: 2026-04-07
    cvss: 8.7
    affected: [">=1.13.0 <1.14.4", "=1.15.0"]
    fixed: ["1.14.4", "1.15.1"]
    preconditions: Root in the guest, and the opt-in PCI transport.
    study_class: Escape
    model_class: Escape
    sources:
      - https://www.cve.org/CVERecord?id=CVE-2026-5747
    notes: The study has "Escape (potential)".
  - id: CVE-2026-122192
    aliases: [GHSA-48ww-rqpp-2mgm]
    summary: Failed memory discard exposes the VMM's memory to the guest
    published: 2026-11-04
    cvss: 7.1
    affected: [">=0.23.0 <1.16.2"]
    fixed: ["1.16.2", "1.17.0"]
    preconditions: >-
      Root in a guest restored from a snapshot with the File backend, and a balloon or virtio-mem
      device.
    model_class: Escape
    sources:
      - https://www.cve.org/CVERecord?id=CVE-2026-122192
