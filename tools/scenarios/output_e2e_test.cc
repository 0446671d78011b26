// What a run prints: on a terminal, into a pipe, and when asked for ctest's own output.
#include <gmock/gmock.h>

#include "fixtures/testing/operator.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class RunOutputTest : public ::testing::Test {
 protected:
  Operator user_;
  const std::string cells_ = "^bubblewrap.surface.(clone3|bpf)$";
};

TEST_F(RunOutputTest, APipeGetsTheSummaryAndTheLogGetsCtestsLines) {
  const ExecResult run = user_.Execute({"run", "-R", cells_});
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.err, "");
  EXPECT_THAT(run.out, AllOf(StartsWith("PASSED (partial run)"), HasSubstr("surface.clone3: "),
                             Not(HasSubstr("Test #")), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(ReadFile(user_.results() / "ctest.log"),
              AllOf(ContainsRegex("Test +#[0-9]+: bubblewrap.surface.clone3"),
                    EndsWith(CommandProgram().string() + " report --portrait bubblewrap\n")));
}

TEST_F(RunOutputTest, VerbosePrintsCtestsOutputAndTheSummaryOnce) {
  ASSERT_EQ(user_.Execute({"run", "-R", cells_}).status, 0);
  const std::string output = user_.Execute({"run", "-V", "-R", cells_}).out;
  EXPECT_THAT(output, AllOf(HasSubstr("100% tests passed"), HasSubstr("Baselines: ")));
  EXPECT_EQ(output.find("Baselines: "), output.rfind("Baselines: "));
  EXPECT_FALSE(fs::exists(user_.results() / "ctest.log"));
}

TEST_F(RunOutputTest, ATerminalGetsABarThatTheSummaryReplaces) {
  user_.SetEnv("TERM", "xterm");
  user_.SetEnv("NO_COLOR", "1");
  user_.AddProduct("slow", "extends: bubblewrap\nwrapper: [sh, -c, 'sleep 0.2; exec \"$@\"', sh]");
  Launch launch = user_.Command({});
  launch.env["PROGRAM"] = CommandProgram();
  launch.argv = {"script",
                 "--quiet",
                 "--return",
                 "--command",
                 R"("$PROGRAM" run -R '^slow.(surface.clone3|leakage.uptime)$')",
                 "/dev/null"};
  const ExecResult run = RunProcess(launch, std::chrono::minutes(2));
  EXPECT_EQ(run.status, 1) << run.out;
  EXPECT_THAT(run.out, AllOf(HasSubstr("\r\x1b[K[##########          ] 1/2 slow."),
                             HasSubstr("\r\x1b[KFAILED (partial run)"),
                             HasSubstr("NOT YET REVIEWED"), Not(HasSubstr("Test #"))));
}

TEST_F(RunOutputTest, WhatStopsARunBeforeItsResultsIsPrinted) {
  const ExecResult rejected = user_.Execute({"run", "--repeat", "sometimes"});
  EXPECT_EQ(rejected.status, 2);
  EXPECT_THAT(rejected.err, HasSubstr("sometimes"));
  user_.SetEnv("SANDBOX_MATRIX_REQUIRE", "runcc");
  const ExecResult refused = user_.Execute({"run"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.out + refused.err, HasSubstr("runcc"));
}

}  // namespace
}  // namespace sm
