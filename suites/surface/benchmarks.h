// The ceiling and the footprints have sandboxes of their own, in which no other cell works.
#pragma once

#include "fixtures/cell/testbed.h"

namespace sm {

Finding MeasureCeiling(Testbed& testbed, const Probe& probe);
Finding MeasureFootprint(Testbed& testbed, const Probe& probe);

// This one only reads, so the shared sandbox will do.
Finding MeasureDevices(Testbed& testbed, const Probe& probe);

}  // namespace sm
