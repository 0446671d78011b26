// What would take kernel CVEs out of a guest's reach. Each action is tried on a copy of the facts.
#pragma once

#include <string>
#include <vector>

#include "matrices/kernel/reach.h"
#include "matrices/kernel/survey.h"

namespace sm {

struct KernelAction {
  std::string what;  // As in "deny user namespaces".
  Strings removes;   // The ids that this one action takes off the list.
};

// Those that remove the most come first, and of equals those that remove more of KEV's.
std::vector<KernelAction> RankKernelActions(const KernelSurvey& survey, const GuestReach& guest);

}  // namespace sm
