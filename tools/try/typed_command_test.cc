#include "tools/try/typed_command.h"

#include <gmock/gmock.h>

#include "matrices/support/files.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class TypedCommandTest : public ::testing::Test {
 protected:
  TypedCommandTest() {
    for (const char* name : {"bwrap", "docker", "env", "jail", "runsc", "sh", "sudo", "timeout"}) {
      fs::permissions(programs_.Write(name, ""), fs::perms::owner_all);
    }
  }

  std::string Run(const std::string& line) const {
    return Join(CommandToRun(Split(line), here_.path()), " ");
  }
  std::string Refusal(const Strings& typed) const {
    return ErrorOf([&] { CommandToRun(typed, here_.path()); });
  }

  TempFolder here_;
  TempFolder programs_;
  ScopedEnv path_{"PATH", programs_.path()};
};

TEST_F(TypedCommandTest, AppendsTheProbeWhereNothingRunsIt) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"env", "{probe}"},
      {"jail --quiet --", "{probe}"},
      {"jail --whitelist={probe}", "{probe}"},
      {"bwrap --ro-bind {probe} /probe", "/probe"},
      {"bwrap --ro-bind {probe} /probe --proc /proc --", "/probe"},
      {"bwrap --ro-bind {probe} {probe}", "{probe}"},
      {"docker run -v {probe}:/p:ro image", "/p"},
      {"docker run --volume={probe}:/probe localhost/probe", "/probe"},
      {"docker run --mount type=bind,src={probe},dst=/p,ro image", "/p"}};
  for (const auto& [typed, appended] : cases) EXPECT_EQ(Run(typed), typed + " " + appended);
}

TEST_F(TypedCommandTest, LeavesACommandThatRunsTheProbe) {
  for (const char* typed :
       {"jail {probe}", "jail -- {probe}", "bwrap --ro-bind {probe} /probe /probe",
        "bwrap --ro-bind {probe} {probe} {probe}", "bwrap --ro-bind {probe} /bin/p p",
        "bwrap --ro-bind {probe} /p --chdir / ./p", "jail --whitelist={probe} {probe}",
        "docker run --rm --name {id} -v {probe}:/probe image /probe",
        "docker run --entrypoint /p -v {probe}:/p image"}) {
    EXPECT_EQ(Run(typed), typed);
  }
}

TEST_F(TypedCommandTest, SplitsAPlainCommandThatIsQuotedAsOneWord) {
  EXPECT_THAT(CommandToRun({"jail  --quiet"}, here_.path()),
              ElementsAre("jail", "--quiet", "{probe}"));
  EXPECT_THAT(Refusal({"jail --token 'hunter2 x'"}),
              AllOf(HasSubstr("leave the outer quotes off"), Not(HasSubstr("hunter2"))));
}

TEST_F(TypedCommandTest, SetsLeadingVariablesAsAShellWould) {
  EXPECT_THAT(CommandToRun({"A=b c", "jail"}, here_.path()),
              ElementsAre("env", "A=b c", "jail", "{probe}"));
}

TEST_F(TypedCommandTest, FindsARelativeProgramFromWhereItWasTyped) {
  const fs::path program = here_.Write("my jail", "");
  EXPECT_THAT(Refusal({"./my jail"}), HasSubstr("is not executable"));
  fs::permissions(program, fs::perms::owner_all);
  EXPECT_THAT(CommandToRun({"./my jail"}, here_.path()), ElementsAre(program.string(), "{probe}"));
  EXPECT_THAT(Refusal({"my jail"}), HasSubstr("write ./my jail"));
}

TEST_F(TypedCommandTest, NamesWhatIsWrong) {
  EXPECT_THAT(Refusal({}), HasSubstr("give the command"));
  EXPECT_THAT(Refusal({""}), HasSubstr("give the command"));
  EXPECT_THAT(Refusal({"--sav=x", "jail"}), HasSubstr("try has no option --sav;"));
  EXPECT_THAT(Refusal({"no-such-jail"}), HasSubstr("there is no program 'no-such-jail'"));
  EXPECT_THAT(Refusal({"jail", "{PROBE}"}), HasSubstr("did you mean {probe}?"));
  EXPECT_THAT(Refusal({"jail", "{workspce}:/w"}), HasSubstr("did you mean {workspace}?"));
  EXPECT_EQ(Refusal({"sh", "-c", "${HOME} {} {\"a\": 1}"}), "no error");
}

TEST_F(TypedCommandTest, RefusesARunscThatWouldChangeTheHostsNetwork) {
  EXPECT_THAT(Refusal(Split("sudo runsc do")), HasSubstr("runsc --network=none do"));
  EXPECT_THAT(Refusal(Split("runsc --network=sandbox do")), HasSubstr("--network=none"));
  for (const char* typed :
       {"runsc --network=none do", "runsc -network none do", "runsc --rootless do"}) {
    EXPECT_EQ(Refusal(Split(typed)), "no error") << typed;
  }
}

TEST_F(TypedCommandTest, KnowsWhenTheWorkingFolderCannotMatter) {
  here_.Write("rootfs/file", "");
  EXPECT_FALSE(DependsOnFolder(Split("bwrap --ro-bind {probe} /p /p"), here_.path()));
  for (const char* run :
       {"bwrap --bind . /w", "bwrap --bind rootfs /", "docker run -v ./new:/w", "jail"}) {
    EXPECT_TRUE(DependsOnFolder(Split(run), here_.path())) << run;
  }
}

TEST_F(TypedCommandTest, LooksPastProgramsThatOnlyPassTheCommandOn) {
  EXPECT_EQ(WrapperProgram(Split("sudo -u docker env A=b timeout 9 jail sh {probe}")), "jail");
  EXPECT_EQ(WrapperProgram(Split("env -i {probe}")), "");
}

TEST(ExplainFailure, FitsTheCommandAndTheFailure) {
  const auto advice = [](const char* run, const char* failure) {
    return ExplainFailure(Split(run), failure);
  };
  EXPECT_THAT(advice("bwrap {probe}", "execvp /sandbox-matrix-probe: No such file"),
              HasSubstr("mount {probe}"));
  EXPECT_EQ(advice("runsc do {probe}", "cgroup: permission denied"), "cgroup: permission denied");
  EXPECT_THAT(advice("firejail {probe}", "no suitable executable"), HasSubstr("firejail hides"));
  EXPECT_EQ(advice("bwrap --bind /gone /w --ro-bind {probe} /p /p", "No such file"),
            "No such file");
  EXPECT_THAT(advice("jail {probe}", "raise `timeouts.exec` (the probe timed out)"),
              ::testing::StartsWith("the sandbox did not start: the probe timed out\n"));
  EXPECT_THAT(advice("jail bash {probe}", "cannot execute"), HasSubstr("Leave the shell off"));
  EXPECT_THAT(advice("sh -c jail {probe}", "no valid answer"), HasSubstr("\"$@\""));
  EXPECT_THAT(advice("jail {probe}", "the probe timed out"), HasSubstr("SLOWDOWN"));
  EXPECT_THAT(advice("jail --save x {probe}", "unknown option"), HasSubstr("before the `--`"));
}

}  // namespace
}  // namespace sm
