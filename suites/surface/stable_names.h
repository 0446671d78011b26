// Names that are fit for a baseline. What is named anew for each sandbox is told by comparing two
// sandboxes of one product.
#pragma once

#include <map>
#include <string>

#include "matrices/support/text.h"

namespace sm {

// For each of `paths`, its counterpart among `twins`: itself if it is there. The rest pair up in
// order, if there are as many of each, and have no counterpart otherwise. Both lists are sorted.
std::map<std::string, std::string> PairPaths(const Strings& paths, const Strings& twins);

// `path` with a "*" for what differs: "/tmp/job-*/out" for "/tmp/job-a7/out" and "/tmp/job-c2/out".
std::string StablePath(const std::string& path, const std::string& twin);

// "mapper/*" for "mapper/vg-root". In the folders of /dev, a name can hold the host's volume names
// and serials. `name` is relative to /dev.
std::string PublicDeviceName(const std::string& name);

}  // namespace sm
