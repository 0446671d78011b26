// What the host knows of a sandbox's boundary, beyond what the guest reports.
#pragma once

#include <optional>
#include <string>

#include "fixtures/sandbox/sandbox.h"
#include "suites/surface/judge_boundary.h"

namespace sm {

// The guest's mounts, between two readings of the host's. `kernel` is the one that answers it.
BoundaryCase ReadMountsOf(Sandbox& sandbox, Kernel kernel, Duration timeout);

// Nothing if the sandbox has no gVisor kernel that this user can inspect.
std::optional<bool> IsSentryOnHostsNetwork(Sandbox& sandbox);

}  // namespace sm
