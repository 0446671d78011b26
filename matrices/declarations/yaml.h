// Reads YAML as JSON, checked against a schema from data/schemas.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "matrices/support/json.h"

namespace sm {

struct YamlOptions {
  // The file is laid over another: required keys may be missing, and a null value deletes.
  bool is_patch = false;
  size_t max_bytes = size_t{1} << 20;
  size_t max_values = 200'000;  // Counted with aliases expanded.
};

// Says why an outermost key is not known. If it gives no text, the nearest key is suggested.
using ExplainUnknown = std::function<std::string(const std::string& key)>;

// The schema decides each scalar's type, so `1.10` stays a string where a string is wanted.
// Understood are JSON Schema's type (one, or a list), properties, required, additionalProperties,
// items, minItems, enum, pattern, minimum, maximum, format "date" and $ref to "#/...".
// A fault throws "file:line: key: cause", with the nearest valid key or value. A value that may be
// an API key is not quoted.
Json LoadYaml(const std::filesystem::path& file, const Json& schema,
              const YamlOptions& options = {}, const ExplainUnknown& explain_unknown = {});

// data/schemas/<name>.json
Json LoadSchema(std::string_view name);

// Whether ListYamlFiles lists a file of this name.
bool IsYamlName(const std::filesystem::path& file);

// The folder's .yaml and .yml files by stem; none if it does not exist. Two with one stem throw.
std::map<std::string, std::filesystem::path> ListYamlFiles(const std::filesystem::path& folder);

// "file:line" of a key, for faults that a schema cannot express. `inner` is a key below it.
std::string LocateKey(const std::filesystem::path& file, const std::string& key,
                      const std::string& inner = "");

}  // namespace sm
