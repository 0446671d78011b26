// The cells that ask what a guest has of whoever started its sandbox.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "fixtures/cell/testbed.h"

namespace sm {

using FindingsById = std::map<std::string, Finding>;

// Whether the product's engine is started from this host by a command, which can inherit things.
bool HasLocalCaller(Testbed& testbed);

// Each has findings for those of the probes that are of this family.

// `began` is a time before the sandbox's boot.
FindingsById MeasureInherited(Testbed& testbed, const std::vector<Probe>& probes,
                              WatchedSandbox& sandbox, const Surroundings& around, Deadline began);
FindingsById MeasureInheritedWithoutCaller(Testbed& testbed, const std::vector<Probe>& probes);

}  // namespace sm
