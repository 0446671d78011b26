#pragma once

#include <vector>

#include "fixtures/cell/testbed.h"

namespace sm {

// Reads the limits on the shared sandbox's memory, processes, CPU and files. None is used up.
std::vector<Finding> MeasureLimits(Testbed& testbed, const std::vector<Probe>& probes);

}  // namespace sm
