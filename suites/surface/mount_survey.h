// What each mount of one sandbox is to the host.
#pragma once

#include <map>
#include <string>

#include "matrices/gate/mounts.h"
#include "suites/surface/judge_boundary.h"

namespace sm {

struct SurveyedMount {
  Share share;  // Hidden if it is the guest's own.
  bool writable = false;
  bool is_folder = true;
  bool in_memory = false;
  bool is_own_cgroup = false;
  bool is_per_sandbox = false;  // Its source is made anew for each sandbox.
  std::string device;
};

// By mount point. A mount that only repeats the one above it, as the host's own mounts do below a
// shared folder, is left out, and so is the suite's probe.
using MountSurvey = std::map<std::string, SurveyedMount>;

MountSurvey SurveyMounts(const BoundaryCase& boundary);

}  // namespace sm
