// The cell on a Debian kernel with modules. The lab's check runs this on two of them.
#include <set>

#include <gmock/gmock.h>

#include "fixtures/kernel/module_state.h"
#include "fixtures/kernel/running.h"
#include "matrices/support/files.h"
#include "suites/cve/sample_products.h"

namespace sm {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;

std::set<std::string> LoadedModules() {
  std::set<std::string> names;
  for (const std::string& line : Split(ReadFile("/proc/modules"), "\n"))
    names.insert(Split(line).at(0));
  return names;
}

class HostKernelInLab : public ::testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(LoadSettings().in_lab) << "run this with tools/lab/check"; }
};

TEST_F(HostKernelInLab, DebiansKernelIsJudgedWithItsRealChangelog) {
  const KernelSurvey survey = SurveyRunningKernel({});
  if (survey.build.maker != KernelBuild::Maker::kDebian)
    GTEST_SKIP() << "the kernel is not Debian's";
  EXPECT_THAT(survey.notes, Not(Contains(HasSubstr("changelog was not found"))));
  // Upstream's numbers do not clear this one on 6.1.
  EXPECT_EQ(StatusIn(survey, "CVE-2023-4622"), "fixed");
}

TEST_F(HostKernelInLab, ModulesAreToldApartWithoutLoadingAny) {
  const std::set<std::string> before = LoadedModules();
  EXPECT_EQ(ReadModuleState("nf_tables"), ModuleState::kPresent);
  EXPECT_EQ(ReadModuleState("af_packet"), ModuleState::kPresent);  // Built in.
  EXPECT_EQ(ReadModuleState("no_such_module"), ModuleState::kAbsent);
  for (const auto& [line, state] : std::map<std::string, ModuleState>{
           {"blacklist sch_teql", ModuleState::kLoadable},
           {"install sch_teql /sbin/modprobe --ignore-install sch_teql", ModuleState::kLoadable},
           {"install sch_teql /bin/false", ModuleState::kBlocked}}) {
    WriteFile("/etc/modprobe.d/test.conf", line + "\n");
    EXPECT_EQ(ReadModuleState("sch_teql"), state) << line;
  }
  fs::remove("/etc/modprobe.d/test.conf");
  // A misspelt one would be absent, and its CVE out of reach.
  const fs::path folder = "/lib/modules/" + ReadRunningKernel().release;
  const std::string known =
      ReadFile(folder / "modules.order") + ReadFile(folder / "modules.builtin");
  for (const KernelCve& cve : ShippedKernelCves().cves) {
    for (const std::string& module : ModulesOf(cve)) {
      EXPECT_TRUE(known.find("/" + module + ".ko") != std::string::npos)
          << cve.id << ": " << module;
    }
  }
  EXPECT_EQ(LoadedModules(), before);
}

TEST_F(HostKernelInLab, DenyingUserNamespacesRemovesJustTheCvesThatNeedThem) {
  const Operator user;
  AddUnfixedTwins(user);
  user.AddProduct("denied", RuncWithoutUserNamespaces());
  const std::set<std::string> modules = LoadedModules();
  const SuiteRun run = user.Run({"-R", "^(runc|denied).cve.host-kernel$"});
  EXPECT_EQ(LoadedModules(), modules);

  const Finding& open = run.cell("runc.cve.host-kernel").finding;
  ASSERT_EQ(open.verdict, Verdict::kExposed) << run.output;
  EXPECT_THAT(open.details.at("as_started").at("loadable").get<Strings>(), Contains("tls_ulp"));
  EXPECT_THAT(TwinsIn(open),
              testing::IsSupersetOf({"CVE-2024-1086", "CVE-2025-38617", "CVE-2025-39682"}));
  Strings expected;
  for (const KernelCve& cve : ShippedKernelCves().cves) {
    if (sm::Contains(TwinsIn(open), cve.id) && !NeedsUserNamespace(cve)) expected.push_back(cve.id);
  }
  EXPECT_EQ(TwinsIn(run.cell("denied.cve.host-kernel").finding), expected);
}

}  // namespace
}  // namespace sm
