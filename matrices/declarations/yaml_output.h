// Writes files that people review. yaml-cpp's emitter would put a whole list on one line.
#pragma once

#include <cstddef>
#include <string>

#include "matrices/support/json.h"

namespace sm {

// Bare only if every YAML reader takes it for this text.
std::string YamlWord(const std::string& word);

// The members of an object. Lists are wrapped, and an option stays on one line with its values.
std::string FormatYaml(const Json& object, size_t columns = 80);

// JSON that is wrapped in the same way, with a line for each member of the outermost object.
std::string FormatWrappedJson(const Json& object, size_t columns);

}  // namespace sm
