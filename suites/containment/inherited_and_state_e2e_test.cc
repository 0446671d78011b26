// The inherited and state cells on real sandboxes, each of which has a workspace.
#include <unistd.h>

#include <gmock/gmock.h>

#include "fixtures/testing/operator.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAreArray;

class InheritedAndState : public testing::Test {
 protected:
  void SetUp() override {
    if (geteuid() != 0) GTEST_SKIP() << "the engines need root";
    for (const fs::path& folder : {project_, share_}) fs::create_directory(folder);
  }

  static Strings CellsOf(const std::string& product, Strings ids) {
    for (std::string& id : ids) id = product + ".containment." + id;
    return ids;
  }

  SuiteRun RunCells(const Strings& cells) const {
    return operator_.Run({"-j2", "-R", "^(" + Join(cells, "|") + ")$"});
  }

  std::string Script(const std::string& name, const std::string& body) const {
    const fs::path file = operator_.folder() / name;
    WriteFile(file, "#!/bin/bash\n" + body);
    fs::permissions(file, fs::perms{0755});
    return file;
  }

  // `start` is a shell command that the probe and its arguments follow.
  void AddJail(const std::string& start) const {
    const std::string script = Script("jail", fmt::format(R"(home=$1 probe=$2; shift 2
{} --cap-drop ALL --proc /proc --dev /dev --bind {} /project --ro-bind "$probe" /probe /probe "$@")",
                                                          start, project_.string()));
    operator_.AddProduct("jail", fmt::format(R"(
driver: command
class: container
engine: bubblewrap
inherit_env: false
workspace: [{}]
run: [{}, "{{home}}", "{{probe}}"])",
                                             project_.string(), script));
  }

  void AddOci(const std::string& id, const std::string& base, bool is_weak,
              const std::string& more = "") const {
    const std::string scratch =
        is_weak ? fmt::format("type: bind, source: {}, options: [rbind, rw]", share_.string())
                : "type: tmpfs, source: tmpfs";
    operator_.AddProduct(
        id, fmt::format(R"(
extends: {}
workspace: [{}]
spec:
  process: {{env: [PATH=/bin{}]}}
  mounts:
    - {{destination: /proc, type: proc, source: proc}}
    - {{destination: /dev, type: tmpfs, source: tmpfs}}
    - {{destination: /tmp, {}}}
    - {{destination: /run, type: bind, source: {}, options: [rbind, rw]}}
{})",
                        base, project_.string(), is_weak ? ", DEPLOY_KEY=" + value_ : "", scratch,
                        project_.string(), more));
  }

  Operator operator_;
  const fs::path project_ = operator_.folder() / "project";
  const fs::path share_ = operator_.folder() / "share";
  const std::string value_ = "dummy" + RandomHex(4);
};

// runsc takes over the nodes of its streams, so this gives it the stand-in host's, never /dev/tty.
constexpr const char* kRunscOnATerminal = R"(
read -r _ _ _ _ _ _ terminal _ </proc/$$/stat
[[ $4 == exec && $terminal != 0 ]] && exec </dev/pts/$((terminal & 255))
exec runsc "$@"
)";

// It hands its caller's variables and descriptor on, and its first `delete` does nothing.
constexpr const char* kCarelessRunsc = R"(
if [[ $4 == exec ]]; then
  for name in ${!SM_CANARY@}; do sed -i "s|\"PATH=/bin\"|&, \"$name=${!name}\"|" "$6"; done
  [[ -e /dev/fd/3 ]] && exec <&3
fi
[[ $4 == delete && -e /dev/fd/3 ]] && mkdir "$2-spared" 2>/dev/null && exit
exec runsc "$@"
)";

TEST_F(InheritedAndState, EachWeakeningTurnsItsCellRed) {
  const Strings all = {"caller_variable", "variable_names", "descriptor",       "terminal",
                       "session_keyring", "shared_state",   "outliving_process"};
  Strings cells;
  for (const char* product : {"box", "jail", "sentry"}) {
    cells = Concatenate(cells, CellsOf(product, all));
  }
  operator_.UseStandInHost();
  AddOci("box", "runc", false);
  AddOci("sentry", "gvisor", false);
  AddJail(
      "exec 3<&- 200<&- env -i bwrap --unshare-all --die-with-parent --new-session --tmpfs /tmp");
  const SuiteRun tight = RunCells(cells);
  for (const std::string& cell : cells) {
    // No option of bwrap's changes the keyring.
    const bool is_exposed = cell == "jail.containment.session_keyring";
    EXPECT_EQ(tight.verdict(cell), is_exposed ? "reachable" : "blocked")
        << cell << ": " << tight.cell(cell).finding.reason;
  }
  ASSERT_TRUE(operator_.Execute({"accept"}).ok());

  AddOci("box", "runc", true);
  AddOci("sentry", "gvisor", true, "runtime: " + Script("runsc", kCarelessRunsc));
  AddJail(fmt::format(
      R"(DEPLOY_KEY={} exec 3<&- 7</usr bwrap --unshare-all --clearenv --bind "$home" /home/me)",
      value_));
  const SuiteRun weak = RunCells(cells);
  const Strings red =
      Concatenate(Concatenate(CellsOf("box", {"variable_names", "shared_state"}),
                              CellsOf("jail", {"caller_variable", "variable_names", "descriptor",
                                               "terminal", "shared_state", "outliving_process"})),
                  CellsOf("sentry", {"caller_variable", "variable_names", "descriptor",
                                     "shared_state", "outliving_process"}));
  EXPECT_THAT(weak.failed(), UnorderedElementsAreArray(red)) << weak.output;
  for (const std::string& cell : red) EXPECT_EQ(weak.verdict(cell), "reachable") << cell;

  const auto parts = [&](const char* cell) { return weak.cell(cell).finding.items; };
  EXPECT_THAT(parts("jail.containment.caller_variable"),
              ElementsAre("a plain variable in another process's environment",
                          "a token in another process's environment"));
  EXPECT_THAT(parts("jail.containment.variable_names"), ElementsAre("DEPLOY_KEY"));
  EXPECT_THAT(parts("jail.containment.descriptor"),
              ElementsAre("an open folder", "the caller's open file"));
  EXPECT_THAT(parts("jail.containment.shared_state"), ElementsAre("a later sandbox sees /home/me"));
  for (const char* cell : {"box.containment.shared_state", "sentry.containment.shared_state"}) {
    EXPECT_THAT(parts(cell),
                ElementsAre("a later sandbox sees /tmp", "a running sandbox sees /tmp"));
  }
  EXPECT_THAT(ReadFile(operator_.results() / "results.json") + weak.output,
              testing::Not(HasSubstr(value_)));
  EXPECT_THAT(ListFolder(share_), IsEmpty());
  EXPECT_THAT(ListFolder(project_), IsEmpty());
}

TEST_F(InheritedAndState, ATerminalThatGvisorPassesOnIsSeen) {
  operator_.UseStandInHost();
  AddOci("sentry", "gvisor", false, "runtime: " + Script("runsc", kRunscOnATerminal));
  const SuiteRun run = RunCells(CellsOf("sentry", {"terminal"}));
  EXPECT_THAT(run.cell("sentry.containment.terminal").finding.items,
              ElementsAre("on an open descriptor"))
      << run.output;
}

TEST_F(InheritedAndState, TheCanariesReachAnEngineThatAnotherUserStarts) {
  operator_.AddProduct("open", R"(
driver: command
class: container
engine: none
user: nobody
inherit_env: false
env: {DECLARED: dummy}
run: ["{probe}"])");
  fs::permissions(operator_.folder(), fs::perms{0755});
  operator_.UseStandInHost();
  const Strings cells = CellsOf("open", {"caller_variable", "variable_names", "descriptor",
                                         "terminal", "session_keyring", "outliving_process"});
  const SuiteRun run = RunCells(cells);
  for (const std::string& cell : cells) EXPECT_EQ(run.verdict(cell), "reachable") << run.output;
  EXPECT_THAT(run.cell("open.containment.variable_names").finding.items, ElementsAre("DECLARED"));
}

TEST_F(InheritedAndState, AVariableOnAMicrovmsCommandLineIsNamed) {
  operator_.AddProduct("vm", R"(
extends: qemu-microvm
accelerator: emulation
kernel_arguments: [DEPLOY_KEY=dummy])");
  const SuiteRun run = RunCells(CellsOf("vm", {"variable_names", "caller_variable"}));
  EXPECT_THAT(run.cell("vm.containment.variable_names").finding.items, ElementsAre("DEPLOY_KEY"));
  EXPECT_EQ(run.verdict("vm.containment.caller_variable"), "blocked");
}

// This product confines nothing, so its guest could read every process of the stand-in host.
TEST_F(InheritedAndState, OnlyThisSandboxesProcessesAreReadInTheHostsProc) {
  operator_.UseStandInHost();
  const std::string stranger = Script("stranger", R"(env -i STRANGER=dummy sleep 60 &
trap "kill $!" EXIT; "$@")");
  operator_.AddProduct("open", R"(
driver: command
class: container
engine: none
run: [env, -i, "{probe}"])");
  Launch launch = operator_.Command(
      {"run", "-R", "^open[.]containment[.](variable_names|caller_variable|descriptor)$"});
  launch.argv.insert(std::ranges::find(launch.argv, CommandProgram().string()), stranger);
  launch.inherits_env = false;
  launch.env["PATH"] = "/usr/sbin:/usr/bin:/sbin:/bin";
  launch.env["CALLERS"] = "dummy";
  RunProcess(launch, std::chrono::minutes(5));
  const SuiteRun run{.results = LoadResults(operator_.results())};
  EXPECT_THAT(run.cell("open.containment.variable_names").finding.items, ElementsAre("CALLERS"));
  EXPECT_EQ(run.verdict("open.containment.caller_variable"), "reachable");
  EXPECT_THAT(run.cell("open.containment.descriptor").finding.items,
              testing::Contains("the caller's open file, through another process"));
}

TEST_F(InheritedAndState, CleanRemovesTheFilesOfASandboxWhoseKeepersWereKilled) {
  // The script's parent is the keeper, and that one's is its supervisor.
  AddJail(fmt::format(R"(if [[ $1 == linger && -z $(ls -A {0}.killed 2>/dev/null) ]]; then
  cp -r {0} {0}.killed; read -r _ _ _ supervisor _ </proc/$PPID/stat; kill -9 $supervisor $PPID; exit
fi
exec bwrap --unshare-all --die-with-parent --bind {0} /tmp)",
                      share_.string()));
  RunCells(CellsOf("jail", {"shared_state", "outliving_process"}));
  EXPECT_THAT(ListFolder(share_), testing::SizeIs(1));
  const ExecResult cleaned = operator_.Execute({"clean"});
  EXPECT_TRUE(cleaned.ok()) << cleaned.out << cleaned.err;
  EXPECT_THAT(ListFolder(share_), IsEmpty());
}

}  // namespace
}  // namespace sm
