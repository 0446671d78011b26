// Things on the host that last only as long as a trial. A detached process makes the thing, prints
// "ready", and removes it when its standard input ends, so also when the suite is killed.
#pragma once

#include <filesystem>
#include <string>

namespace sm {

// Also removes the empty cgroups beside it whose holders were killed.
void HoldCgroup(const std::filesystem::path& cgroup);

// `profile` is the text of one.
void HoldAppArmorProfile(const std::string& profile);

}  // namespace sm
