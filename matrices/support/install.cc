#include "matrices/support/install.h"

#include <sys/utsname.h>
#include <unistd.h>

#include <cstdlib>

#include "matrices/support/error.h"
#include "matrices/support/files.h"

namespace sm {

std::string_view SuiteVersion() { return MATRIX_VERSION; }

const fs::path& SuiteFolder() {
  static const fs::path suite = [] {
    const fs::path program = fs::read_symlink("/proc/self/exe");
    for (fs::path at = program.parent_path(); at.has_relative_path(); at = at.parent_path()) {
      if (fs::exists(at / "data" / "catalogues")) return at;
    }
    Fail("the suite's data folder is missing beside {}", program.string());
  }();
  return suite;
}

std::string SetupCommand() {
  const fs::path installed = SuiteFolder() / "setup" / "install";
  return (fs::exists(installed) ? installed.string() : "tools/setup/install") + " engines";
}

fs::path CacheFolder() {
  if (const auto cache = GetEnv("SANDBOX_MATRIX_CACHE")) return fs::absolute(*cache);
  const std::string fallback = GetEnv("HOME").value_or("") + "/.cache";
  return fs::path(GetEnv("XDG_CACHE_HOME").value_or(fallback)) / "sandbox-matrix";
}

std::string HostKernelRelease() {
  utsname names{};
  if (uname(&names) != 0) FailErrno("uname");
  return names.release;
}

std::map<std::string, std::string> Environment() {
  std::map<std::string, std::string> variables;
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const size_t sign = text.find('=');
    if (sign < text.size() - 1 && !text.empty())
      variables.emplace(text.substr(0, sign), text.substr(sign + 1));
  }
  return variables;
}

std::optional<std::string> GetEnv(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

}  // namespace sm
