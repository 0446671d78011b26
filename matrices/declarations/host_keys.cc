#include "matrices/declarations/host_keys.h"

#include "matrices/declarations/placeholders.h"
#include "matrices/declarations/yaml.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/text.h"

namespace sm {
namespace {

void RequireAbsolute(const std::string& path, const std::string& key, const fs::path& file) {
  if (path.starts_with('/') || path.starts_with("{home}") || path.starts_with("{workspace}") ||
      (key == "cwd" && path.starts_with("{dir}"))) {
    return;
  }
  Fail("{}: {}: '{}' is not an absolute path; {}", LocateKey(file, key), key, Printable(path, 60),
       path.starts_with('~') || path.starts_with('$')
           ? "no shell expands it, so write the folder out"
           : "begin it with /, or with {config} for the configuration folder");
}

}  // namespace

void SettleHostKeys(Json& document, const fs::path& file, const fs::path& config) {
  if (HasPlaceholder(document, "config")) FillPlaceholder(document, "config", ResolvedPath(config));
  for (const std::string key : {"workspace", "protect"}) {
    if (document.value(key, Json()).is_string()) document[key] = Json::array({document[key]});
  }
  for (const std::string key : {"workspace", "protect", "cwd"}) {
    for (const Json& path : document.value(key, Json())) RequireAbsolute(path, key, file);
  }
  const Json variables = document.value("env", Json());
  for (const auto& variable : variables.items()) {
    if (variable.key().empty() || Contains(variable.key(), '=')) {
      Fail("{}: env: a variable's name cannot be empty or hold '='; write NAME: value",
           LocateKey(file, "env", variable.key()));
    }
  }
}

}  // namespace sm
