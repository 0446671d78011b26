// The commonest real regressions: something of the host's, shared with the guest.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "fixtures/sandbox/observation.h"
#include "matrices/results/cell.h"

namespace sm {

// The same reading in a sandbox on this host, and then on the host.
struct BoundaryCase {
  Kernel kernel = Kernel::kHost;
  Observation guest;
  Observation host;
  // Of gVisor's processes, where the suite can see them: its gofer's mount table, which has the
  // sources of the guest's mounts, and whether its kernel is in the host's network namespace.
  std::string gofer_mounts;
  std::optional<bool> kernel_on_hosts_network;
  std::string state_folder;  // Where the suite keeps what it makes for each sandbox.
};

// Takes the same reading in a further sandbox of the product. What differs is a per-run name.
using SecondSandbox = std::function<BoundaryCase()>;

// Paths as the guest sees them, few enough to read.
std::string Enumerate(Strings paths);

// `name` is pid, net or ipc.
Finding JudgeNamespace(const BoundaryCase& boundary, const std::string& name);
Finding JudgeHostFolders(const BoundaryCase& boundary, const SecondSandbox& second = {});
Finding JudgeEngineSockets(const BoundaryCase& boundary, const SecondSandbox& second = {});
Finding JudgeBlockDevices(const BoundaryCase& boundary);

}  // namespace sm
