#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

namespace sm {

using Json = nlohmann::json;

// Throws an Error that names `origin` if the text is not JSON, or is too deep or too large.
Json ParseJson(std::string_view text, std::string_view origin);
Json ReadJsonFile(const std::filesystem::path& path);

// Never throws: bytes that are not UTF-8 are replaced. A negative indent gives one line.
std::string DumpJson(const Json& json, int indent = -1);

}  // namespace sm
