# What the shipped evidence can expose, whichever version is installed. A test keeps the two equal.
schema: 1
cells:
  cve.history:
    verdict: exposed
    items:
      - CVE-2026-95702
      - CVE-2026-96812
  cve.installed-engine:
    verdict: exposed
    items:
      - CVE-2023-7258
      - CVE-2024-10026
      - CVE-2024-10603
      - CVE-2025-2713
      - CVE-2026-95702
      - CVE-2026-96812
  patch.installed-engine:
    verdict: exposed
    items:
      - frozen
