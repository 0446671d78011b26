#include "matrices/declarations/settings.h"

#include <array>

#include "matrices/declarations/variables.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "matrices/support/names.h"

namespace sm {
namespace {

constexpr std::array<std::string_view, 2> kPolicyNames = {"baseline", "strict"};

}  // namespace

std::string_view NameOf(Policy policy) { return kPolicyNames.at(static_cast<size_t>(policy)); }

bool GetEnvFlag(const std::string& name) {
  const std::string value = GetEnv(name).value_or("0");
  if (Contains(Strings{"1", "true", "yes", "on"}, value)) return true;
  if (Contains(Strings{"0", "false", "no", "off"}, value)) return false;
  Fail("{} is '{}'; set it to 1 or 0", name, Printable(value, 60));
}

fs::path ResultsFolder() {
  if (const auto results = GetEnv("SANDBOX_MATRIX_RESULTS")) return fs::absolute(*results);
  const bool is_build_folder = fs::exists(SuiteFolder() / "CTestTestfile.cmake");
  return is_build_folder ? SuiteFolder() / "results" : fs::absolute("sandbox-matrix-results");
}

std::map<std::string, std::string> AnchorPathVariables(const fs::path& base) {
  std::map<std::string, std::string> changed;
  for (const char* name : {"SANDBOX_MATRIX_CONFIG", "SANDBOX_MATRIX_RESULTS",
                           "SANDBOX_MATRIX_STATE", "SANDBOX_MATRIX_CACHE"}) {
    const auto value = GetEnv(name);
    if (!value || value->starts_with('/')) continue;
    changed[name] = fs::absolute(base / *value);
    setenv(name, changed[name].c_str(), 1);
  }
  return changed;
}

Settings LoadSettings() {
  RefuseUnknownVariables();
  Settings settings;
  if (const auto config = GetEnv("SANDBOX_MATRIX_CONFIG")) {
    settings.config = fs::absolute(*config);
    if (!fs::is_directory(*settings.config)) {
      Fail("SANDBOX_MATRIX_CONFIG: {} is not a folder", settings.config->string());
    }
  }
  settings.drafts = GetEnv(kDraftsVariable);
  settings.results = ResultsFolder();
  settings.policy = EnumNamed<Policy>(GetEnv("SANDBOX_MATRIX_POLICY").value_or("baseline"),
                                      kPolicyNames, "SANDBOX_MATRIX_POLICY");
  settings.required = Split(GetEnv("SANDBOX_MATRIX_REQUIRE").value_or(""), ", \t\r\n");
  if (const auto as_of = GetEnv("SANDBOX_MATRIX_AS_OF")) {
    settings.as_of = ParseDate(*as_of);
    if (!settings.as_of) {
      Fail("SANDBOX_MATRIX_AS_OF is '{}'; write a date as YYYY-MM-DD", Printable(*as_of, 60));
    }
  }
  settings.host_alias = Printable(GetEnv("SANDBOX_MATRIX_HOST").value_or("this-host"), 64);
  settings.load_modules = GetEnvFlag("SANDBOX_MATRIX_LOAD_MODULES");
  settings.raw_values = GetEnvFlag("SANDBOX_MATRIX_RAW_VALUES");
  settings.in_lab = GetEnvFlag("SANDBOX_MATRIX_LAB");
  const int64_t slowdown =
      ParseInteger(GetEnv("SANDBOX_MATRIX_SLOWDOWN").value_or("1")).value_or(0);
  if (slowdown < 1 || slowdown > 100) Fail("SANDBOX_MATRIX_SLOWDOWN must be from 1 to 100");
  settings.slowdown = static_cast<int>(slowdown);
  MostVms();  // A wrong value is refused before anything starts.
  return settings;
}

}  // namespace sm
