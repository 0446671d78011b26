// data/entry-points.yaml: the ways into the kernel that its CVEs need.
#pragma once

#include <map>
#include <string>

#include "matrices/declarations/catalogue.h"

namespace sm {

struct EntryPoint {
  enum class Kind {
    kCall,
    kSocket,    // io_uring can make one too, where a seccomp filter does not see it.
    kAlways,    // Calls that no program can do without.
    kHardware,  // The flaw needs a hostile device, and not a call.
  };

  Kind kind = Kind::kCall;
  Strings probes;          // It is open if any of them gets through. With none it is unknown.
  std::string through;     // Another entry point that a guest must pass first.
  std::string capability;  // Without which it is refused.
  ModuleNeed module;       // That holds it, and that trying it could load.
  std::string action;      // What closes it. Empty if no sandbox could afford that.
};

inline constexpr const char* kIoUringEntry = "io_uring_setup";

// By id.
const std::map<std::string, EntryPoint>& EntryPoints();

// For an empty id, one that is unknown.
const EntryPoint& EntryPointNamed(const std::string& id);

}  // namespace sm
