// An engine takes one policy, so a product's own and ours must become one.
#pragma once

#include <optional>

#include "matrices/support/json.h"
#include "matrices/support/text.h"

namespace sm {

// These rules have `names` and perhaps `args`, and no action.
struct Narrowing {
  std::optional<Json> allowed;  // If given, all else is refused.
  Json denied = Json::array();  // It outranks `allowed`.
  bool keeps_32bit_entry = false;
};

// A policy that lets through what both `own` and the narrowing do. `own` may be null, or one of
// Docker's profiles, whose rules for a capability are left out. What `own` refuses is refused in
// the same way as before. The rest gets ENOSYS, upon which programs fall back to an older call.
Json Narrowed(const Json& own, const Narrowing& narrowing);

// The rules, for these syscalls alone.
Json RulesFor(const Strings& names, const Json& rules);

}  // namespace sm
