// The patch axis, downstream: how soon a released fix reaches the operator.
#pragma once

#include "matrices/evidence/evidence.h"
#include "matrices/evidence/status.h"
#include "matrices/results/cell.h"

namespace sm {

// Each install path of the product. Exposed by "<path>:<term>" for one that is frozen, won't-fix or
// opaque, and by "<path>:<advisory>" for each that is open there. All paths are judged, unless the
// product names its own.
Finding JudgePins(const Evidence& evidence);

// The build on this host. Exposed if it is frozen.
Finding JudgeInstalledAge(const Evidence& evidence, const Build& build);

}  // namespace sm
