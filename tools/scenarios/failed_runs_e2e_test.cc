// However a run is asked for and however it ends, it reads as passed only if it was.
#include <gmock/gmock.h>

#include "fixtures/testing/operator.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class RunEndTest : public ::testing::Test {
 protected:
  RunEndTest() { user_.SetEnv("SANDBOX_MATRIX_CACHE", user_.folder() / "cache"); }

  // `words` are the script's $0, $1 and so on.
  ExecResult Shell(const std::string& script, const Strings& words = {},
                   const Strings& before = {}) const {
    Launch launch = user_.Command({});
    launch.folder = user_.folder();
    launch.argv = Concatenate(Concatenate(before, {"sh", "-c", script}), words);
    return RunProcess(launch, std::chrono::minutes(2));
  }

  void RunGreen() const { ASSERT_EQ(user_.Run(green_).status, 0); }

  void ExpectEveryCommandSays(const std::string& cause) const {
    const std::string results = user_.results();
    for (const Strings& command :
         std::vector<Strings>{{"report"},
                              {"report", results + "/results.json", "--exit-zero"},
                              {"diff", results, results},
                              {"accept"}}) {
      const ExecResult result = user_.Execute(command);
      EXPECT_EQ(result.status, 2) << command[0];
      EXPECT_THAT(result.err,
                  ::testing::AllOf(HasSubstr("failed before it had results"), HasSubstr(cause)));
    }
  }

  Strings Selected(const Strings& arguments) const {
    Strings names;
    for (const Cell& cell : user_.Run(arguments).results.cells) names.push_back(cell.name());
    return names;
  }

  Operator user_;
  const Strings green_ = {"-R", "^bubblewrap.surface.clone3"};
};

TEST_F(RunEndTest, ACellThatGoogleTestLeavesOutIsAnError) {
  user_.SetEnv("GTEST_FILTER", "-*meminfo*");
  const SuiteRun run = user_.Run({"-R", "^bubblewrap.leakage.(meminfo-total|uptime)"});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.cell("bubblewrap.leakage.meminfo-total").finding.reason,
              HasSubstr("unset GTEST_FILTER"));
  EXPECT_EQ(user_.Execute({"report"}).status, 2);
  EXPECT_THAT(ReadFile(user_.results() / "matrix.md"), Not(HasSubstr("PASSED")));
}

TEST_F(RunEndTest, ACellThatPassesAndThenDiesIsAnError) {
  user_.SetEnv("GTEST_OUTPUT", "xml:/proc/no/such/file");
  EXPECT_EQ(user_.Run(green_).verdict("bubblewrap.surface.clone3"), "error");
}

TEST_F(RunEndTest, CellsThatCtestNeverStartsAreErrors) {
  user_.AddProduct("mine", "extends: bubblewrap");
  fs::create_directory(user_.folder() / "build");
  WriteFile(user_.folder() / "build/CTestTestfile.cmake",
            "include([[" + (SuiteFolder() / "sandbox-matrix-discover.cmake").string() + "]])");
  fs::copy(SuiteFolder() / "CTestCustom.cmake", user_.folder() / "build");
  for (const std::string selection :
       {"-L product:mine -R 'clone3|uptime'",
        "-L product:mine -R 'clone3|uptime|meminfo-total' -I 1,3,2"}) {
    EXPECT_FALSE(Shell("ctest --test-dir build --stop-on-failure " + selection).ok());
    const RunResults run = LoadResults(user_.results());
    ASSERT_EQ(run.cells.size(), 2);
    EXPECT_EQ(run.cells[0].finding.verdict, Verdict::kReachable);
    EXPECT_THAT(run.cells[1].finding.reason, HasSubstr("selected and left no record"));
  }
}

TEST_F(RunEndTest, CellsAreKnownByNameSinceExcludingSomeRenumbersTheRest) {
  user_.AddProduct("mine", "extends: bubblewrap");
  EXPECT_EQ(Selected({"mine", "-L", "axis:leakage", "-E", "surface|leakage.[^u]|uname"}),
            Strings{"mine.leakage.uptime"});
  EXPECT_THAT(user_.Run({"--rerun-failed"}).output, HasSubstr("in place of mine.leakage.uptime"));
}

TEST_F(RunEndTest, AnEarlyFailureOutdatesTheRunBefore) {
  RunGreen();
  EXPECT_EQ(user_.Run({"--repeat", "sometimes"}).status, 2);
  ExpectEveryCommandSays("before it began a run");
  RunGreen();
  EXPECT_EQ(user_.Execute({"report"}).status, 0);
  EXPECT_EQ(Shell("ctest --test-dir \"$0\" -N -R none && SANDBOX_MATRIX_POLCY=strict "
                  "\"$0/sandbox-matrix\" run",
                  {SuiteFolder()})
                .status,
            2);
  ExpectEveryCommandSays("did you mean SANDBOX_MATRIX_POLICY?");
  EXPECT_EQ(ExitStatus(LoadResults(user_.results() / "results.previous.json")), 0);
  RunGreen();
  EXPECT_EQ(Shell("PATH=/nowhere \"$0\" run", {CommandProgram()}).status, 2);
  ExpectEveryCommandSays("ctest is not installed");
}

TEST_F(RunEndTest, AFailureIsRecordedThoughTheResultsAreReadOnly) {
  RunGreen();
  const ExecResult run = Shell("mount --bind -o ro results results && \"$0\" run",
                               {CommandProgram()}, {"unshare", "--mount"});
  EXPECT_EQ(run.status, 2) << run.err;
  ExpectEveryCommandSays("Read-only file system");
  RunGreen();
  EXPECT_EQ(user_.Execute({"report"}).status, 0);
}

TEST_F(RunEndTest, AFullDiskLeavesNoEarlierRunInPlace) {
  const ExecResult run = Shell(
      "mkdir results && mount -t tmpfs -o size=4m none results && \"$0\" run \"$@\" >/dev/null || "
      "exit 9\n"
      "cat /dev/zero >results/ballast; \"$0\" run \"$@\" >/dev/null && exit 9\n"
      "\"$0\" report",
      Concatenate({CommandProgram()}, green_), {"unshare", "--mount"});
  EXPECT_EQ(run.status, 2) << run.err;
  EXPECT_THAT(run.out, Not(HasSubstr("PASSED")));
}

TEST_F(RunEndTest, AFailedBuildOutdatesTheRunBefore) {
  RunGreen();
  WriteFile(user_.folder() / "tools/measure", ReadFile(SourceFolder() / "tools/measure"));
  EXPECT_FALSE(Shell("bash tools/measure -N").ok());
  EXPECT_EQ(user_.Execute({"report"}).status, 0);
  EXPECT_FALSE(Shell("bash tools/measure").ok());
  ExpectEveryCommandSays("could not install or build");
}

TEST_F(RunEndTest, AReportThatCannotBeWrittenFailsTheRun) {
  EXPECT_EQ(user_.Run(Concatenate(green_, {"--output-junit", "/proc/no/such.xml"})).status, 2);
  ExpectEveryCommandSays("--output-junit: cannot write");
  user_.WriteConfig("qualification.yaml", "questions: 7");
  const SuiteRun run = user_.Run(green_);
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(Join(run.results.info.problems), HasSubstr("qualification.yaml:1"));
}

TEST_F(RunEndTest, AWordSelectsAProduct) {
  user_.AddProduct("runc2", "extends: runc");
  const std::string cell = "\\.cve\\.history$";
  EXPECT_EQ(Selected({"runc", "-R", cell}), Strings{"runc.cve.history"});
  EXPECT_EQ(Selected({"-j", "2", "gvisor", "-E", "e2b", "--timeout", "99", "runc", "-L", "axis:cve",
                      "-R", cell}),
            (Strings{"gvisor.cve.history", "runc.cve.history"}));
  EXPECT_THAT(user_.Run({"runc", "-L", "product:gvisor"}).output,
              HasSubstr("no cell was selected"));
  EXPECT_THAT(user_.Run({"gvizor"}).output, HasSubstr("did you mean 'gvisor'?"));
  EXPECT_THAT(user_.Run({"runc", "--rerun-failed"}).output, HasSubstr("takes no product"));
  EXPECT_THAT(user_.Execute({"ctest-run", "--", "-N", "gvisor"}).out,
              ::testing::AllOf(HasSubstr("gvisor."), Not(HasSubstr("runc."))));
  EXPECT_THAT(Shell("ctest --test-dir \"$0\" -N gvisor", {SuiteFolder()}).err,
              HasSubstr("write -L product:gvisor"));
}

TEST_F(RunEndTest, EveryCommandRefusesAFileThatWouldBeIgnored) {
  RunGreen();
  user_.WriteConfig("baselines/bublewrap/a.yaml", "schema: 1\ncells: {}");
  EXPECT_THAT(user_.Execute({"accept"}).err, HasSubstr("did you mean 'bubblewrap'?"));
  user_.WriteConfig("baselins/\n::error::x.yaml", "schema: 1\ncells: {}");
  for (const Strings& command : std::vector<Strings>{
           {"accept"}, {"report"}, {"list"}, {"doctor"}, {"evidence", "check"}, {"run"}}) {
    const ExecResult result = user_.Execute(command);
    EXPECT_EQ(result.status, 2) << command[0];
    EXPECT_THAT(result.err, ::testing::AllOf(HasSubstr("did you mean 'baselines'?"),
                                             Not(HasSubstr("\n::error"))));
  }
}

TEST_F(RunEndTest, TheSuiteRunsFromAFolderWithAnyName) {
  const fs::path odd = user_.folder() / "a;b \"c\" 'd' ${e} ]==] [f";
  fs::create_directory(odd);
  for (const fs::path& file : ListFolder(SuiteFolder())) {
    if (file.filename().string().starts_with("sandbox-matrix")) fs::copy(file, odd);
  }
  fs::create_symlink(DataFolder(), odd / "data");
  const ExecResult run = Shell("SANDBOX_MATRIX_RESULTS=$0/results \"$0/sandbox-matrix\" run \"$@\"",
                               Concatenate({odd}, green_));
  ASSERT_TRUE(run.ok()) << run.out << run.err;
  EXPECT_EQ(LoadResults(odd / "results").cells.size(), 1);
}

TEST_F(RunEndTest, TooLittleMemoryIsAnErrorAndNoCrash) {
  if (!Shell("ulimit -v 200000; \"$0\" --version", {CommandProgram()}).ok()) {
    GTEST_SKIP() << "this build does not start under a limit on its address space";
  }
  std::string text = "[{}";
  for (int i = 0; i < 3'000'000; ++i) text += ",{}";
  WriteFile(user_.folder() / "big.json", text + "]");
  const ExecResult report =
      Shell("ulimit -v 200000; exec \"$0\" report big.json", {CommandProgram()});
  EXPECT_EQ(Describe(report).substr(0, 51), "exited with status 2: sandbox-matrix: out of memory");
}

}  // namespace
}  // namespace sm
