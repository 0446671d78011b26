#pragma once

#include <vector>

#include "fixtures/cell/testbed.h"

namespace sm {

// Starts listeners, a process and a terminal on the host, and looks for them from the shared
// sandbox. It takes two execs, and a third if the sandbox has a proxy of its own.
std::vector<Finding> MeasureHostServices(Testbed& testbed, const std::vector<Probe>& probes);

}  // namespace sm
