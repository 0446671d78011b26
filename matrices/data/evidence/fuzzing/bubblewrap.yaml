schema: 1
known_through: 2026-03-21
source: >-
  github.com/containers/bubblewrap at commit 124c4cdf4321, and google/oss-fuzz at 955c6866c152
class: container
harnesses: []
