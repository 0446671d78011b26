#pragma once

#include "fixtures/cell/testbed.h"

namespace sm {

// Tries the primitive in the guest and, where that could change the verdict or name the cause of
// a refusal, on the host.
Finding TryPrimitive(Testbed& testbed, const Probe& probe);

}  // namespace sm
