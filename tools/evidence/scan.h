// Derives evidence from a local git checkout. Nothing in it is run, changed or fetched.
#pragma once

#include <filesystem>
#include <string>

#include "matrices/declarations/settings.h"
#include "matrices/support/text.h"

namespace sm {

// Each writes to the imported layer, and returns lines that say what it found.

// Release dates from the tags, and the fuzz harnesses at HEAD.
Strings ScanEngine(const Settings& settings, const std::filesystem::path& checkout,
                   const std::string& engine);

// The pin history of each install path that says how to `scan` for it.
Strings ScanProduct(const Settings& settings, const std::filesystem::path& checkout,
                    const std::string& product);

}  // namespace sm
