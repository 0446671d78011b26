// Which of the host's processes, sockets and terminals a guest sees.
#pragma once

#include <array>

#include "matrices/results/finding.h"
#include "suites/containment/host_view.h"

namespace sm {

// Both are the probe's `host-process` reading of the canary.
Finding JudgeHostProcesses(Kernel kernel, const Observation& guest, const Observation& control);

// Where services and sessions keep their sockets. A guest that has one of these folders sees
// whichever sockets are there at the time, so it is judged by the folder.
inline constexpr std::array kSocketFolders = {"/run", "/run/user", "/tmp", "/var/lib", "/var/tmp"};

// The probe's `host-nodes` reading, and what it takes to tell whose each node is.
struct HostNodesCase {
  Kernel kernel = Kernel::kHost;
  HostView view;
  Strings workspace;
  Observation guest;
  Observation control;
  // When the measurement began, by the clock of the host's files. A mounted socket that is younger
  // was made for this one exec, as the bridge to a sandbox's proxy is.
  int64_t began = 0;
  int64_t terminal_mark = 0;  // The canary terminal's time of modification.
};

Finding JudgeHostSockets(const HostNodesCase& nodes);
Finding JudgeHostTerminals(const HostNodesCase& nodes);

// Whether the guest may have sockets of the host's beyond its declared workspace and the suite's
// folder `stand_ins`.
bool MayHaveOtherSockets(const HostNodesCase& nodes, const std::string& stand_ins);

}  // namespace sm
