// Whether trying a primitive could make the host's kernel load a module.
#pragma once

#include <filesystem>

#include "matrices/support/json.h"

namespace sm {

// `module` is a catalogue entry's: its `name`, and optionally the word (`as`) by which a file
// (`listed_in`) shows that the code is already in the kernel. `root` is where /proc and /sys are.
bool MayLoadModule(const Json& module, const std::filesystem::path& root = "/");

}  // namespace sm
