#pragma once

#include <string>

#include "matrices/plan/plan.h"
#include "matrices/results/run.h"

namespace sm {

// The results of a run that has no cells yet: all that an auditor needs to repeat it.
RunResults DescribeRun(const std::string& id, const Plan& plan, const Settings& settings,
                       const Strings& filter);

// Why a finished run fails although none of its cells may have.
Strings EmptyRunProblems(const RunResults& run);

}  // namespace sm
