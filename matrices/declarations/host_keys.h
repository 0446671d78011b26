// The keys of a product's file that name places and variables of the host.
#pragma once

#include <filesystem>

#include "matrices/support/json.h"

namespace sm {

// Fills in {config} and a wrapper's {launcher}, and makes a list of a single `workspace` or
// `protect`. Throws, naming the line of `file`, for a path that is neither absolute nor in
// `config`, and for a name under `env` that no variable can have.
void SettleHostKeys(Json& document, const std::filesystem::path& file,
                    const std::filesystem::path& config);

// For a whole document. A program with a relative path is taken from the configuration
// folder, unless the working folder has it or the product names a `cwd`.
void FindProgramsInConfig(Json& document, const std::filesystem::path& config);

}  // namespace sm
