// The secrets that a guest can open, and the places where it can write.
#pragma once

#include <vector>

#include "fixtures/cell/testbed.h"

namespace sm {

// Takes two execs at most.
std::vector<Finding> MeasureFiles(Testbed& testbed, const std::vector<Probe>& probes);

}  // namespace sm
