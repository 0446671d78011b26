#pragma once

#include <filesystem>

#include <yaml-cpp/yaml.h>

namespace sm {

// The file's one document. A fault throws "file:line: cause", and never quotes the file.
YAML::Node ParseYamlFile(const std::filesystem::path& file, size_t max_bytes);

}  // namespace sm
