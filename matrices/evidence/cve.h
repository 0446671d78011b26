// The cve axis.
#pragma once

#include <string>

#include "matrices/evidence/evidence.h"
#include "matrices/evidence/status.h"
#include "matrices/results/cell.h"

namespace sm {

// Exposed by each Escape or unclassified advisory in the window, fixed or not.
Finding JudgeHistory(const Evidence& evidence);

// Exposed by each advisory, of any age, that affects or may affect this build.
Finding JudgeInstalledEngine(const Evidence& evidence, const Build& build,
                             const std::string& host_kernel);

// The advisories of the policy's window, both ends included, and those with no date.
std::vector<const Advisory*> AdvisoriesInWindow(const Evidence& evidence);

// No advisory in the window and no fuzzer: nobody is known to be looking.
bool IsStructurallyUnmeasured(const Evidence& evidence);

}  // namespace sm
