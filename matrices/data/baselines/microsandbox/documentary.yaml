# What the shipped evidence can expose, whichever version is installed. A test keeps the two equal.
schema: 1
cells:
  fuzzing.posture:
    verdict: exposed
    items:
      - ci-build-gate
      - harness
      - kept-corpus
      - public-dashboard
      - scheduled-runs
