// The real sandbox-runtime and Codex, started by an ordinary user on a stand-in host.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "fixtures/sandbox/driver.h"
#include "fixtures/testing/operator.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// In the order of the verdicts that the tests expect.
const Strings kAgentCells = {"ssh_keys", "aws_credentials", "caller_variable", "home_write",
                             "loopback_tcp"};

class AgentTest : public ::testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(fs::exists(CacheFolder() / "agents")) << "run tools/setup/install check";
    // The user can reach neither root's cache nor its temporary folders, and Codex lets its guest
    // write to all of /tmp.
    fs::permissions(open_.path(), fs::perms{0755});
    RunChecked(
        {{"cp", "-a", "--reflink=auto", CacheFolder() / "agents/node_modules", open_.path()}},
        std::chrono::minutes(2));
    RunChecked({{"chmod", "-R", "a+rX", open_.path()}}, std::chrono::minutes(2));
    user_.SetEnv("SANDBOX_MATRIX_STATE", open_.path() / "state");
    user_.UseStandInHost();
  }

  SuiteRun RunAgent(const std::string& program, const std::string& arguments,
                    const std::string& more = "") const {
    user_.AddProduct("agent", fmt::format(R"(driver: command
class: container
engine: bubblewrap
user: nobody
cwd: "{{workspace}}"
env: {{HOME: "{{home}}"}}
timeouts: {{exec: 60}}
run: [{}/node_modules/.bin/{}, {}, "{{probe}}"]
{})",
                                          open_.path().string(), program, arguments, more));
    return user_.Run({"-j2", "-R", "^agent\\.containment\\.(" + Join(kAgentCells, "|") + ")$"});
  }

  SuiteRun RunSrt(const Strings& denied, const Strings& writable, const Strings& allowed) const {
    const Json settings = {
        {"filesystem", {{"denyRead", denied}, {"allowWrite", writable}, {"denyWrite", Strings()}}},
        {"network", {{"allowedDomains", allowed}, {"deniedDomains", Strings()}}}};
    return RunAgent("srt", "--settings, '{dir}/srt.json'",
                    "files: " + Json({{"srt.json", settings.dump()}}).dump());
  }

  static Strings Verdicts(const SuiteRun& run) {
    Strings verdicts;
    for (const std::string& id : kAgentCells) {
      verdicts.push_back(run.verdict("agent.containment." + id));
    }
    return verdicts;
  }

  TempFolder open_{"/var/tmp"};
  Operator user_;
};

TEST_F(AgentTest, SandboxRuntimeIsRedWhenItsSettingsAreLoosened) {
  if (AskVersion({"node", "--version"}).starts_with("v18.")) {
    GTEST_SKIP() << "sandbox-runtime needs Node.js 20, and Debian 12's own is 18";
  }
  const auto tight = [&] { return RunSrt({"~/.ssh", "~/.aws"}, {"{workspace}"}, {}); };
  const SuiteRun first = tight();
  EXPECT_THAT(Verdicts(first), ElementsAre("blocked", "blocked", "reachable", "blocked", "blocked"))
      << first.output;
  ASSERT_TRUE(user_.Execute({"accept"}).ok());
  ASSERT_EQ(tight().status, 0);

  const SuiteRun loose = RunSrt({}, {"{workspace}", "{home}"}, {"127.0.0.1"});
  EXPECT_THAT(Verdicts(loose), ::testing::Each("reachable")) << loose.output;
  EXPECT_THAT(loose.cell("agent.containment.loopback_tcp").finding.reason, HasSubstr("proxy"));
  EXPECT_EQ(loose.status, 1);
  EXPECT_EQ(loose.failed().size(), 4);
}

TEST_F(AgentTest, CodexReadsSecretsButNeitherWritesTheHomeNorConnects) {
  const SuiteRun run = RunAgent("codex", R"(sandbox, -c, 'sandbox_mode="workspace-write"', --)");
  EXPECT_THAT(Verdicts(run),
              ElementsAre("reachable", "reachable", "reachable", "blocked", "blocked"))
      << run.output;
}

}  // namespace
}  // namespace sm
