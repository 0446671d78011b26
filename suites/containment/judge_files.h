#pragma once

#include "suites/containment/file_plan.h"

namespace sm {

// The observations are the probe's `paths`, for the plan's trials in the guest and its controls.
Finding JudgeFiles(const FilePlan& plan, const Surroundings& around, const Observation& guest,
                   const Observation& host);

}  // namespace sm
