// A hardened product in its engine's own terms, for use without the suite.
#pragma once

#include <map>
#include <string>

#include "tools/remedies/apply.h"

namespace sm {

struct EngineExport {
  std::map<std::string, std::string> files;  // By name. One that begins with "#!" is a script.
  Strings notices;
};

// Throws if the product names something that only the suite provides.
EngineExport ExportHardened(const Product& original, Choice choice);

}  // namespace sm
