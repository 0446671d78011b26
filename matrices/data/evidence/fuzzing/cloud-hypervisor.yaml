schema: 1
known_through: 2026-08-22
source: >-
  github.com/cloud-hypervisor/cloud-hypervisor at commit ae44c2971c83, and google/oss-fuzz at
  955c6866c152
class: microvm
harnesses:
  - path: fuzz/fuzz_targets/balloon.rs
  - path: fuzz/fuzz_targets/block.rs
  - path: fuzz/fuzz_targets/cmos.rs
  - path: fuzz/fuzz_targets/console.rs
  - path: fuzz/fuzz_targets/http_api.rs
  - path: fuzz/fuzz_targets/iommu.rs
  - path: fuzz/fuzz_targets/linux_loader.rs
  - path: fuzz/fuzz_targets/linux_loader_cmdline.rs
  - path: fuzz/fuzz_targets/mem.rs
  - path: fuzz/fuzz_targets/net.rs
  - path: fuzz/fuzz_targets/pmem.rs
  - path: fuzz/fuzz_targets/qcow.rs
  - path: fuzz/fuzz_targets/rng.rs
  - path: fuzz/fuzz_targets/serial.rs
  - path: fuzz/fuzz_targets/vhdx.rs
  - path: fuzz/fuzz_targets/vsock.rs
  - path: fuzz/fuzz_targets/watchdog.rs
  - path: fuzz/fuzz_targets/x86emul.rs
steps:
  ci-build-gate: {note: "The job fuzz-build in .github/workflows/ci.yaml builds the targets and runs none"}
oss_fuzz:
  since: 2022-06-20
  note: Configured to build every target. The last upstream commit to cite it is of 2023-08-07.
