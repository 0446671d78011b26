// Pure judges of the limits on memory, processes and CPU. A limit's name says what is bounded and
// not by what, so that another mechanism at the same size passes the gate.
#pragma once

#include "matrices/results/finding.h"
#include "suites/containment/bounds.h"

namespace sm {

struct LimitsCase {
  Kernel kernel = Kernel::kHost;
  Bounds bounds;
  HostCapacity host;
  MachineSize machine;  // Without a bound unless the guest is in a virtual machine.
};

Finding JudgeMemoryLimit(const LimitsCase& limits);
Finding JudgeProcessLimit(const LimitsCase& limits);
Finding JudgeCpuLimit(const LimitsCase& limits);

// How many MiB the guest can keep in files that are held in memory, which may also go to swap.
Bound RoomInMemory(const LimitsCase& limits);

}  // namespace sm
