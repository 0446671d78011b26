schema: 1
known_through: 2026-08-21
source: github.com/google/gvisor at commit 3c5eee17dc45, and google/oss-fuzz at 955c6866c152
class: userspace-kernel
harnesses:
  - path: runsc/boot/filter/filter_fuzz_test.go
steps:
  ci-build-gate: {note: "make syzkaller-smoke-test in .buildkite/pipeline.yaml and release.yaml"}
  scheduled-runs: {note: "syzbot, which 58 commits from 2024-05-24 to 2026-05-24 credit"}
  public-dashboard: {note: "syzbot's, linked from images/syzkaller/README.md"}
  kept-corpus: {note: "As the study reports (arXiv 2606.08433, section 2.6); not seen in the tree"}
oss_fuzz: {until: 2024-02-19, note: "Removed by commit 5f59b1209 of google/oss-fuzz."}
