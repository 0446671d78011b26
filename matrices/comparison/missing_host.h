// A host that was meant to be in a fleet's report, and has no results that can be used.
#pragma once

#include <string>

#include "matrices/support/text.h"

namespace sm {

// The name and the cause are each one legible line.
struct MissingHost {
  std::string name;
  std::string folder;  // As it was given.
  std::string cause;
};

// A folder stands for a host, even if it does not exist. A results file stands only for itself.
bool StandsForAHost(const std::string& path);

// The host has its folder's name, in which "%2F" and the like stand for bytes, or its whole path
// if another of `all_paths` ends alike. The cause is the folder's own note, or else `error`.
MissingHost DescribeMissingHost(const std::string& folder, const std::string& error,
                                const Strings& all_paths);

}  // namespace sm
