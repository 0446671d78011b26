# What the shipped evidence can expose, whichever version is installed. A test keeps the two equal.
schema: 1
cells:
  cve.history:
    verdict: exposed
    items:
      - CVE-2026-45782
  cve.installed-engine:
    verdict: exposed
    items:
      - CVE-2026-27211
      - CVE-2026-45782
  patch.pin:
    verdict: exposed
    items:
      - self-hosted:CVE-2026-27211
      - self-hosted:CVE-2026-45782
      - self-hosted:frozen
  patch.installed-engine:
    verdict: exposed
    items:
      - frozen
  fuzzing.posture:
    verdict: exposed
    items:
      - kept-corpus
      - public-dashboard
      - scheduled-runs
