// The interface that operators rely on: selection, the gate's variables and the commands.
#include <gmock/gmock.h>

#include "fixtures/testing/operator.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

using ::testing::HasSubstr;

const std::string kMissingEngine = "extends: bubblewrap\nrun: [no-such-engine]\ninstall: buy one";

TEST(CtestTest, ASandboxBootsOnceAndOnlyIfSelected) {
  const Operator user;
  for (const std::string id : {"chosen", "other"}) {
    user.AddProduct(id, fmt::format("driver: command\nclass: container\nengine: none\n"
                                    "create: [sh, -c, 'echo create >> {0}']\n"
                                    "upload: [cp, '{{probe}}', '{0}-{{id}}']\n"
                                    "run: ['{0}-{{id}}']\n"
                                    "destroy: [sh, -c, 'rm {0}-{{id}} && echo destroy >> {0}']\n",
                                    (user.folder() / id).string()));
  }
  const SuiteRun run = user.Run({"-j4", "--schedule-random", "--repeat", "until-pass:2", "-L",
                                 "product:chosen", "-L", "axis:leakage"});
  EXPECT_EQ(run.verdict("chosen.leakage.uptime"), "leak");
  EXPECT_EQ(ReadFile(user.folder() / "chosen"), "create\ndestroy\n");
  EXPECT_FALSE(fs::exists(user.folder() / "other"));
  EXPECT_TRUE(fs::exists(user.results() / "matrix.md"));
  EXPECT_TRUE(fs::exists(user.results() / "matrix.html"));
}

TEST(CtestTest, ARunThatMeasuresNothingFails) {
  const Operator user;
  user.AddProduct("gone", kMissingEngine);
  const SuiteRun mistyped = user.Run({"-L", "product:gvizor"});
  EXPECT_EQ(mistyped.status, 2);
  EXPECT_THAT(mistyped.output, HasSubstr("no cell was selected"));
  const SuiteRun skipped = user.Run({"-R", "^gone.surface.bpf"});
  EXPECT_EQ(skipped.status, 2);
  EXPECT_EQ(skipped.cell("gone.surface.bpf").finding.reason,
            "no-such-engine is not installed; buy one");
}

TEST(CtestTest, AMissingEngineIsASkipUnlessRequiredOrInTheBaseline) {
  Operator user;
  const Strings selection = {"-R",
                             "^(gone|bubblewrap).surface.dev_fuse|^bubblewrap.surface.clone3|^gone."
                             "leakage.machine-id|^gone.surface.host_pid"};
  user.AddProduct("gone", kMissingEngine);
  EXPECT_EQ(user.Run(selection).status, 0);
  user.SetEnv("SANDBOX_MATRIX_REQUIRE", "bubblewrap, gone");
  EXPECT_EQ(user.Run(selection).status, 1);
  EXPECT_EQ(user.Execute({"doctor", "gone"}).status, 2);
  user.SetEnv("SANDBOX_MATRIX_REQUIRE", std::nullopt);
  EXPECT_THAT(user.Execute({"doctor", "gone"}).out, HasSubstr("buy one"));

  user.AddProduct("gone", "extends: bubblewrap");
  ASSERT_EQ(user.Run(selection).status, 0);
  ASSERT_TRUE(user.Execute({"accept"}).ok());
  user.AddProduct("gone", kMissingEngine);
  EXPECT_EQ(user.Run(selection).cell("gone.surface.host_pid_namespace").gate.change,
            Change::kLostCoverage);
}

TEST(CtestTest, AnOperatorAddsAProductReviewsItAndAcceptsIt) {
  Operator user;
  const Strings selection = {"-R", "^mine.*(clone3|uptime|host_pid_namespace)$"};
  user.AddProduct("mine", "extends: bubblewrap");
  EXPECT_EQ(user.Run(selection).failed().size(), 2);
  ASSERT_TRUE(user.Execute({"accept", "mine.surface.clone3", "--reason", "needed"}).ok());
  const SuiteRun rerun = user.Run({"--rerun-failed"});
  EXPECT_EQ(rerun.results.cells.size(), 2);
  EXPECT_EQ(rerun.failed(), Strings{"mine.leakage.uptime"});
  EXPECT_EQ(rerun.cell("mine.surface.clone3").gate.acceptance_reason, "needed");
  EXPECT_THAT(user.Execute({"accept", "mine.leakage.uptme"}).err,
              HasSubstr("'mine.leakage.uptime'?"));
  ASSERT_TRUE(user.Execute({"accept"}).ok());
  EXPECT_EQ(user.Run(selection).status, 0);
  user.SetEnv("SANDBOX_MATRIX_POLICY", "strict");
  EXPECT_EQ(user.Run(selection).failed().size(), 2);

  user.AddProduct("added", "extends: bubblewrap");
  const SuiteRun renumbered = user.Run({"--rerun-failed"});
  EXPECT_EQ(renumbered.status, 2);
  EXPECT_THAT(renumbered.output, HasSubstr("list of cells is not that of the last run"));
}

TEST(CtestTest, RepeatingDoesNotForgiveAFailure) {
  const Operator user;
  user.AddProduct("flaky", fmt::format("driver: command\nclass: container\nengine: none\n"
                                       "run: [sh, -c, 'test $1 = primitive && mkdir {} && exit 1; "
                                       "exec $0 $@', '{{probe}}']",
                                       (user.folder() / "once").string()));
  user.WriteConfig("baselines/flaky.yaml",
                   "schema: 1\ncells: {surface.clone3: {verdict: reachable}}");
  const SuiteRun run = user.Run({"--repeat", "until-pass:2", "-R", "^flaky.surface.clone3"});
  EXPECT_THAT(run.output, HasSubstr("100% tests passed"));
  EXPECT_EQ(run.status, 2);
  EXPECT_EQ(run.verdict("flaky.surface.clone3"), "error");
}

TEST(CtestTest, AWrongFileFailsAnyRunAndItsProductStaysListed) {
  const Operator user;
  user.AddProduct("wrong", "extends: runc\nclass: contaner");
  EXPECT_THAT(user.Execute({"run", "-N", "-L", "product:wrong"}).out,
              HasSubstr("wrong.surface.bpf"));
  EXPECT_FALSE(fs::exists(user.results() / "results.json"));
  EXPECT_EQ(user.Execute({"list"}).status, 2);
  const SuiteRun other = user.Run({"-R", "^bubblewrap.surface.clone3"});
  EXPECT_EQ(other.status, 2);
  EXPECT_THAT(Join(other.results.info.problems), HasSubstr("wrong.yaml:2: class: 'contaner'"));
  EXPECT_EQ(user.Run({"-R", "^wrong.surface.bpf"}).verdict("wrong.surface.bpf"), "error");
}

TEST(CtestTest, AWrongVariableFailsTheRunAndRetiresTheLastResults) {
  Operator user;
  ASSERT_EQ(user.Run({"-R", "^bubblewrap.surface.clone3"}).status, 0);
  user.SetEnv("SANDBOX_MATRIX_CONFIG", "/no/such/folder");
  const SuiteRun run = user.Run({"-R", "^bubblewrap.surface.clone3"});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.output, HasSubstr("/no/such/folder is not a folder"));
  EXPECT_FALSE(fs::exists(user.results() / "results.json"));
  EXPECT_TRUE(fs::exists(user.results() / "results.previous.json"));
}

TEST(CtestTest, NothingButCtestOwnsARun) {
  const Operator user;
  EXPECT_THAT(user.Execute({"ctest-begin"}).err, HasSubstr("only ctest begins a run"));
  EXPECT_FALSE(fs::exists(user.state()));
}

TEST(CtestTest, PlainCtestTakesRelativePathsFromWhereItWasTyped) {
  Operator user;
  user.AddProduct("mine", "extends: bubblewrap");
  user.SetEnv("SANDBOX_MATRIX_CONFIG", "config");
  user.SetEnv("SANDBOX_MATRIX_RESULTS", "results");
  Launch launch = user.Command({});
  launch.folder = user.folder();
  launch.argv = {"sh", "-c", "ctest --test-dir \"$0\" -R ^mine.surface.host_pid", SuiteFolder()};
  const ExecResult result = RunProcess(launch, std::chrono::minutes(1));
  ASSERT_TRUE(result.ok()) << result.out << result.err;
  EXPECT_EQ(LoadResults(user.results()).cells.size(), 1);
}

TEST(CtestTest, TheCellsProgramRunsByItselfAndNeverPassesForNothing) {
  const Operator user;
  const auto status_of = [&](const Strings& arguments) {
    Launch launch = user.Command(arguments);
    launch.argv[0] = CellsProgram();
    return RunProcess(launch, std::chrono::minutes(1)).status;
  };
  EXPECT_EQ(status_of({"runc.surface.clone3"}), 0);
  EXPECT_EQ(status_of({"privileged-docker.surface.clone3"}), 77);
  EXPECT_EQ(status_of({"runc.surface.clone3", "--gtest_filter=none"}), 2);
  EXPECT_EQ(status_of({"runc.surface.clone3", "--gtest_list_tests"}), 2);
  EXPECT_EQ(ListFolder(user.state()).size(), 0);
}

}  // namespace
}  // namespace sm
