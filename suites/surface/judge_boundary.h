// The commonest real regressions: something of the host's, shared with the guest.
#pragma once

#include <functional>
#include <string>

#include "fixtures/inspect/boundary_case.h"
#include "matrices/results/cell.h"

namespace sm {

// Takes the same reading in a further sandbox of the product. What differs is a per-run name.
using SecondSandbox = std::function<BoundaryCase()>;

// `name` is pid, net or ipc.
Finding JudgeNamespace(const BoundaryCase& boundary, const std::string& name);
Finding JudgeHostFolders(const BoundaryCase& boundary, const SecondSandbox& second = {});
Finding JudgeEngineSockets(const BoundaryCase& boundary, const SecondSandbox& second = {});
// `root_disks` is as in SandboxInfo.
Finding JudgeBlockDevices(const BoundaryCase& boundary, const Strings& root_disks = {});

}  // namespace sm
