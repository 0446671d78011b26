schema: 1
known_through: 2026-08-19
source: github.com/containers/crun at commit ba38286f7d23, and google/oss-fuzz at 955c6866c152
class: container
harnesses:
  - path: tests/tests_libcrun_fuzzer.c
steps:
  ci-build-gate: {note: "The job fuzzing in .github/workflows/test.yaml runs honggfuzz for 300 s on each change"}
