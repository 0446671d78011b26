#pragma once

#include <string_view>

namespace sm {

// What is so. Whether it is acceptable is the gate's question.
enum class Verdict {
  kReachable,
  kBlocked,
  kLeak,
  kVirtualized,
  kUnreadable,
  kDefault,
  kStacks,
  kIgnored,
  kEngineBlocks,
  kNotExposed,
  kMeasured,
  kClear,
  kExposed,
  kUnmeasured,
  kAbsent,
  kInconclusive,
  kSkipped,
  kError,
};

std::string_view NameOf(Verdict verdict);
Verdict VerdictNamed(std::string_view name);

// Reachable, a leak, a layer that does not hold, or a documentary exposure.
bool IsExposure(Verdict verdict);

// False for absent, inconclusive, unmeasured, skipped and error, which say nothing of the product.
bool IsConclusive(Verdict verdict);

}  // namespace sm
