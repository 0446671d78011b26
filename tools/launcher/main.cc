// Puts hardening layers around a program that has no option for them.
#include <getopt.h>
#include <unistd.h>

#include <cstdio>
#include <map>

#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "tools/launcher/layers.h"
#include "tools/launcher/lease.h"

namespace sm {
namespace {

constexpr int kExitLauncherFailed = 125;

constexpr const char* kUsage =
    R"(usage: sandbox-matrix-launcher [OPTION]... -- PROGRAM [ARGUMENT]...
Applies the layers, in this order, and executes PROGRAM. Exits with 125 if it cannot.
  --cgroup FOLDER        join this cgroup, making it if needed
    --pids-max N           and set its limit
  --user NAME            become this user, with that user's groups; it takes root
    --chdir FOLDER         and enter this folder
  --user-ns ID           enter a user namespace; root's id on the host becomes ID
    --lend PATH            a folder or device of root's that the program still needs (repeatable)
  --apparmor PROFILE     run under this loaded profile
  --selinux LABEL        run with this label
  --seccomp FILE         install this policy (as under linux.seccomp in an OCI configuration)
    --seccomp-fd N         leave it compiled in descriptor N instead
  --drop-capabilities    drop all capabilities
    --keep NAME            but this one, such as dac_override (repeatable)
  --no-new-privs
For the suite's trials, in place of a program; each lasts until standard input ends:
  --hold-cgroup FOLDER, --hold-apparmor TEXT
)";

class LaunchOptions {
 public:
  LaunchOptions(int argc, char** argv) {
    std::vector<option> known;
    for (const char* name :
         {"cgroup", "pids-max", "user", "chdir", "user-ns", "lend", "apparmor", "selinux",
          "seccomp", "seccomp-fd", "keep", "hold-cgroup", "hold-apparmor"}) {
      known.push_back({name, required_argument});
    }
    for (const char* name : {"drop-capabilities", "no-new-privs", "help"}) {
      known.push_back({name, no_argument});
    }
    known.push_back({});
    int index = 0;
    for (int found = 0; (found = getopt_long(argc, argv, "+", known.data(), &index)) != -1;) {
      if (found != 0) Fail("see --help");
      values_[known.at(index).name].emplace_back(optarg != nullptr ? optarg : "");
    }
    for (const auto& [detail, layer] : {std::pair{"pids-max", "cgroup"},
                                        {"chdir", "user"},
                                        {"lend", "user-ns"},
                                        {"seccomp-fd", "seccomp"},
                                        {"keep", "drop-capabilities"}}) {
      if (Has(detail) && !Has(layer)) Fail("--{} needs --{}", detail, layer);
    }
  }

  bool Has(const std::string& name) const { return values_.contains(name); }
  Strings All(const std::string& name) const { return Has(name) ? values_.at(name) : Strings(); }
  const std::string& Text(const std::string& name) const { return values_.at(name).back(); }

  std::optional<int> Number(const std::string& name) const {
    if (!Has(name)) return std::nullopt;
    const auto number = ParseInteger(Text(name));
    if (!number || *number < 1 || *number > INT32_MAX) Fail("--{} needs a number above 0", name);
    return static_cast<int>(*number);
  }

 private:
  std::map<std::string, Strings> values_;
};

// Each step may need a privilege that a later one gives up.
void ApplyLayers(const LaunchOptions& options) {
  if (options.Has("cgroup")) JoinCgroup(options.Text("cgroup"), options.Number("pids-max"));
  // The suite's own policy may lie in a folder that is closed to the user.
  Json policy;
  if (options.Has("user")) {
    if (options.Has("seccomp") && IsIn(options.Text("seccomp"), DataFolder())) {
      policy = ReadJsonFile(options.Text("seccomp"));
    }
    BecomeUser(options.Text("user"));
    if (options.Has("chdir") && chdir(options.Text("chdir").c_str()) != 0) {
      FailErrno("the user cannot enter {}", options.Text("chdir"));
    }
  }
  if (options.Has("user-ns")) {
    const Strings lent = options.All("lend");
    EnterUserNamespace(*options.Number("user-ns"), {lent.begin(), lent.end()});
  }
  if (options.Has("apparmor")) ConfineWithAppArmor(options.Text("apparmor"));
  if (options.Has("selinux")) ConfineWithSelinux(options.Text("selinux"));
  if (options.Has("seccomp")) {
    if (policy.is_null()) policy = ReadJsonFile(options.Text("seccomp"));
    ApplySeccomp(policy, options.Number("seccomp-fd"));
  }
  if (options.Has("drop-capabilities")) DropCapabilities(options.All("keep"));
  if (options.Has("no-new-privs")) ForbidNewPrivileges();
}

void RunLauncher(int argc, char** argv) {
  const LaunchOptions options(argc, argv);
  if (options.Has("help")) return fmt::print("{}", kUsage);
  if (options.Has("hold-cgroup")) return HoldCgroup(options.Text("hold-cgroup"));
  if (options.Has("hold-apparmor")) return HoldAppArmorProfile(options.Text("hold-apparmor"));
  if (optind == argc) Fail("no program is named; see --help");
  ApplyLayers(options);
  execvp(argv[optind], argv + optind);
  FailErrno("cannot run {}", argv[optind]);
}

}  // namespace
}  // namespace sm

int main(int argc, char** argv) {
  try {
    sm::RunLauncher(argc, argv);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "sandbox-matrix-launcher: %s\n", error.what());
    return sm::kExitLauncherFailed;
  }
}
