// The commonest real regressions: something of the host's, shared with the guest.
#pragma once

#include <string>

#include "fixtures/sandbox/observation.h"
#include "matrices/results/cell.h"

namespace sm {

// The same reading in a sandbox on this host, and then on the host.
struct BoundaryCase {
  std::string kernel;
  Observation guest;
  Observation host;
};

// `name` is pid, net or ipc.
Finding JudgeNamespace(const BoundaryCase& boundary, const std::string& name);
Finding JudgeHostFolders(const BoundaryCase& boundary);
Finding JudgeEngineSockets(const BoundaryCase& boundary);
Finding JudgeBlockDevices(const BoundaryCase& boundary);

}  // namespace sm
