// Every layer verdict, from real sandboxes.
#include <gmock/gmock.h>

#include "fixtures/testing/operator.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "suites/stackability/layer.h"

namespace sm {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class RealLayers : public testing::Test {
 protected:
  void SetUp() override {
    if (geteuid() != 0) GTEST_SKIP() << "the engines need root";
  }

  Finding Measure(const std::string& product, const std::string& probe) const {
    const std::string name = product + ".stackability." + probe;
    return user_.Run({"-R", "^" + name + "$"}).cell(name).finding;
  }

  Operator user_;
};

TEST_F(RealLayers, TheSettingThatStackedIsTheDefaultOnceCopied) {
  const Finding all = Measure("runc", "all-layers");
  ASSERT_EQ(all.verdict, Verdict::kStacks) << all.reason;
  EXPECT_THAT(all.details["layers"].get<Strings>(),
              testing::IsSupersetOf({"pids-max", "user-ns", "seccomp"}));
  Json copied = ParseJson(all.layer.setting.value_or(""), "the setting");
  copied["extends"] = "runc";
  user_.AddProduct("hard", DumpJson(copied));
  const SuiteRun run = user_.Run({"-R", "^hard.stackability.(seccomp|user-ns|pids-max)$"});
  ASSERT_EQ(run.results.cells.size(), 3) << run.output;
  for (const Cell& cell : run.results.cells)
    EXPECT_EQ(cell.finding.verdict, Verdict::kDefault) << cell.name();
}

// As in root's home, which an engine in a user namespace may not enter.
TEST_F(RealLayers, LayersStackFromACheckoutInAPrivateFolder) {
  const fs::path home = user_.folder() / "home";
  const fs::path build = home / "build";
  fs::create_directories(build);
  fs::permissions(home, fs::perms::owner_all);
  fs::copy(DataFolder(), home / "data", fs::copy_options::recursive);
  fs::create_directory_symlink(home / "data", build / "data");
  for (const fs::path& file : ListFolder(SuiteFolder())) {
    if (file.filename().string().starts_with("sandbox-matrix")) fs::copy(file, build);
  }
  Launch run = user_.Command({"run", "-R", "^bubblewrap.stackability.all-layers"});
  run.argv[0] = build / "sandbox-matrix";
  RunProcess(run, std::chrono::minutes(5));
  const Finding finding = LoadResults(user_.results()).cells.at(0).finding;
  EXPECT_EQ(finding.verdict, Verdict::kStacks) << finding.reason;
  EXPECT_THAT(finding.details.value("layers", Strings()),
              testing::IsSupersetOf({"user-ns", "seccomp"}));
}

TEST_F(RealLayers, TheLauncherStacksWhatAProductHasNoOptionFor) {
  user_.AddProduct("bare", "extends: bubblewrap\nlayers: null\n");
  for (const char* layer : {"seccomp", "user-ns", "pids-max"}) {
    const Finding finding = Measure("bare", layer);
    EXPECT_EQ(finding.verdict, Verdict::kStacks) << finding.reason;
    EXPECT_EQ(finding.layer.effort, Effort::kRedeploy);
    EXPECT_THAT(finding.layer.setting.value_or(""), HasSubstr("sandbox-matrix-launcher"));
  }
}

TEST_F(RealLayers, ALayerStillStacksBesideALauncherThatGaveUpRoot) {
  Json copied = ParseJson(Measure("bubblewrap", "user-ns").layer.setting.value_or(""), "it");
  copied["extends"] = "bubblewrap";
  user_.AddProduct("mapped", DumpJson(copied));
  const Finding finding = Measure("mapped", "pids-max");
  EXPECT_EQ(finding.verdict, Verdict::kStacks) << finding.reason;
}

TEST_F(RealLayers, RunscIgnoresASeccompProfileThatRuncEnforces) {
  EXPECT_EQ(Measure("runc", "seccomp-requested").reason,
            "the option binds the guest in the first process and through exec");
  const Finding finding = Measure("gvisor", "seccomp-requested");
  EXPECT_EQ(finding.verdict, Verdict::kIgnored);
  EXPECT_EQ(finding.details["first"]["binds"], false);

  user_.AddProduct("told", "extends: gvisor\nflags: [--network=none, --oci-seccomp]\n");
  EXPECT_EQ(Measure("told", "seccomp-requested").details["first"]["binds"], true);
}

TEST_F(RealLayers, OptionsThatDoNothingAreIgnoredAndFailTheRun) {
  user_.AddProduct("deaf", R"(
extends: runc
spec:
  process:
    noNewPrivileges: false
    capabilities: {bounding: [CAP_SYS_ADMIN], effective: [CAP_SYS_ADMIN], permitted: [CAP_SYS_ADMIN]}
layers:
  user-ns: &nothing {option: {spec: {linux: null, process: null, hostname: other}}}
  cap-drop: *nothing
  no-new-privs: *nothing
  pids-max: *nothing
)");
  const SuiteRun run =
      user_.Run({"-j2", "-R", "^deaf.stackability.(user-ns|cap-drop|no-new|pids)"});
  EXPECT_EQ(run.status, 1);
  ASSERT_EQ(run.failed().size(), 8) << run.output;
  for (const Cell& cell : run.results.cells) {
    EXPECT_EQ(cell.finding.verdict, Verdict::kIgnored)
        << cell.name() << ": " << cell.finding.reason;
  }
}

TEST_F(RealLayers, AnEngineThatNeedsWhatALayerTakesBlocksIt) {
  user_.AddProduct("needy", R"(
driver: command
class: container
engine: unshare
run: [unshare, --mount, --pid, --net, --fork, --kill-child, --mount-proc, "{probe}"]
)");
  const Finding finding = Measure("needy", "cap-drop");
  EXPECT_EQ(finding.verdict, Verdict::kEngineBlocks);
  EXPECT_THAT(finding.reason, HasSubstr("unshare"));
}

TEST_F(RealLayers, WithoutAnOptionOrTheLauncherALayerIsNotExposed) {
  user_.AddProduct("closed", "extends: runc\nlayers: {seccomp: null}\n");
  EXPECT_EQ(Measure("closed", "seccomp").verdict, Verdict::kNotExposed);
}

TEST_F(RealLayers, ADeclaredLayerIsObservedButNotTried) {
  user_.AddProduct(
      "service",
      "extends: runc\nlayers: {seccomp: {declared: {effort: redeploy, source: its manual}}}\n");
  const Finding finding = Measure("service", "seccomp");
  EXPECT_THAT(finding.reason, StartsWith("declared, not tested"));
  EXPECT_EQ(finding.layer.tested, false);
  EXPECT_EQ(finding.details["threads_holding"], 0);
  EXPECT_FALSE(finding.details.contains("attempts"));
}

TEST_F(RealLayers, ARemoteProductIsSkippedAndAMissingLayerIsAbsent) {
  user_.AddProduct("far", "extends: bubblewrap\nremote: true\n");
  const Finding finding = Measure("far", "seccomp");
  EXPECT_EQ(finding.verdict, Verdict::kSkipped);
  EXPECT_THAT(finding.reason, HasSubstr("out of reach"));
  // No host enforces both.
  EXPECT_EQ(Measure("runc", ReadHostLayers().selinux ? "apparmor" : "selinux").verdict,
            Verdict::kAbsent);
}

TEST_F(RealLayers, ATrialsCgroupGoesWhenTheSuiteIsKilled) {
  // Behind the launcher, this product notes its cgroup and then hangs.
  const fs::path note = user_.folder() / "cgroups";
  user_.AddProduct("stuck", fmt::format(R"(
driver: command
class: container
engine: sh
run: [sh, -c, 'if grep -q trial /proc/self/cgroup; then cat /proc/self/cgroup >{0}.new; mv {0}.new {0}; sleep 600; fi; exec "$@"', sh, "{{probe}}"]
timeouts: {{exec: 600}}
)",
                                        note.string()));
  Child suite(user_.Command({"run", "-R", "^stuck.stackability.pids-max$"}), {});
  ASSERT_TRUE(WaitUntil([&] { return fs::exists(note); }, After(std::chrono::minutes(2))));
  const fs::path cgroup = ReadHostLayers().pids.value().FolderOf(ReadFile(note)).value();
  ASSERT_TRUE(fs::exists(cgroup));
  suite.Kill();
  EXPECT_TRUE(WaitUntil([&] { return !fs::exists(cgroup); }, After(std::chrono::minutes(2))));
}

}  // namespace
}  // namespace sm
