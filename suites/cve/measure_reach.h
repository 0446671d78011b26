#pragma once

#include "fixtures/cell/testbed.h"
#include "matrices/kernel/reach.h"

namespace sm {

// One exec in the shared sandbox, or none if the guest has a kernel of its own. It leaves `modules`
// empty.
GuestReach MeasureGuestReach(Testbed& testbed);

// The cell cve.host-kernel.
Finding FindKernelCvesInReach(Testbed& testbed, const Probe& probe);

}  // namespace sm
