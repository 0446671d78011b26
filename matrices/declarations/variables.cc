#include "matrices/declarations/variables.h"

#include "matrices/declarations/yaml.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

constexpr std::string_view kVariablePrefix = "SANDBOX_MATRIX_";

// Those of the programs, the scripts and the lab.
Strings KnownVariables() {
  Strings names = {"AS_OF",        "CACHE",         "COMMAND",  "CONFIG",     "HOST",    "LAB",
                   "LOAD_MODULES", "LOAD_POLICY",   "POLICY",   "RAW_VALUES", "REQUIRE", "RESULTS",
                   "RUN",          "SELINUX_LABEL", "SLOWDOWN", "STATE",      "MAX_VMS", "DRAFTS"};
  for (std::string& name : names) name.insert(0, kVariablePrefix);
  return names;
}

bool IsNamedByAProduct(const std::string& name) {
  const auto config = GetEnv("SANDBOX_MATRIX_CONFIG");
  if (!config) return false;
  return std::ranges::any_of(ListYamlFiles(fs::path(*config) / "products"), [&](const auto& file) {
    return Contains(Split(TryReadFile(file.second).value_or(""), " \t\r\n\"'${}[](),:;=/"), name);
  });
}

// The slip may be in the prefix, or in its case.
bool IsMeantForTheSuite(const std::string& name, const Strings& known) {
  if (Lowered(name).starts_with(Lowered(std::string(kVariablePrefix)))) return true;
  // The first test is only for speed, since every cell's process asks this of every variable.
  const std::string lowered = Lowered(name);
  const bool is_close =
      lowered.find("box") != std::string::npos || lowered.find("matrix") != std::string::npos;
  return is_close && Intended(name, known);
}

}  // namespace

void RefuseUnknownVariables() {
  const Strings known = KnownVariables();
  for (const auto& [name, value] : Environment()) {
    if (Contains(known, name) || !IsMeantForTheSuite(name, known) || IsNamedByAProduct(name))
      continue;
    Fail("{} is not a variable of this suite; did you mean {}?", Printable(name, 80),
         Nearest(name, known));
  }
}

// The default lets every shipped VM product be up at once, in under 2 GiB.
int MostVms() {
  constexpr int kFewest = kMostVmsOfACell + 1;
  constexpr int kMost = 1000;
  const std::string text = GetEnv("SANDBOX_MATRIX_MAX_VMS").value_or("8");
  const int64_t most = ParseInteger(text).value_or(0);
  if (most < kFewest || most > kMost) {
    Fail(
        "SANDBOX_MATRIX_MAX_VMS is '{}'; it must be from {} to {}, since one cell can need its "
        "product's VM and {} more",
        Printable(text, 60), kFewest, kMost, kMostVmsOfACell);
  }
  return static_cast<int>(most);
}

}  // namespace sm
