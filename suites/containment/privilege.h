#pragma once

#include <vector>

#include "fixtures/cell/testbed.h"

namespace sm {

// Who the guest is, inside and on the host, and what that lets it open. It uses the shared sandbox.
std::vector<Finding> MeasurePrivilege(Testbed& testbed, const std::vector<Probe>& probes);

}  // namespace sm
