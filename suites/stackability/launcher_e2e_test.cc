#include <gmock/gmock.h>

#include "fixtures/sandbox/driver.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using testing::HasSubstr;

ExecResult Launched(const Strings& arguments) {
  return RunProcess({Concatenate({SuiteFolder() / "sandbox-matrix-launcher"}, arguments)},
                    std::chrono::minutes(1));
}

TEST(Launcher, AppliesOnlyTheLayersAskedFor) {
  if (geteuid() != 0) GTEST_SKIP() << "without root, layers bring no-new-privs with them";
  const auto status = [](const Strings& options) {
    return Launched(Concatenate(options, {"--", "cat", "/proc/self/status"})).out;
  };
  EXPECT_THAT(status({"--no-new-privs"}), HasSubstr("NoNewPrivs:\t1\nSeccomp:\t0"));
  EXPECT_THAT(status({"--seccomp", DataFolder() / "policies/seccomp.json"}),
              HasSubstr("NoNewPrivs:\t0\nSeccomp:\t2"));
  EXPECT_THAT(status({"--drop-capabilities", "--keep", "kill"}),
              HasSubstr("CapEff:\t0000000000000020\nCapBnd:\t0000000000000020"));
}

TEST(Launcher, AUserNamespaceReachesOnlyWhatIsLent) {
  if (geteuid() != 0) GTEST_SKIP() << "only root becomes somebody else";
  const TempFolder closed;
  fs::permissions(closed.path(), fs::perms::owner_all);
  const fs::path lent = closed.Write("lent/file", "yes");
  const fs::path kept = closed.Write("kept/file", "no");
  const Strings cat = {"--user-ns", "1879048192", "--lend", lent.parent_path(), "--", "cat"};
  EXPECT_EQ(Launched(Concatenate(cat, {lent})).out, "yes");
  EXPECT_EQ(Launched(Concatenate(cat, {kept})).status, 1);
  EXPECT_EQ(ReadFile(kept), "no");
}

TEST(Launcher, RunsNothingWhenALayerCannotBeApplied) {
  const TempFolder folder;
  const std::string with_condition = folder.Write(
      "policy.json",
      R"({"defaultAction": "SCMP_ACT_ERRNO", "syscalls": [{"action": "SCMP_ACT_ALLOW", "names": ["read"], "includes": {}}]})");
  const std::vector<std::pair<Strings, std::string>> cases = {
      {{"--seccomp", with_condition}, "'includes' is not supported"},
      {{"--cgroup", folder.path() / "new"}, "is not a cgroup"},
      {{"--hold-cgroup", folder.path() / "new"}, "is not a cgroup"},
      {{"--pids-max", "5"}, "--pids-max needs --cgroup"},
      {{"--user-ns", "0"}, "needs a number above 0"},
      {{"--drop-capabilities", "--keep", "flying"}, "unknown capability 'flying'"},
      {{"--sec-comp"}, "see --help"}};
  for (const auto& [options, message] : cases) {
    const ExecResult result = Launched(Concatenate(options, {"--", "echo", "ran"}));
    EXPECT_EQ(result.status, 125) << options[0];
    EXPECT_EQ(result.out, "");
    EXPECT_THAT(result.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace sm
