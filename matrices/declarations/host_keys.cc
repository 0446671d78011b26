#include "matrices/declarations/host_keys.h"

#include <optional>

#include "matrices/declarations/placeholders.h"
#include "matrices/declarations/yaml.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "matrices/support/text.h"

namespace sm {
namespace {

bool IsRelative(const std::string& path) {
  return !path.empty() && !Contains(std::string_view("/{~$"), path.front());
}

// Nothing unless the path is relative and names something there.
std::optional<std::string> InConfig(const std::string& path, const fs::path& config) {
  const fs::path joined = ResolvedPath(config) / (path.starts_with("./") ? path.substr(2) : path);
  std::error_code ignored;
  if (!IsRelative(path) || !fs::exists(joined, ignored)) return std::nullopt;
  return joined.string();
}

// A relative path that names nothing was probably meant from elsewhere, and would guard nothing.
std::string AbsoluteHostPath(const std::string& path, const std::string& key, const fs::path& file,
                             const fs::path& config) {
  if (path.starts_with('/') || path.starts_with("{home}") || path.starts_with("{workspace}") ||
      (key == "cwd" && path.starts_with("{dir}"))) {
    return path;
  }
  if (const auto found = InConfig(path, config)) return *found;
  Fail("{}: {}: '{}' is not an absolute path; {}", LocateKey(file, key), key, Printable(path, 60),
       path.starts_with('~') || path.starts_with('$')
           ? "no shell expands it, so write the folder out"
           : "nor is it in the configuration folder, {config}, from which a relative one starts");
}

}  // namespace

void SettleHostKeys(Json& document, const fs::path& file, const fs::path& config) {
  if (HasPlaceholder(document, "config")) FillPlaceholder(document, "config", ResolvedPath(config));
  for (const char* key : {"wrapper", "wrapper+"}) {
    if (document.contains(key)) FillPlaceholder(document[key], "launcher", LauncherProgram());
  }
  for (const std::string key : {"workspace", "protect"}) {
    if (document.value(key, Json()).is_string()) document[key] = Json::array({document[key]});
  }
  for (const std::string key :
       {"workspace", "workspace+", "protect", "protect+", "cwd", "kernel", "settings", "config"}) {
    if (!document.contains(key)) continue;
    for (Json& path : document[key]) path = AbsoluteHostPath(path, key, file, config);
  }
  const Json variables = document.value("env", Json());
  for (const auto& variable : variables.items()) {
    if (variable.key().empty() || Contains(variable.key(), '=')) {
      Fail("{}: env: a variable's name cannot be empty or hold '='; write NAME: value",
           LocateKey(file, "env", variable.key()));
    }
  }
}

void FindProgramsInConfig(Json& document, const fs::path& config) {
  if (document.contains("cwd")) return;
  for (const char* key :
       {"run", "create", "upload", "destroy", "processes", "version", "product_version",
        "rootless_check", "wrapper", "vmm", "runtime", "client", "program"}) {
    // Under a service's driver, `create` is no command.
    if (!document.contains(key) || document[key].is_object()) continue;
    Json& program = document[key].front();
    const fs::path path = program.get<std::string>();
    // A bare name is looked for on PATH. A `user` starts in {dir}, among the product's `files`.
    const bool is_written = document.contains("user") &&
                            document.value("files", Json::object()).contains(path.filename());
    std::error_code ignored;
    if (!path.has_parent_path() || is_written || fs::exists(path, ignored)) continue;
    if (const auto found = InConfig(path, config)) program = *found;
  }
}

}  // namespace sm
