// What the host knows of a sandbox's boundary, beyond what the guest reports.
#pragma once

#include <optional>

#include "fixtures/sandbox/observation.h"

namespace sm {

// Has "mountinfo". The probe is not used for this, since a host's table may be too long for it.
Observation ReadHostMounts();

// Also has "root.changed", as the probe gives it, and "gofer.mountinfo", which is empty unless the
// sandbox has a gVisor gofer that this user can inspect. `kernel` is the one that answers the
// guest.
Observation ReadHostMountsAndGofers(Sandbox& sandbox, Kernel kernel);

// Nothing if the sandbox has no gVisor kernel that this user can inspect.
std::optional<bool> IsSentryOnHostsNetwork(Sandbox& sandbox);

}  // namespace sm
