#include "matrices/support/json.h"

#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/text.h"

namespace sm {
namespace {

constexpr int kMaxJsonDepth = 128;
constexpr size_t kMaxJsonValues = 8'000'000;

// The library copies and prints recursively, and a value takes up to 160 bytes however short its
// text is, so depth and number are bounded before a value exists.
void CheckJsonSize(std::string_view text, std::string_view origin) {
  int depth = 0;
  size_t values = 0;
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quoted) {
      if (c == '\\') ++i;
      quoted = c != '"';
    } else if (c == '"') {
      quoted = true;
    } else if (c == ',') {
      ++values;
    } else if (c == '[' || c == '{') {
      ++values;
      if (++depth > kMaxJsonDepth)
        Fail("{}: nested more than {} levels deep", origin, kMaxJsonDepth);
    } else if (c == ']' || c == '}') {
      --depth;
    }
  }
  if (values > kMaxJsonValues) Fail("{}: more than the limit of {} values", origin, kMaxJsonValues);
}

}  // namespace

Json ParseJson(std::string_view text, std::string_view origin) {
  CheckJsonSize(text, origin);
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    // The library's message ends by quoting the input, which may be a guest's.
    const std::string_view what = error.what();
    const std::string_view cause = what.substr(what.find("] ") + 2);
    Fail("{}: not valid JSON: {}", origin, Printable(cause.substr(0, cause.find("; last read"))));
  }
}

Json ReadJsonFile(const std::filesystem::path& path) {
  return ParseJson(ReadFile(path), path.string());
}

std::string DumpJson(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace sm
