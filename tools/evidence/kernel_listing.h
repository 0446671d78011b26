// What `sandbox-matrix evidence kernel` prints.
#pragma once

#include <string>

#include "matrices/kernel/survey.h"

namespace sm {

// A line a CVE, the unfixed ones last, so that they stay on the screen.
std::string KernelListingText(const KernelSurvey& survey);

Json KernelListingJson(const KernelSurvey& survey);

}  // namespace sm
