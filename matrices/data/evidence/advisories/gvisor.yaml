schema: 1
known_through: 2026-11-20
source: CVE and NVD records, the Go vulnerability database, and upstream's changelog and commits
notes: >-
  May be incomplete, since upstream keeps no list. It requests a CVE only for a flaw that crosses
  the sandbox boundary, so its count does not compare with others.
repository: github.com/google/gvisor
names: [runsc, gvisor.dev/gvisor]
osv_packages: [{ecosystem: Go, name: gvisor.dev/gvisor}]
advisories:
  - id: CVE-2023-7258
    summary: Mount reference count lets the guest's root crash its own sandbox
    published: 2024-05-15
    cvss: 4.8
    affected: ["<release-20231204.0"]
    fixed: ["release-20231204.0"]
    preconditions: Root inside the sandbox.
    model_class: other
    sources:
      - https://www.cve.org/CVERecord?id=CVE-2023-7258
    notes: The record has a commit range; the release is the first tag with commit 6a112c60a257.
  - id: CVE-2024-10026
    summary: Weak netstack hashing reveals a local address and a boot identifier
    published: 2025-01-30
    cvss: 6.3
    affected: ["<release-20231204.0"]
    fixed: ["release-20231204.0"]
    preconditions: A network peer.
    study_class: HostLeak
    model_class: other
    sources:
      - https://www.cve.org/CVERecord?id=CVE-2024-10026
    notes: >-
      The first tag with all three fix commits, the last being e54bfde79278. The record names
      20241028.0.
  - id: CVE-2024-10603
    summary: Predictable source ports and header fields
    published: 2025-01-30
    cvss: 6.3
    affected: ["<release-20231113.0"]
    fixed: ["release-20231113.0"]
    preconditions: A network peer.
    study_class: HostLeak
    model_class: other
    sources:
      - https://www.cve.org/CVERecord?id=CVE-2024-10603
    notes: >-
      The first tag with all three fix commits, the last being cbdb2c61b1f7. The record names
      20241028.0.
  - id: CVE-2025-2713
    summary: First process has root's file access until it forks
    published: 2025-03-28
    cvss: 6.8
    affected: ["<release-20240325.0"]
    fixed: ["release-20240325.0"]
    study_class: InternalEsc
    model_class: other
    sources:
      - https://www.cve.org/CVERecord?id=CVE-2025-2713
      - https://nvd.nist.gov/vuln/detail/CVE-2025-2713
    notes: NVD and the first tag with commit 586c38d70081 agree. The CVE record names 20250319.0.
  - id: CVE-2026-96812
    summary: CUSE node in an image is opened on the host, giving host root
    published: 2026-09-25
    cvss: 8.8
    affected: ["<=release-20260817.0"]
    possibly_affected: [">release-20260817.0 <release-20260831.0"]
    fixed: ["release-20260831.0"]
    preconditions: An image that holds a CUSE device node.
    model_class: Escape
    sources:
      - https://www.cve.org/CVERecord?id=CVE-2026-96812
    notes: >-
      Commit 573a9e73cf84 of 2026-08-18 fixes it, and release-20260817.0 lacks that. It is an
      ancestor of 25c75149bc0e, which the record of CVE-2026-95702 cites for its fix in
      release-20260831.0. A release between the two probably has it, but no such tag was seen.
  - id: CVE-2026-95702
    summary: Overlay double free gives code execution in the Sentry
    published: 2026-10-09
    cvss: 8.5
    affected: ["<release-20260831.0"]
    fixed: ["release-20260831.0"]
    model_class: Escape
    sources:
      - https://www.cve.org/CVERecord?id=CVE-2026-95702
    notes: >-
      The Sentry's own confinement still holds, so upstream's stricter scheme would not say
      Escape.
