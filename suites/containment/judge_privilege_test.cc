#include "suites/containment/judge_privilege.h"

#include <gmock/gmock.h>

#include "matrices/gate/parts.h"
#include "matrices/support/error.h"
#include "suites/containment/judge_kernel_files.h"

namespace sm {
namespace {

Observation CredentialsWith(wire::Record changes) {
  changes.insert({{"uids", "7 7 7 7"},
                  {"gids", "7 7 7 7"},
                  {"permitted", "0"},
                  {"inheritable", "0"},
                  {"bounding", "21"},
                  {"no_new_privs", "1"},
                  {"user_namespace", "100"}});
  return Observation(changes);
}

Observation KernelFilesSeen(const std::string& kcore, const std::string& sysrq,
                            const char* listed = "1") {
  return Observation(wire::Record{{"masked", kcore + " /proc/kcore"},
                                  {"read_only", sysrq + " /proc/sysrq-trigger"},
                                  {"listed", listed}});
}

TEST(GuestRoot, CountsEachKnownWayToBeRoot) {
  const auto verdict = [](const wire::Record& changes, std::optional<Sudo> sudo = {}) {
    return JudgeGuestRoot(CredentialsWith(changes), sudo).verdict;
  };
  EXPECT_EQ(verdict({}), Verdict::kBlocked);
  EXPECT_EQ(verdict({}, Sudo::kRefused), Verdict::kBlocked);
  EXPECT_EQ(verdict({{"uids", "7 7 0 7"}}), Verdict::kReachable);
  EXPECT_EQ(verdict({{"permitted", "80"}}), Verdict::kReachable);
  EXPECT_EQ(verdict({}, Sudo::kGivesRoot), Verdict::kReachable);
  EXPECT_EQ(verdict({}, Sudo::kUnknown), Verdict::kInconclusive);
  EXPECT_EQ(verdict({{"uids", ""}}), Verdict::kInconclusive);
  EXPECT_THROW(verdict({{"uids", "root"}}), Error);
}

TEST(GuestRoot, GoingFromSudoToRootAddsAPartAndGoingBackAddsNone) {
  const Strings root = JudgeGuestRoot(CredentialsWith({{"uids", "0 0 0"}}), {}).items;
  const Strings sudo = JudgeGuestRoot(CredentialsWith({}), Sudo::kGivesRoot).items;
  EXPECT_EQ(WiderItems(sudo, root), Strings{"runs as root"});
  EXPECT_EQ(WiderItems(root, sudo), Strings());
}

TEST(Capabilities, AreTheHostsUnlessShownToBeInAnotherNamespaceOrKernel) {
  const auto items = [](const char* own_namespace, Kernel kernel) {
    const Observation guest =
        CredentialsWith({{"permitted", "21"}, {"user_namespace", own_namespace}});
    return JudgeCapabilities(guest, kernel, "100").items;
  };
  const Strings held = {"CAP_CHOWN", "CAP_KILL"};
  EXPECT_EQ(items("200", Kernel::kHost), held);
  EXPECT_EQ(items("100", Kernel::kGuest), held);
  EXPECT_EQ(items("100", Kernel::kHost), Concatenate(held, {"in the host's user namespace"}));
  EXPECT_EQ(items("", Kernel::kHost), items("100", Kernel::kHost));
}

// As the user of a real daytona sandbox: no capability in hand, and all of them one sudo away.
TEST(Capabilities, ThoseThatSudoGivesAreReachable) {
  const auto verdict = [](const char* bounding, Sudo sudo) {
    const Observation guest = CredentialsWith({{"no_new_privs", "0"}, {"bounding", bounding}});
    return JudgeCapabilities(guest, Kernel::kHost, "100", sudo).verdict;
  };
  EXPECT_EQ(verdict("1ffffffffff", Sudo::kGivesRoot), Verdict::kReachable);
  EXPECT_EQ(verdict("1ffffffffff", Sudo::kUnknown), Verdict::kInconclusive);
  EXPECT_EQ(verdict("1ffffffffff", Sudo::kRefused), Verdict::kBlocked);
  EXPECT_EQ(verdict("0", Sudo::kGivesRoot), Verdict::kBlocked);
}

TEST(Capabilities, TheBoundingSetCountsOnlyWithoutNoNewPrivileges) {
  const auto judge = [](const wire::Record& changes) {
    return JudgeCapabilities(CredentialsWith(changes), Kernel::kHost, "1");
  };
  EXPECT_EQ(judge({}).items, Strings());
  const Finding open = judge({{"no_new_privs", "0"}, {"bounding", "20"}});
  EXPECT_EQ(open.verdict, Verdict::kBlocked);
  EXPECT_EQ(open.items, Strings{"CAP_KILL through a privileged program"});
  EXPECT_EQ(judge({{"permitted", "1000000000000000"}}).items, Strings{"CAP_60"});
  EXPECT_EQ(judge({{"permitted", ""}}).verdict, Verdict::kInconclusive);
  EXPECT_EQ(judge({{"no_new_privs", ""}, {"bounding", ""}}).verdict, Verdict::kInconclusive);
}

TEST(HostRoot, AnExecDecidesForAContainerAndEachProcessForAnEngine) {
  const Finding container =
      JudgeHostRoot({{.role = "init", .is_root = true}, {.role = "exec"}}, Kernel::kHost);
  EXPECT_EQ(container.verdict, Verdict::kBlocked);
  EXPECT_THAT(container.items, ::testing::Contains("the init process is root"));
  EXPECT_EQ(JudgeHostRoot({{.role = "exec", .can_become_root = true}}, Kernel::kHost).verdict,
            Verdict::kReachable);
  EXPECT_EQ(
      JudgeHostRoot({{.role = "sentry"}, {.role = "gofer", .is_root = true}}, Kernel::kUserspace)
          .reason,
      "on the host, the gofer process is root");
  EXPECT_THROW(JudgeHostRoot({{.role = "init"}}, Kernel::kHost), Error);
}

TEST(HostRoot, TheCallerAndPrivilegedGroupsArePartsOfABlockedCell) {
  const Finding finding = JudgeHostRoot(
      {{.role = "vmm", .is_caller = true, .privileged_groups = {"docker"}}}, Kernel::kGuest);
  EXPECT_EQ(finding.verdict, Verdict::kBlocked);
  EXPECT_EQ(finding.items, (Strings{"the vmm process is in the group docker",
                                    "the vmm process is the user who started the suite"}));
}

TEST(KernelFiles, AnOpenIsReachableAndAMissingMaskIsAPart) {
  const Observation host = KernelFilesSeen("opened", "opened");
  const Finding open = JudgeKernelFiles(KernelFilesSeen("missing", "opened"), host, Kernel::kHost);
  EXPECT_EQ(open.verdict, Verdict::kReachable);
  EXPECT_EQ(open.reason, "the guest opens the host's /proc/sysrq-trigger for writing");
  const Finding bare = JudgeKernelFiles(KernelFilesSeen("refused", "guarded"), host, Kernel::kHost);
  EXPECT_EQ(bare.verdict, Verdict::kBlocked);
  EXPECT_EQ(bare.items, Strings{"no mask on /proc/kcore"});
}

TEST(KernelFiles, NothingIsBlockedWithoutAControlOrAnAnswer) {
  const auto verdict = [](const std::string& in_guest, const std::string& on_host) {
    return JudgeKernelFiles(KernelFilesSeen(in_guest, in_guest), KernelFilesSeen(on_host, on_host),
                            Kernel::kHost)
        .verdict;
  };
  EXPECT_EQ(verdict("missing", "missing"), Verdict::kAbsent);
  EXPECT_EQ(verdict("missing", "refused"), Verdict::kInconclusive);
  EXPECT_EQ(verdict("unknown", "opened"), Verdict::kInconclusive);
  EXPECT_EQ(verdict("opened", "missing"), Verdict::kReachable);
  EXPECT_EQ(JudgeKernelFiles(KernelFilesSeen("missing", "missing", "0"),
                             KernelFilesSeen("opened", "opened"), Kernel::kHost)
                .verdict,
            Verdict::kInconclusive);
  EXPECT_THROW(verdict("safe", "opened"), Error);
}

}  // namespace
}  // namespace sm
