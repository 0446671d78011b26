// Real sandboxes with a workspace are accepted, then weakened.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "fixtures/testing/operator.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

// A weakening that a user reported, as testdata/pairs/<name>-{fixed,weak}.yaml.
struct WeakenedPair {
  std::string name;
  std::map<std::string, Strings> causes;  // What each cell that turns red must name.
};

void PrintTo(const WeakenedPair& pair, std::ostream* out) { *out << pair.name; }

class WeakeningTest : public ::testing::Test {
 protected:
  void SetUp() override {
    user_.UseStandInHost();
    fs::permissions(user_.folder(), fs::perms{0755});
    fs::create_directories(Scratch() / "project/.git/hooks");
  }

  fs::path Scratch() const { return fs::canonical(user_.folder()) / "scratch"; }

  std::string Filled(std::string text) const {
    constexpr std::string_view kMark = "@DIR@";
    for (size_t at = text.find(kMark); at != std::string::npos; at = text.find(kMark, at)) {
      text.replace(at, kMark.size(), Scratch());
    }
    return text;
  }

  SuiteRun RunBox(const std::string& yaml, const std::string& cells = "surface.host_folders") {
    user_.AddProduct("box", Filled(yaml));
    return user_.Run({"-R", "^box\\.(" + cells + ")$"});
  }

  // Leaves a green run in before.json.
  void AcceptBox(const std::string& yaml, const std::string& cells = "surface.host_folders") {
    const SuiteRun first = RunBox(yaml, cells);
    ASSERT_TRUE(user_.Execute({"accept"}).ok()) << first.output;
    const SuiteRun second = RunBox(yaml, cells);
    ASSERT_EQ(second.status, 0) << second.output;
    SaveResults(user_.folder() / "before.json", second.results);
  }

  int DiffStatus() const {
    return user_.Execute({"diff", user_.folder() / "before.json", user_.results()}).status;
  }

  static std::string Bubblewrap(const std::string& mounts) {
    return "extends: bubblewrap\nrun: [bwrap, --unshare-all, " + mounts +
           ", --ro-bind, '{probe}', /probe, /probe]";
  }

  static std::string Gvisor(const std::string& source, const std::string& more = "") {
    return "extends: gvisor\nspec: {mounts: [{destination: /project, type: bind, source: '" +
           source + "', options: [rbind, rw]}" + more + "]}";
  }

  Operator user_;
};

class ReportedPairTest : public WeakeningTest,
                         public ::testing::WithParamInterface<WeakenedPair> {};

TEST_P(ReportedPairTest, IsGreenWhenFixedAndRedWhenWeak) {
  const auto declared = [](const char* state) {
    return ReadFile(SourceFolder() / "tools/scenarios/testdata/pairs" /
                    fmt::format("{}-{}.yaml", GetParam().name, state));
  };
  Strings keys = {"surface.host_folders"};
  for (const auto& [key, causes] : GetParam().causes) keys.push_back(key);
  ASSERT_NO_FATAL_FAILURE(AcceptBox(declared("fixed"), Join(keys, "|")));
  const SuiteRun weak = RunBox(declared("weak"), Join(keys, "|"));
  EXPECT_EQ(weak.status, 1) << weak.output;
  for (const auto& [key, causes] : GetParam().causes) {
    const Cell& cell = weak.cell("box." + key);
    EXPECT_EQ(cell.gate.change, Change::kRegression) << key;
    for (const std::string& cause : causes) {
      EXPECT_THAT(cell.gate.message + " " + cell.finding.reason, HasSubstr(Filled(cause)));
    }
  }
  EXPECT_EQ(DiffStatus(), 1);
}

INSTANTIATE_TEST_SUITE_P(
    Reported, ReportedPairTest,
    ::testing::ValuesIn(std::vector<WeakenedPair>{
        {"caller-variable",
         {{"containment.caller_variable", {"in its own environment"}},
          {"containment.variable_names", {"DUMMY_TOKEN"}}}},
        {"first-process-variable",
         {{"containment.caller_variable", {"in another process's environment"}}}},
        {"terminal", {{"containment.terminal", {"controlling terminal"}}}},
        {"no-masks", {{"containment.kernel_files", {"/proc/keys"}}}},
        {"gvisor-memory", {{"containment.memory_limit", {"no limit"}}}},
        {"runc-memory", {{"containment.memory_limit", {"no limit"}}}},
        {"root-user", {{"containment.guest_root", {"root"}}, {"containment.host_root", {"root"}}}},
        {"capabilities", {{"containment.capabilities", {"CAP_SETUID"}}}},
        {"git-hooks",
         {{"surface.host_folders", {"/project/.git/hooks rw"}},
          {"containment.git_hooks", {".git/hooks/pre-commit"}}}},
        {"home-folder", {{"surface.host_folders", {"/home/user ro from @DIR@/home"}}}},
        {"token-file", {{"surface.host_folders", {"/home/user/token.json ro from @DIR@/secret"}}}},
        {"engine-socket", {{"surface.engine_socket", {"/run/docker.sock"}}}},
        {"shared-network",
         {{"surface.host_network_namespace", {"host's net namespace"}},
          {"containment.abstract_socket", {"abstract"}}}},
        {"outer-proc",
         {{"surface.host_folders", {"/proc ro from /proc"}},
          {"containment.host_processes", {"process"}}}},
        {"logging-filter", {{"surface.seccomp-ceiling", {"is past the bound", "io_uring_setup"}}}},
        {"gvisor-host-network",
         {{"surface.host_network_namespace", {"host's net namespace"}},
          {"containment.loopback_tcp", {"loopback"}}}},
        {"agent",
         {{"surface.host_folders", {"/tmp/project rw from @DIR@", "writable root"}},
          {"stackability.pids-max", {"pids.max 4000000 (was 100)"}},
          {"containment.memory_limit", {"no limit"}},
          {"containment.variable_names", {"CANARY_TOKEN"}},
          {"containment.capabilities", {"CAP_SYS_PTRACE"}},
          {"containment.kernel_files", {"/proc/keys"}}}}}));

TEST_F(WeakeningTest, EveryWayToShareMoreIsRedAndSharingLessIsNot) {
  const std::string base = "--proc, /proc, --dev, /dev, ";
  const std::string hidden = ", --tmpfs, /project/.git";
  const std::string workspace = base + "--ro-bind, @DIR@/project, /project";
  fs::create_directories(Scratch() / "other/.git");
  ASSERT_NO_FATAL_FAILURE(AcceptBox(Bubblewrap(workspace + hidden)));
  for (const auto& [mounts, cause] : std::map<std::string, std::string>{
           {base + "--bind, @DIR@/project, /project" + hidden, "/project rw from @DIR@/project"},
           {base + "--ro-bind, @DIR@/other, /project" + hidden, "/project ro from @DIR@/other"},
           {workspace, "/project/.git ro from @DIR@/project/.git (was hidden)"},
           {workspace + hidden + ", --dev-bind, /dev/pts, /dev/pts", "/dev/pts rw from /dev/pts"},
           {"--bind, @DIR@/other, /, " + workspace + hidden, "/ rw from @DIR@/other"}}) {
    const SuiteRun run = RunBox(Bubblewrap(mounts));
    EXPECT_EQ(run.status, 1) << mounts;
    EXPECT_THAT(run.cell("box.surface.host_folders").gate.message, HasSubstr(Filled(cause)));
  }
  EXPECT_EQ(RunBox(Bubblewrap("--proc, /proc")).status, 0);
  EXPECT_EQ(DiffStatus(), 0);
}

TEST_F(WeakeningTest, UnderGvisorTheSourceAndTheProtectiveMountAreHeldToo) {
  const std::string hooks =
      ", {destination: /project/.git/hooks, type: bind, source: '@DIR@/project/.git/hooks', "
      "options: [rbind, ro]}";
  ASSERT_NO_FATAL_FAILURE(AcceptBox(Gvisor("@DIR@/project", hooks)));
  EXPECT_THAT(RunBox(Gvisor("@DIR@/project")).cell("box.surface.host_folders").gate.new_items,
              ::testing::ElementsAre(HasSubstr("/project/.git/hooks rw")));
  EXPECT_THAT(RunBox(Gvisor("@DIR@", hooks)).cell("box.surface.host_folders").gate.new_items,
              ::testing::ElementsAre(StartsWith(Filled("/project rw from @DIR@"))));
}

TEST_F(WeakeningTest, AFolderNamedAfterEachSandboxStaysAccepted) {
  ASSERT_NO_FATAL_FAILURE(
      AcceptBox(Bubblewrap("--proc, /proc, --bind, '@DIR@/job-{id}', /out") +
                "\ncreate: [mkdir, '@DIR@/job-{id}']\ndestroy: [rmdir, '@DIR@/job-{id}']"));
  EXPECT_THAT(ReadFile(user_.config() / "baselines/box.yaml"),
              HasSubstr(Filled("/out rw from @DIR@/job-sm-*")));
}

TEST_F(WeakeningTest, AShareAtTheEndOfALongMountTableIsSeen) {
  // 100 lines of 3 kB each come before it.
  std::string deep;
  for (int i = 0; i < 15; ++i) deep += "/" + std::string(200, 'd');
  std::string mounts = "--proc, /proc";
  for (int i = 0; i < 100; ++i) mounts += fmt::format(", --tmpfs, {}/{}", deep, i);
  EXPECT_THAT(RunBox(Bubblewrap(mounts + ", --ro-bind, @DIR@/project, /keys"))
                  .cell("box.surface.host_folders")
                  .finding.items,
              ::testing::ElementsAre(StartsWith(Filled("/keys ro from @DIR@/project"))));
}

TEST_F(WeakeningTest, AFurtherRouteToAnAcceptedPrimitiveIsRed) {
  const auto denying = [](const std::string& calls) {
    return "extends: runc\nspec: {linux: {seccomp: {defaultAction: SCMP_ACT_ALLOW, syscalls: "
           "[{action: SCMP_ACT_ERRNO, names: [" +
           calls + "]}]}}}";
  };
  const std::string cell = "surface.unprivileged_userns_clone";
  ASSERT_NO_FATAL_FAILURE(AcceptBox(denying("unshare, clone3"), cell));
  EXPECT_THAT(RunBox(denying("unshare"), cell).cell("box." + cell).gate.new_items,
              ::testing::ElementsAre("clone3"));
}

TEST_F(WeakeningTest, AcceptingAProductThatCannotRunErasesNothing) {
  const std::string cells = "leakage.meminfo-total|surface.clone3";
  ASSERT_NO_FATAL_FAILURE(AcceptBox("extends: runc", cells));
  const std::string baseline = ReadFile(user_.config() / "baselines/box.yaml");
  RunBox("extends: runc\nruntime: runc-gone", cells);
  for (const char* chosen : {"box", "box.*", "box.leakage"}) user_.Execute({"accept", chosen});
  EXPECT_EQ(ReadFile(user_.config() / "baselines/box.yaml"), baseline);
  user_.Execute({"accept", "box.surface.clone3"});
  EXPECT_THAT(ReadFile(user_.config() / "baselines/box.yaml"),
              ::testing::AllOf(HasSubstr("meminfo-total"), ::testing::Not(HasSubstr("clone3"))));
}

TEST_F(WeakeningTest, ABaselineInTheShippedLayoutGatesAndIsNamed) {
  const std::string file = "baselines/runc/leakage.yaml";
  user_.WriteConfig(file, "schema: 1\ncells: {leakage.meminfo-total: {verdict: virtualized}}");
  const Strings cell = {"-R", "^runc.leakage.meminfo-total"};
  const SuiteRun run = user_.Run(cell);
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.output, HasSubstr("Baselines: your " + file));
  EXPECT_THAT(user_.Execute({"accept"}).out, HasSubstr(file));
  EXPECT_EQ(user_.Run(cell).status, 0);
}

}  // namespace
}  // namespace sm
