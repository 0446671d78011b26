// Whether a canary that the guest did not reach says anything of the real file that it stands for.
// Each function returns why not, with the remedy, or an empty text. Shares that give the guest less
// than `access` do not count.
#pragma once

#include <string>

#include "suites/containment/host_view.h"

namespace sm {

inline constexpr const char* kMountsUnlisted = "the mounts cannot be listed; mount /proc";

// Whether the host's path lies in the workspace or among the stand-ins.
bool IsOnPurpose(const std::string& path, const Surroundings& around);

// For a cell that needs to know where each share comes from.
std::string DoubtAboutSources(const HostView& view, Access access);

// For the canaries with these paths in the stand-in home.
std::string DoubtAboutHome(const HostView& view, const Surroundings& around, const Strings& names,
                           Access access);

// For a cell that has tried to write in `projects`.
std::string DoubtAboutProjects(const HostView& view, const Surroundings& around,
                               const Strings& projects);

}  // namespace sm
