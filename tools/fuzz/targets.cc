#include "tools/fuzz/targets.h"

#include <linux/audit.h>
#include <linux/seccomp.h>

#include <cstring>
#include <map>

#include "fixtures/inspect/evaluator.h"
#include "fixtures/inspect/syscall_trace.h"
#include "fixtures/remote/connect_stream.h"
#include "guest_probes/wire/console.h"
#include "matrices/evidence/version.h"
#include "matrices/support/error.h"
#include "matrices/support/install.h"
#include "suites/leakage/judge_identifier.h"
#include "suites/surface/judge_boundary.h"
#include "suites/surface/judge_primitive.h"

namespace sm {
namespace {

void Require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(property);
}

// The guest plays the host's part too, which reaches every comparison.
void FuzzGuestOutput(std::string_view input) {
  wire::DecodeMessage(input);
  const Observation guest = ParseObservation({.out = std::string(input)});
  Require(wire::Decode(wire::Encode(guest.record())).record == guest.record(), "a record survives");
  if (guest.Has("p.routes")) {
    const PrimitiveAttempt attempt = ParseAttempt(guest, "p", {"map_errno", "capability_errno"});
    const Finding finding =
        JudgePrimitive({{.stages = true}, Kernel::kHost, true, attempt, attempt, attempt});
    Require(finding.reason == Printable(finding.reason), "a reason is plain text");
  } else if (guest.Has("i.errno")) {
    const IdentifierReading reading = ParseReading(guest, "i");
    using enum IdentifierOptions::Compare;
    for (const auto rule : {kValues, kCounters, kLoad}) {
      JudgeIdentifier({{.compare = rule}, Kernel::kUserspace, reading, reading, reading});
    }
  } else {
    JudgeHostFolders({Kernel::kHost, guest, guest});
    JudgeBlockDevices({Kernel::kGuest, guest, guest});
  }
}

// Filters are read back from the kernel, so the evaluator meets only those that it accepted.
bool KernelCouldAccept(const Instruction& op) {
  const bool is_load = BPF_CLASS(op.code) == BPF_LD || BPF_CLASS(op.code) == BPF_LDX;
  const bool is_store = BPF_CLASS(op.code) == BPF_ST || BPF_CLASS(op.code) == BPF_STX;
  if (is_store || (is_load && BPF_MODE(op.code) == BPF_MEM)) return op.k < BPF_MEMWORDS;
  if (!is_load || BPF_MODE(op.code) == BPF_IMM || BPF_MODE(op.code) == BPF_LEN) return true;
  return op.code == (BPF_LD | BPF_W | BPF_ABS) && op.k < sizeof(seccomp_data) && op.k % 4 == 0;
}

void FuzzBpfProgram(std::string_view input) {
  Filter filter(input.size() / sizeof(Instruction));
  if (filter.empty()) Fail("an empty filter");
  std::memcpy(static_cast<void*>(filter.data()), input.data(), filter.size() * sizeof(Instruction));
  if (!std::all_of(filter.begin(), filter.end(), KernelCouldAccept)) Fail("an invalid filter");
  Evaluator evaluator({filter});
  const auto possible = evaluator.Returns(AUDIT_ARCH_X86_64, 1);
  Require(!possible.empty(), "every call has an outcome");
}

void FuzzStreamFrames(std::string_view input) {
  const ProcessStream stream = DecodeProcessStream(input);
  Require(!stream.result || stream.result->out.size() <= kMaxOutputBytes, "output is bounded");
}

void FuzzVersions(std::string_view input) {
  const std::optional<Version> version = ParseVersion(input);
  const std::optional<Range> range = ParseRange(input);
  if (!version && !range) Fail("neither a version nor a range");
  if (version) Require(SameBranch(*version, *version), "a version is on its own branch");
  if (!range) return;
  const std::optional<Range> again = ParseRange(FormatRange(*range));
  Require(again && again->lower == range->lower && again->upper == range->upper,
          "a range survives");
}

void FuzzStraceOutput(std::string_view input) {
  for (const auto& [name, count] : ParseStraceSummary(input)) {
    Require(count >= 0, "a count is not negative");
  }
}

const std::map<std::string, void (*)(std::string_view)>& FuzzTargets() {
  static const std::map<std::string, void (*)(std::string_view)> targets = {
      {"guest-output", FuzzGuestOutput},
      {"bpf-program", FuzzBpfProgram},
      {"stream-frames", FuzzStreamFrames},
      {"versions", FuzzVersions},
      {"strace-output", FuzzStraceOutput}};
  return targets;
}

}  // namespace

Strings FuzzTargetNames() {
  Strings names;
  for (const auto& [name, target] : FuzzTargets()) names.push_back(name);
  return names;
}

bool RunFuzzTarget(const std::string& name, std::string_view input) {
  try {
    FuzzTargets().at(name)(input);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace sm

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  static const std::string target = sm::GetEnv("FUZZ_TARGET").value_or("");
  sm::RunFuzzTarget(target, {data, size});
  return 0;
}
