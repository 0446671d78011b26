#include "matrices/declarations/engines.h"

#include <map>

#include "matrices/declarations/yaml.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"

namespace sm {

Strings EnginesWithEvidence(const Settings& settings) {
  Strings engines;
  for (const fs::path& root : {DataFolder(), settings.config.value_or(DataFolder())}) {
    for (const char* kind : {"advisories", "releases"}) {
      for (const auto& [name, file] : ListYamlFiles(root / "evidence" / kind)) {
        if (!Contains(engines, name)) engines.push_back(name);
      }
    }
  }
  return engines;
}

std::string EngineOfProgram(const std::string& program) {
  if (program == "bwrap") return "bubblewrap";
  return program == "runsc" ? "gvisor" : program;
}

std::string ProgramOfEngine(const std::string& engine) {
  if (engine == "bubblewrap") return "bwrap";
  return engine == "gvisor" ? "runsc" : engine;
}

bool MayBeHardened(const std::string& driver, const std::string& engine) {
  return driver == "oci" || driver == "docker" || (driver == "command" && engine == "bubblewrap");
}

std::optional<std::string> EngineMeantBy(const std::string& name, const Strings& engines) {
  static const std::map<std::string, std::string> by_short_name = {{"clh", "cloud-hypervisor"},
                                                                   {"krun", "libkrun"}};
  // Engines in their own right, though one letter from runc.
  static const Strings look_alikes = {"rund", "runj", "runk", "runm", "runq",
                                      "runu", "runv", "runx", "urunc"};
  const std::string lowered = Lowered(name);
  if (Contains(engines, name) || Contains(look_alikes, lowered)) return std::nullopt;
  if (by_short_name.contains(lowered)) return by_short_name.at(lowered);
  if (EngineOfProgram(lowered) != lowered) return EngineOfProgram(lowered);
  // The operator's own engines may be a family, such as jail1 and jail2.
  const std::optional<std::string> meant = Intended(name, engines);
  // Products were named near these before there was evidence on them, and must keep loading.
  if (meant == "qemu" || meant == "firejail") return std::nullopt;
  const bool is_shipped = meant && Contains(EnginesWithEvidence({}), *meant);
  return is_shipped || (meant && Lowered(*meant) == lowered) ? meant : std::nullopt;
}

}  // namespace sm
