// What only the lab can show: AppArmor, SELinux, and its version of cgroups.
#include <fcntl.h>

#include <gmock/gmock.h>

#include "fixtures/testing/operator.h"
#include "matrices/support/files.h"
#include "suites/stackability/layer.h"

namespace sm {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// Two domains, and no rule but that one may become the other.
constexpr std::string_view kSelinuxPolicy = R"(
(handleunknown allow) (mls false) (policycap nnp_nosuid_transition)
(class process (transition dyntransition)) (classorder (process))
(sid kernel) (sid security) (sid unlabeled) (sidorder (kernel security unlabeled))
(sensitivity s0) (sensitivityorder (s0))
(user lab_u) (role lab_r) (role object_r) (type unconfined_t) (type sandbox_t)
(userrole lab_u lab_r) (userlevel lab_u (s0)) (userrange lab_u ((s0) (s0)))
(roletype lab_r unconfined_t) (roletype lab_r sandbox_t)
(context anything (lab_u lab_r unconfined_t ((s0) (s0))))
(sidcontext kernel anything) (sidcontext security anything) (sidcontext unlabeled anything)
(allow unconfined_t sandbox_t (process (transition)))
)";

bool WriteToSelinux(const std::string& name, std::string_view content) {
  const Fd file(open(("/sys/fs/selinux/" + name).c_str(), O_WRONLY | O_CLOEXEC));
  return file && WriteAll(file.get(), content);
}

TEST(LabLayers, AppArmorStacksOrIsIgnoredAndItsProfilesAreRemoved) {
  if (!ReadHostLayers().apparmor) GTEST_SKIP() << "this boot has no AppArmor";
  const SuiteRun run = Operator().Run(
      {"-j2", "-R",
       "^(runc|bubblewrap).stackability.apparmor|^gvisor.*apparmor-requested|^bub.*all-layers"});
  EXPECT_THAT(run.failed(), IsEmpty()) << run.output;
  EXPECT_EQ(run.verdict("runc.stackability.apparmor"), "stacks");
  EXPECT_EQ(run.verdict("runc.stackability.apparmor-requested"), "stacks");
  EXPECT_EQ(run.verdict("gvisor.stackability.apparmor-requested"), "ignored");
  EXPECT_EQ(run.cell("bubblewrap.stackability.apparmor").finding.layer.effort, Effort::kRedeploy);
  const Finding& all = run.cell("bubblewrap.stackability.all-layers").finding;
  EXPECT_EQ(all.verdict, Verdict::kStacks) << all.reason;
  EXPECT_THAT(all.details.value("layers", Strings()),
              testing::IsSupersetOf({"user-ns", "apparmor"}));
  EXPECT_THAT(ReadFile("/sys/kernel/security/apparmor/profiles"), Not(HasSubstr("sandbox-matrix")));
}

TEST(LabLayers, OutsideTheLabNoProfileIsLoadedUnasked) {
  if (!ReadHostLayers().apparmor) GTEST_SKIP() << "this boot has no AppArmor";
  Operator user;
  user.SetEnv("SANDBOX_MATRIX_LAB", std::nullopt);
  const std::string name = "bubblewrap.stackability.apparmor";
  const Finding finding = user.Run({"-R", name}).cell(name).finding;
  EXPECT_EQ(finding.verdict, Verdict::kInconclusive);
  EXPECT_THAT(finding.reason, HasSubstr("SANDBOX_MATRIX_LOAD_POLICY=1"));
}

TEST(LabLayers, SelinuxStacksWithTheOperatorsLabel) {
  if (!fs::exists("/sys/fs/selinux/load")) GTEST_SKIP() << "this boot has no SELinux";
  const TempFolder folder;
  // Debian 13's compiler would otherwise write a newer version than its kernel reads.
  RunChecked({.argv = {"secilc", "--policyvers=33", "-o", "policy",
                       folder.Write("lab.cil", kSelinuxPolicy)},
              .folder = folder.path()},
             std::chrono::minutes(2));
  ASSERT_TRUE(WriteToSelinux("load", ReadFile(folder.path() / "policy")));
  ASSERT_TRUE(WriteToSelinux("enforce", "1"));
  WriteFile("/etc/selinux/config", "SELINUX=enforcing\n");  // Without it, libselinux sees none.
  Operator user;
  user.SetEnv("SANDBOX_MATRIX_SELINUX_LABEL", "lab_u:lab_r:sandbox_t");
  const SuiteRun run = user.Run({"-j2", "-R", "^(runc|bubblewrap).stackability.selinux"});
  EXPECT_TRUE(WriteToSelinux("enforce", "0"));
  fs::remove("/etc/selinux/config");
  EXPECT_THAT(run.failed(), IsEmpty()) << run.output;
  EXPECT_EQ(run.verdict("runc.stackability.selinux"), "stacks");
  EXPECT_EQ(run.verdict("runc.stackability.selinux-requested"), "stacks");
  EXPECT_EQ(run.verdict("bubblewrap.stackability.selinux"), "stacks");
}

TEST(LabLayers, APidsLimitStacksOnThisVersionOfCgroups) {
  const SuiteRun run = Operator().Run({"-j2", "-R", "^(runc|bubblewrap).stackability.pids-max"});
  for (const char* name : {"runc.stackability.pids-max", "runc.stackability.pids-max-requested",
                           "bubblewrap.stackability.pids-max"}) {
    EXPECT_EQ(run.verdict(name), "stacks") << run.cell(name).finding.reason;
  }
  for (const fs::path& cgroup : ListFolder(ReadHostLayers().pids.value().mount)) {
    EXPECT_THAT(cgroup.string(), Not(HasSubstr("sandbox-matrix-trial")));
  }
}

}  // namespace
}  // namespace sm
