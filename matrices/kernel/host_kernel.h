// The finding of cve.host-kernel: the CVEs that are unfixed here and within a guest's reach.
#pragma once

#include "matrices/kernel/reach.h"
#include "matrices/kernel/survey.h"
#include "matrices/results/finding.h"

namespace sm {

// It has no dates yet.
Finding JudgeHostKernel(const KernelSurvey& survey, const GuestReach& guest);

// Adds the list's date, and applies the operator's policy on stale evidence.
Finding WithKernelDates(Finding finding, const KernelSurvey& survey, const Settings& settings);

}  // namespace sm
