// One exec for many cells, with real sandboxes.
#include <sys/stat.h>

#include <gmock/gmock.h>

#include "fixtures/sandbox/observation.h"
#include "fixtures/testing/operator.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

class BatchedRunTest : public ::testing::Test {
 protected:
  // A jail with a workspace and a socket, so that two cells need a second sandbox. It logs each
  // exec, and first runs `script`.
  void AddJail(const std::string& id, const std::string& script = ":") const {
    const fs::path project = user_.folder() / "project";
    fs::create_directories(project);
    mknod((project / "docker.sock").c_str(), S_IFSOCK | 0600, 0);
    user_.AddProduct(id, fmt::format(R"(driver: command
class: container
engine: none
run:
- sh
- -c
- 'echo "$*" >>{0}; {1}; exec bwrap --unshare-all --proc /proc --dev /dev --tmpfs /tmp
  --bind {2} /project --ro-bind "$0" /probe /probe "$@"'
- '{{probe}}'
)",
                                     (user_.folder() / id).string(), script, project.string()));
  }

  Strings ExecsOf(const std::string& id) const {
    return Split(ReadFile(user_.folder() / id), "\n");
  }

  SuiteRun RunFamilies(const std::string& products) const {
    return user_.Run({"-j2", "--schedule-random", "-L", "kind:probe", "-R",
                      "^(" + products + ")\\.(surface|leakage)\\."});
  }

  static Strings Errors(const SuiteRun& run) {
    Strings names;
    for (const Cell& cell : run.results.cells) {
      if (cell.finding.verdict == Verdict::kError) names.push_back(cell.name());
    }
    return names;
  }

  Operator user_;
};

TEST_F(BatchedRunTest, SixExecsGiveWhatAnExecForEachCellGives) {
  AddJail("batched");
  AddJail("single", "test $1 != batch || exit 1");
  const SuiteRun run = RunFamilies("batched|single");
  EXPECT_THAT(Errors(run), ::testing::IsEmpty());
  EXPECT_EQ(run.verdict("batched.surface.host_folders"), "reachable");
  EXPECT_EQ(run.verdict("batched.surface.engine_socket"), "reachable");
  EXPECT_THAT(ExecsOf("batched"), ::testing::SizeIs(::testing::Le(6)));
  EXPECT_THAT(ExecsOf("single"), ::testing::SizeIs(::testing::Gt(55)));
  for (const Cell& cell : run.results.cells) {
    const Finding& single = run.cell("single." + cell.key()).finding;
    EXPECT_EQ(cell.finding.verdict, single.verdict) << cell.name();
    EXPECT_EQ(cell.finding.items, single.items) << cell.name();
    EXPECT_EQ(cell.finding.limits, single.limits) << cell.name();
  }
}

TEST_F(BatchedRunTest, UnselectedProbesAreNotRunAndARepeatMeasuresAgain) {
  AddJail("jail");
  user_.WriteConfig("baselines/jail.yaml",
                    "schema: 1\ncells: {surface.clone3: {verdict: reachable},"
                    " surface.fsopen: {verdict: reachable}}");
  const SuiteRun run =
      user_.Run({"--repeat", "until-fail:2", "-R", "^jail.surface.(clone3|fsopen)$"});
  EXPECT_EQ(run.status, 0) << run.output;
  EXPECT_THAT(
      ExecsOf("jail"),
      ::testing::ElementsAre(
          "context", "batch 5 primitive --deadline=5 clone3 then primitive --deadline=5 fsopen",
          "primitive --deadline=5 clone3", "primitive --deadline=5 fsopen"));
}

TEST_F(BatchedRunTest, RunDirectlyItBatchesOnlyWhatGoogleTestSelects) {
  AddJail("jail");
  Launch cells = user_.Command({});
  cells.argv = {CellsProgram(), "--gtest_filter=*jail_leakage_uptime*:*jail_leakage_loadavg*"};
  RunProcess(cells, std::chrono::minutes(1));
  EXPECT_THAT(ExecsOf("jail"), ::testing::ElementsAre(
                                   "context", "batch 5 identifier loadavg then identifier uptime"));
}

TEST_F(BatchedRunTest, ACallThatIsKilledCostsOneCellAndAGuestThatCannotForkNone) {
  user_.AddProduct("killer", R"(extends: runc
spec:
  linux:
    seccomp: {defaultAction: SCMP_ACT_ALLOW, syscalls: [{action: SCMP_ACT_KILL, names: [sysinfo]}]}
)");
  user_.AddProduct("forkless", R"(extends: runc
spec:
  linux:
    seccomp:
      defaultAction: SCMP_ACT_ALLOW
      syscalls:
        - {action: SCMP_ACT_ERRNO, errnoRet: 11, names: [clone], args: [{index: 0, value: 255, valueTwo: 17, op: SCMP_CMP_MASKED_EQ}]}
)");
  const SuiteRun run = user_.Run(
      {"-j2", "-R", "^(killer|forkless).leakage.(meminfo-total|sysinfo-memory|uname-version)"});
  EXPECT_THAT(Errors(run), ::testing::ElementsAre("killer.leakage.sysinfo-memory"));
  EXPECT_EQ(run.verdict("killer.leakage.uname-version"), "leak");
  EXPECT_EQ(run.verdict("forkless.leakage.sysinfo-memory"), "leak");
}

TEST(ProbeBatchTest, ACallThatHangsIsLeftWithoutAnAnswerAndTheNextIsMade) {
  const Strings stopping_at_sysinfo = {
      "strace", "-f", "-o", "/dev/null", "-e", "inject=sysinfo:signal=STOP", ProbeProgram()};
  const Observation batch = ParseObservation(RunProcess(
      {Concatenate(stopping_at_sysinfo,
                   Split("batch 2 identifier sysinfo-memory then identifier uname-version"))},
      std::chrono::minutes(1)));
  EXPECT_FALSE(batch.Has("0.sysinfo-memory.errno"));
  EXPECT_EQ(batch.Number("1.uname-version.errno"), 0);
}

}  // namespace
}  // namespace sm
