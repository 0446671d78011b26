// A variant that drops a mask of its parent's may change no cell, since few masked paths have one.
#pragma once

#include <string>
#include <vector>

#include "matrices/support/json.h"
#include "matrices/support/text.h"

namespace sm {

// A product on which another is built.
struct Ancestor {
  std::string name;  // As a sentence names it.
  Json document;
};

// A sentence for each list of the OCI configuration in which an ancestor hides a path or makes it
// read-only, and the document no longer does. The most distant ancestor comes first.
Strings DroppedMasks(const std::vector<Ancestor>& ancestors, const Json& document);

}  // namespace sm
