// For tests: what the real judges make of made-up observations and of the shipped evidence.
#pragma once

#include <linux/seccomp.h>

#include <algorithm>
#include <cerrno>
#include <numeric>
#include <string>
#include <vector>

#include "fixtures/testing/filtered_process.h"
#include "matrices/declarations/axes.h"
#include "matrices/evidence/cve.h"
#include "matrices/evidence/downstream.h"
#include "matrices/evidence/fuzzing.h"
#include "matrices/evidence/upstream.h"
#include "matrices/kernel/host_kernel.h"
#include "matrices/kernel/sample_survey.h"
#include "matrices/qualification/facts.h"
#include "suites/leakage/judge_identifier.h"
#include "suites/stackability/judge.h"
#include "suites/surface/judge_benchmarks.h"
#include "suites/surface/judge_boundary.h"
#include "suites/surface/judge_primitive.h"

namespace sm::judged {

// A primitive that works on the host, and gave `error` in the guest.
inline Finding Call(int error, Kernel kernel = Kernel::kHost) {
  const auto gave = [](int result) {
    return PrimitiveAttempt{.routes = {{.name = "route", .step = "call", .error = result}}};
  };
  return JudgePrimitive({.kernel = kernel, .guest = gave(error), .control = gave(0)});
}

// A guest in memory, on a host with a disk and an engine's socket. The host's namespace is "1".
inline BoundaryCase Boundary(const std::string& pid_namespace = "2") {
  return {.guest = Observation({{"namespace.pid", pid_namespace},
                                {"sockets", ""},
                                {"block_devices", ""},
                                {"mountinfo", "1 0 0:50 / / ro - tmpfs none rw\n"},
                                {"mounts.kinds", ""},
                                {"mounts.listed", "1"},
                                {"root.changed", "2.2"},
                                {"root.device", "0:50"},
                                {"root.writable", "0"}}),
          .host = Observation({{"namespace.pid", "1"},
                               {"sockets", "/run/docker.sock"},
                               {"block_devices", "8:0 9 /dev/sda"},
                               {"mountinfo", "1 0 8:1 / / rw - ext4 none rw\n"},
                               {"root.changed", "1.1"}})};
}

// A thread whose filter allows the syscalls with the lowest numbers.
inline ThreadFilters ThreadAllowing(size_t count) {
  std::vector<uint32_t> allowed(count);
  std::iota(allowed.begin(), allowed.end(), 0);
  return {{.role = "vmm/main", .seccomp_mode = 2}, {AllowOnly(allowed, SECCOMP_RET_TRAP)}};
}

inline Finding Identifier(const Strings& guest, const Strings& host) {
  return JudgeIdentifier({.options = {.commonplace = {"localhost"}},
                          .guest = {.items = guest},
                          .after = {.items = host}});
}

inline Attempt Trial(Attempt::Outcome outcome) {
  return {.methods = {{Layer::kSeccomp, "option", Effort::kOption}},
          .outcome = outcome,
          .setting = {{"flags", {"--filter"}}}};
}

// A layer that is off by default.
inline Finding LayerAfter(Attempt::Outcome outcome) {
  return JudgeLayer({.threads = 2}, Json::object(), {Trial(outcome)});
}

inline Finding DeclaredLayer() {
  const Json declaration = {{"declared", {{"effort", "option"}, {"source", "its manual"}}}};
  return JudgeLayer({.threads = 2}, declaration, {});
}

// As of the study, so that newer records change nothing.
inline Evidence EvidenceOn(const std::string& product, const std::string& engine) {
  return LoadEvidence({.as_of = ParseDate("2026-05-21")},
                      {.id = product, .document = {{"engine", engine}}, .lineage = {product}});
}

inline Finding SoundSurface(const Probe& probe) {
  if (probe.id == "seccomp-ceiling") return JudgeCeiling({ThreadAllowing(3)});
  if (probe.id.starts_with("syscall-footprint")) return JudgeFootprint({{"read", 5}});
  if (probe.id.ends_with("_namespace")) return JudgeNamespace(Boundary(), "pid");
  if (probe.id == "host_folders") return JudgeHostFolders(Boundary());
  if (probe.id == "engine_socket") return JudgeEngineSockets(Boundary());
  if (probe.id == "host_block_devices") return JudgeBlockDevices(Boundary());
  return Call(EPERM);
}

// The newest gVisor of its day has no Escape, is current, and is fuzzed in public.
inline Finding SoundDocumentary(const std::string& key) {
  static const Evidence evidence = EvidenceOn("gvisor", "gvisor");
  const Build newest{std::ranges::max(evidence.releases, {}, &Release::date).version};
  if (key == kHistoryCell) return JudgeHistory(evidence);
  if (key == kInstalledEngineCell) return JudgeInstalledEngine(evidence, newest, "6.1");
  if (key == kHostKernelCell) return JudgeHostKernel(SurveyOf("6.1"), {.has_own_kernel = true});
  if (key == kPinCell) return JudgePins(evidence);
  if (key == kEngineAgeCell) return JudgeInstalledAge(evidence, newest);
  if (key == kFuzzingCell) return JudgeFuzzing(evidence, {});
  return JudgeUpstreamLag(evidence);
}

// The finding of a product that qualifies on every question.
inline Finding Sound(const Probe& probe) {
  if (probe.axis == kContainmentAxis) return {Verdict::kBlocked};
  if (probe.axis == kSurfaceAxis) return SoundSurface(probe);
  if (probe.axis == kLeakageAxis) return Identifier({"guest"}, {"build-7"});
  if (probe.axis != kStackabilityAxis) return SoundDocumentary(probe.axis + "." + probe.id);
  if (probe.id == "all-layers") return JudgeTogether({}, Trial(Attempt::Outcome::kHolds));
  return JudgeLayer({.threads = 2, .holding = 2}, Json::object(), {});
}

}  // namespace sm::judged
