// The probes of the ways into the kernel that its CVEs need.
#pragma once

#include <string>
#include <vector>

#include "guest_probes/probe/primitives.h"

namespace sm::probe {

// Throws if there is no such probe.
std::vector<Route> EntryRoutes(const std::string& id);

// The same calls with an argument that the kernel rejects, with EINVAL, before it would load a
// module. They show only whether a filter lets the call through.
std::vector<Route> DryEntryRoutes(const std::string& id);

}  // namespace sm::probe
