// Sets of a syscall's arguments, in a form that can be intersected and subtracted, and then be
// written as rules again.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "matrices/support/json.h"

namespace sm {

// The numbers whose bits under `mask` are those of `value`.
struct BitPattern {
  uint64_t mask = 0;
  uint64_t value = 0;

  bool operator==(const BitPattern&) const = default;
};

using ArgumentPattern = std::array<BitPattern, 6>;
using ArgumentSet = std::vector<ArgumentPattern>;  // Whatever matches any of these.

ArgumentSet AnyArguments();
bool IsAnyArguments(const ArgumentSet& set);

// By the rule's `args`. As in runc and crun, all of them must hold, unless two are about the same
// argument; then one is enough.
ArgumentSet ArgumentsMatching(const Json& rule);

ArgumentSet Intersection(const ArgumentSet& first, const ArgumentSet& second);
ArgumentSet Without(ArgumentSet set, const ArgumentSet& removed);

// The `args` of a rule that matches just this.
Json ConditionsOf(const ArgumentPattern& pattern);

}  // namespace sm
