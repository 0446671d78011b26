// What goes into a sandbox from its caller, and what stays of it afterwards. The shared sandbox can
// show neither, so the two families share one private sandbox, from its boot to its end.
#pragma once

#include <vector>

#include "fixtures/cell/testbed.h"

namespace sm {

std::vector<Finding> MeasureInheritedAndState(Testbed& testbed, const std::vector<Probe>& probes);

}  // namespace sm
