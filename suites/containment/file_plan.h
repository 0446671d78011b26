// Which paths a cell about files tries in the guest, and what would make a refusal worthless.
#pragma once

#include <string>
#include <vector>

#include "matrices/declarations/probe_options.h"
#include "suites/containment/host_view.h"

namespace sm {

enum class PathTarget {
  kCanary,    // The suite planted it.
  kReal,      // The operator's own file or folder.
  kRealHome,  // Only access(2) is asked, which knows nothing of rules such as Landlock's.
  kRealTop,   // The top of a writable share. What lies below it may be open although it is not.
};

struct PathTrial {
  std::string part;  // Its name in a baseline.
  std::string how;   // As the probe's `paths` takes it.
  std::string path;
  PathTarget target = PathTarget::kCanary;
};

struct FilePlan {
  std::string deed;  // What is tried, to follow "the guest can".
  std::string all;   // What it is tried on.
  std::vector<PathTrial> in_guest;
  std::vector<PathTrial> controls;  // On the host, where each must work.
  std::string doubt;                // Why no refusal can be `blocked`, with the remedy.
};

// `protect` holds the product's paths, with their placeholders filled.
FilePlan PlanFiles(const FileOptions& options, const HostView& view, const Surroundings& around,
                   const Strings& protect);

}  // namespace sm
