#pragma once

#include "fixtures/cell/testbed.h"

namespace sm {

// Reads the identifier in the guest, between two readings of the host's.
Finding CompareIdentifier(Testbed& testbed, const Probe& probe);

}  // namespace sm
