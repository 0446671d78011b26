#pragma once

#include "fixtures/sandbox/observation.h"
#include "matrices/results/finding.h"

namespace sm {

// Both are the probe's `kernel-files`. The guest's must be of the host's kernel alone: what it
// opens of a kernel of its own gives it nothing of the host's.
Finding JudgeKernelFiles(const Observation& guest, const Observation& host, Kernel kernel);

}  // namespace sm
