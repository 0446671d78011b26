// The four options of `docker run` that put something at a path of the guest's.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "tools/remedies/dialect.h"
#include "tools/remedies/options.h"

namespace sm {

// Nothing for any other option. A named volume has its name as the source.
std::optional<GuestMount> ReadDockerMount(const EngineOption& option);

EngineOption DockerOptionFor(const GuestMount& mount);
EngineOption ReadOnlyDockerOption(const EngineOption& option);

// The fields of a --mount, with `source`, `target` and `readonly` in these spellings.
std::map<std::string, std::string> FieldsOfMount(const std::string& value);

}  // namespace sm
