// In a product's file, `key+: [a, b]` adds to the list that `key: [a, b]` would replace.
#pragma once

#include "matrices/support/json.h"

namespace sm {

// The schema with a `key+` beside each key that takes a list. Nothing inside a list gets one, since
// an entry is never laid over another.
Json WithAdditions(Json schema);

// The plain merge patch that has the effect of `patch` on `base`. Beside a `key` of the patch's
// own, `key+` adds to that. Throws if there is something other than a list to add to.
Json WithoutAdditions(const Json& patch, const Json& base);

// The other way round: the patch that makes `changed` of `base`. A list that only grew is added to.
Json PatchBetween(const Json& base, const Json& changed);

}  // namespace sm
