// Says what kind of sandbox was seen. In doubt it is a container, of an engine with no evidence.
#pragma once

#include <string>

#include "tools/try/sighting.h"

namespace sm {

inline constexpr const char* kUnknownEngine = "unknown";

// What the operator said; empty where they left it to be found out.
struct Overrides {
  std::string engine_class;
  std::string engine;
  bool is_local = false;
};

struct Identification {
  std::string engine_class;
  std::string class_reason;
  std::string engine;
  std::string engine_reason;
  std::filesystem::path engine_program;  // What to ask for the version; empty if nothing.
  bool is_local = false;                 // Known to run on this host.
};

// `wrapper` is the name of the typed program, if any. `documented` are the engines with evidence.
// Throws if an override is at odds with what was seen.
Identification Identify(const Sighting& seen, const std::string& wrapper,
                        const Overrides& overrides, const Strings& documented);

}  // namespace sm
