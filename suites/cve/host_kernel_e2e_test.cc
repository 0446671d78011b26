// The cell on real sandboxes. Its evidence is made up, so that no result rests on this host's
// kernel.
#include <unistd.h>

#include <gmock/gmock.h>

#include "matrices/support/files.h"
#include "suites/cve/sample_products.h"

namespace sm {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// It needs CAP_NET_ADMIN, and an entry point that counts as open on every kernel.
constexpr const char* kNeedsNetAdmin = "CVE-2026-23274";

class HostKernelCellTest : public ::testing::Test {
 protected:
  void SetUp() override {
    if (geteuid() != 0) GTEST_SKIP() << "the engines need root";
    fs::permissions(user_.folder(), fs::perms{0755});
    AddUnfixedTwins(user_);
  }

  SuiteRun Run(const std::string& products) const {
    return user_.Run({"-j2", "-R", "^(" + products + ").cve.host-kernel$"});
  }

  static const Finding& Found(const SuiteRun& run, const std::string& product) {
    return run.cell(product + ".cve.host-kernel").finding;
  }

  Operator user_;
};

TEST_F(HostKernelCellTest, EachWayToNetAdminIsSeen) {
  const std::string bwrap =
      "driver: command\nclass: container\nengine: bubblewrap\nrun: [bwrap, --unshare-user, "
      "--disable-userns, "
      "--unshare-pid, --proc, /proc, --dev, /dev, --tmpfs, /tmp, --ro-bind, '{probe}', /probe, "
      "--cap-drop, ALL, ";
  user_.AddProduct("denied", RuncWithoutUserNamespaces());
  user_.AddProduct("by-clone", RuncRefusing(RuleAgainstNewUsers("unshare")));
  user_.AddProduct("no-netlink",
                   RuncRefusing("{names: [socket, socketcall], action: SCMP_ACT_KILL_PROCESS}"));
  user_.AddProduct("granted",
                   "extends: denied\nspec: {process: {capabilities: {bounding: &c [CAP_NET_ADMIN], "
                   "effective: *c, permitted: *c}}}");
  // The capability is of a user namespace that does not own the network.
  user_.AddProduct("foreign", bwrap + "--cap-add, CAP_NET_ADMIN, /probe]");
  user_.UseStandInHost();
  const SuiteRun run = Run("runc|denied|by-clone|no-netlink|granted|foreign");
  for (const auto& [product, holds] :
       std::map<std::string, std::string>{{"runc", "in a user namespace"},
                                          {"by-clone", "in a user namespace"},
                                          {"no-netlink", "in a user namespace"},
                                          {"granted", "as started"},
                                          {"denied", "no"},
                                          {"foreign", "no"}}) {
    const Finding& finding = Found(run, product);
    ASSERT_EQ(finding.verdict, Verdict::kExposed) << product << ": " << finding.reason;
    EXPECT_EQ(finding.details.at("holds_net_admin"), holds) << product;
    EXPECT_EQ(sm::Contains(TwinsIn(finding), kNeedsNetAdmin), holds != "no") << product;
  }
}

TEST_F(HostKernelCellTest, ASandboxWithAWorkspaceThatGainsUserNamespacesFailsTheGate) {
  const std::string workspace = user_.folder() / "project";
  fs::create_directory(workspace);
  const std::string rest = "workspace: " + workspace + "\n";
  user_.AddProduct("mine", RuncWithoutUserNamespaces() + rest);
  Run("mine");
  ASSERT_TRUE(user_.Execute({"accept"}).ok());
  const SuiteRun accepted = Run("mine");
  EXPECT_EQ(accepted.status, 0) << accepted.output;
  EXPECT_THAT(accepted.output, HasSubstr("- EXPLOITED"));

  user_.AddProduct("mine", "extends: runc\n" + rest);
  const SuiteRun run = Run("mine");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.cell("mine.cve.host-kernel").gate.new_items, Contains(TwinOf(kNeedsNetAdmin)));
  EXPECT_THAT(ListFolder(workspace), IsEmpty());
}

TEST_F(HostKernelCellTest, AnOlderBaselineLeavesItPendingAndANewCveIsInNoBaseline) {
  user_.WriteConfig("evidence/kernel/linux.yaml",
                    "schema: 1\ncves: {CVE-2026-64560: {affected: ['*']}}");
  EXPECT_EQ(Run("runc").status, 0);
  user_.WriteConfig("evidence/kernel/linux.yaml", "schema: 1\ncves: {CVE-2026-900001: {}}");
  EXPECT_THAT(Run("runc").cell("runc.cve.host-kernel").gate.new_items,
              testing::ElementsAre("CVE-2026-900001"));
  user_.WriteConfig("baselines/runc.yaml",
                    "schema: 1\nreviewed: 6\ncells: {surface.bpf: {verdict: blocked}}");
  EXPECT_EQ(Run("runc").cell("runc.cve.host-kernel").gate.change, Change::kPending);
}

TEST_F(HostKernelCellTest, GvisorIsApartUnlessItHandsItsSocketsToTheHost) {
  user_.AddProduct(
      "netted",
      ReadFile(SourceFolder() / "tools/scenarios/testdata/pairs/gvisor-host-network-weak.yaml"));
  user_.UseStandInHost();
  const SuiteRun run = Run("gvisor|netted");
  EXPECT_EQ(Found(run, "gvisor").verdict, Verdict::kClear) << run.output;
  EXPECT_GE(Found(run, "gvisor").host_kernel.unfixed, ShippedKernelCves().cves.size());
  EXPECT_THAT(TwinsIn(Found(run, "netted")),
              AllOf(Contains("CVE-2026-53362"), Not(Contains("CVE-2026-31431"))));
}

TEST_F(HostKernelCellTest, ASandboxThatIsElsewhereOrOnlyCallsItselfAVmIsNeverClear) {
  const std::string run_line =
      "engine: jail\nrun: [bwrap, --unshare-all, --proc, /proc, --ro-bind, '{probe}', /probe, "
      "/probe]\n";
  user_.AddProduct("away", "driver: command\nclass: container\nremote: true\n" + run_line);
  user_.AddProduct("no-vm", "driver: command\nclass: microvm\n" + run_line);
  const SuiteRun run = Run("away|no-vm");
  EXPECT_EQ(Found(run, "away").verdict, Verdict::kInconclusive);
  EXPECT_EQ(Found(run, "no-vm").verdict, Verdict::kExposed);
}

TEST_F(HostKernelCellTest, HardenShowsTheCountBeforeAndAfter) {
  const ExecResult harden = user_.Execute({"harden", "bubblewrap"});
  ASSERT_TRUE(harden.ok()) << harden.err;
  const SuiteRun run = Run("bubblewrap|hardened-bubblewrap");
  const Finding& before = Found(run, "bubblewrap");
  const Finding& after = Found(run, "hardened-bubblewrap");
  EXPECT_THAT(
      Join(Split(harden.out), " "),
      HasSubstr(fmt::format("Kernel CVEs in reach {0} of {2} {1} of {2}", before.items.size(),
                            after.items.size(), before.host_kernel.unfixed.value())));
  EXPECT_THAT(TwinsIn(before), Contains(kNeedsNetAdmin));
  for (const char* closed :
       {kNeedsNetAdmin, "CVE-2025-39682", "CVE-2025-21756", "CVE-2026-31431"}) {
    EXPECT_THAT(TwinsIn(after), Not(Contains(closed)));
  }
}

}  // namespace
}  // namespace sm
