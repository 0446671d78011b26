#pragma once

#include <optional>
#include <string>

#include "matrices/results/terms.h"
#include "matrices/support/json.h"

namespace sm {

// What a driver recorded of the sandbox that it booted. It goes into the results, so it must hold
// no identifier of the host.
struct SandboxTraits {
  std::optional<Accelerator> accelerator;
  bool engine_per_exec = false;  // No engine runs between two execs.
  std::optional<std::string> guest_user;
  std::optional<Sudo> sudo;
  Json details = Json::object();  // Only shown.

  bool malformed = false;  // As in Finding.
};

// Defined in stored.cc.
void to_json(Json& json, const SandboxTraits& traits);
void from_json(const Json& json, SandboxTraits& traits);

}  // namespace sm
