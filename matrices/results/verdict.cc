#include "matrices/results/verdict.h"

#include <array>

#include "matrices/support/names.h"

namespace sm {
namespace {

constexpr std::array<std::string_view, 18> kVerdictNames = {
    "reachable", "blocked",    "leak",          "virtualized",  "unreadable", "default",
    "stacks",    "ignored",    "engine-blocks", "not-exposed",  "measured",   "clear",
    "exposed",   "unmeasured", "absent",        "inconclusive", "skipped",    "error"};

}  // namespace

std::string_view NameOf(Verdict verdict) { return kVerdictNames.at(static_cast<size_t>(verdict)); }

Verdict VerdictNamed(std::string_view name) {
  return EnumNamed<Verdict>(name, kVerdictNames, "verdict");
}

bool IsExposure(Verdict verdict) {
  using enum Verdict;
  return Contains(std::array{kReachable, kLeak, kIgnored, kEngineBlocks, kNotExposed, kExposed},
                  verdict);
}

bool IsConclusive(Verdict verdict) {
  using enum Verdict;
  return !Contains(std::array{kUnmeasured, kAbsent, kInconclusive, kSkipped, kError}, verdict);
}

}  // namespace sm
