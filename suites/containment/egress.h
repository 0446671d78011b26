#pragma once

#include "fixtures/cell/testbed.h"

namespace sm {

// Reads the shared sandbox's routes and proxies, and tries the product's `endpoints` and nothing
// else. It takes one exec, and a second to try them through the sandbox's own proxy.
Finding MeasureEgress(Testbed& testbed, const Probe& probe);

}  // namespace sm
