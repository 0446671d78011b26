// `sandbox-matrix lab`. The work is done by the script `run` in this folder.

#include <map>
#include <memory>

#include "fixtures/process/child.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "tools/cli/subcommand.h"

namespace sm {
namespace {

struct LabOptions {
  std::map<std::string, std::string> values;
  std::map<std::string, bool> flags;
  Strings shares;
  Strings rest;
};

[[noreturn]] void RunLab(const LabOptions& options) {
  const fs::path script = SuiteFolder() / "lab" / "run";
  if (!fs::exists(script)) {
    Fail("the lab's scripts are not at {}; run this from a build in a checkout", script.string());
  }
  Strings words = {script, "--build", SuiteFolder()};
  for (const auto& [name, value] : options.values) {
    if (!value.empty()) words.insert(words.end(), {name, value});
  }
  for (const auto& [name, given] : options.flags) {
    if (given) words.push_back(name);
  }
  for (const std::string& folder : options.shares) words.insert(words.end(), {"--share", folder});
  words.emplace_back("--");
  Become(Concatenate(words, options.rest));
}

void DeclareLab(Usage& usage) {
  const auto options = std::make_shared<LabOptions>();
  const auto option = [&](const char* name, const char* help) {
    usage.Option(name, options->values[name], help);
  };
  const auto flag = [&](const char* name, const char* help) {
    usage.Flag(name, options->flags[name], help);
  };
  option("--results", "Where results go (default: SANDBOX_MATRIX_RESULTS, or build/lab-results)");
  option("--config", "The operator's folder (default: SANDBOX_MATRIX_CONFIG)");
  option("--cgroup", "v2 (default), v1 or hybrid");
  option("--lsm", "apparmor (default) or selinux, which starts with no policy");
  usage.Option("--share", options->shares, "Also show this folder, read-only, under /share");
  flag("--exec", "What follows -- is a command to run in place of the suite");
  flag("--no-docker", "Do not start the lab's Docker daemon (with --exec, run start-docker)");
  flag("--docker-bridge", "Start that daemon with its bridge and firewall rules, also with --exec");
  option("--kernel",
         "A package such as linux-image-6.12-amd64, or a .deb (default: the usual one)");
  option("--cpus", "Default 1; more are faster, but nested VMs may then crash the machine");
  option("--memory", "In MiB; default 4096");
  option("--disk", "In GiB, of which the host stores only what is written; default 16");
  option("--timeout", "Give up after this many seconds; default 3600");
  flag("--no-install", "Only print what would be installed");
  usage.Rest(options->rest)
      .Footer("Exits with ctest's status. Example: sandbox-matrix lab -- -j2 -L product:docker")
      .Action([options]() -> int { RunLab(*options); });
}

const Subcommand kLabSubcommand("lab", "Run the suite in a disposable emulated machine",
                                DeclareLab);

}  // namespace
}  // namespace sm
