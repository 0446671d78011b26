#pragma once

#include "fixtures/cell/testbed.h"

namespace sm {

// Compares the guest's namespaces, mounts, sockets or block devices with the host's.
Finding CompareBoundary(Testbed& testbed, const Probe& probe);

}  // namespace sm
