schema: 1
known_through: 2026-11-20
source: CVE and NVD records, the Go vulnerability database, and upstream's changelog and commits
notes: Release notes cover the time up to August 2026; later coverage is less sure.
repository: github.com/cloud-hypervisor/cloud-hypervisor
advisories:
  - id: CVE-2026-27211
    aliases: [GHSA-jmr4-g2hv-mjj6]
    summary: Forged QCOW2 header reads host files as a backing file
    published: 2026-02-21
    disclosed: 2026-02-20
    cvss: 9.1
    affected: [">=34.0 <50.1"]
    fixed: ["50.1", "51.0"]
    preconditions: A raw disk that the guest can write, and a reboot.
    study_class: HostLeak
    model_class: HostLeak
    sources:
      - https://www.cve.org/CVERecord?id=CVE-2026-27211
  - id: CVE-2026-45782
    aliases: [GHSA-f47p-p25q-83rh]
    summary: Use-after-free in virtio-block
    published: 2026-06-09
    disclosed: 2026-05-14
    cvss: 8.9
    affected: [">=21.0 <51.2"]
    fixed: ["51.2", "52.0"]
    preconditions: A virtio-block device.
    study_class: Escape
    model_class: Escape
    sources:
      - https://www.cve.org/CVERecord?id=CVE-2026-45782
    notes: The study has "Escape (potential)".
  - id: GHSA-3r3x-6hgg-2m38
    summary: Use-after-free in virtio-pmem at shutdown
    published: 2026-11-11
    cvss: 8.9
    fixed: ["53.1", "54.1", "55.0"]
    preconditions: A virtio-pmem device.
    second_hand: true
    sources:
      - upstream's announcement of v55.0
      - third-party notes citing https://github.com/cloud-hypervisor/cloud-hypervisor/security/advisories/GHSA-3r3x-6hgg-2m38
