schema: 1
known_through: 2026-08-21
source: >-
  github.com/firecracker-microvm/firecracker at commit 81b38b9dad60, and google/oss-fuzz at
  955c6866c152
notes: >-
  Since 2026-03-31 a build feature makes its devices deterministic for a fuzzer. That hints at
  private fuzzing, which cannot be seen.
class: microvm
harnesses: []
