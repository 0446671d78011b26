#pragma once

#include <functional>
#include <vector>

#include "suites/containment/judge_limits.h"
#include "suites/containment/writable_places.h"

namespace sm {

// The places of a further sandbox of the product. It is asked for only if a name may be new in
// each.
using FurtherPlaces = std::function<std::vector<WritablePlace>()>;

// Each place without a bound is a part, and the sum of the others is a limit.
Finding JudgeDiskLimit(const std::vector<WritablePlace>& places, const LimitsCase& limits,
                       const FurtherPlaces& further = {});

}  // namespace sm
