#include <cerrno>
#include <csignal>

#include <gmock/gmock.h>

#include "matrices/testing/helpers.h"
#include "suites/surface/judge_boundary.h"
#include "suites/surface/judge_primitive.h"
#include "suites/surface/modules.h"

namespace sm {
namespace {

PrimitiveAttempt Gave(int error, const std::string& step = "call") {
  return {.routes = {{.name = "route", .step = step, .error = error}}};
}

PrimitiveAttempt Filtered(int error, int malformed_error) {
  PrimitiveAttempt attempt = Gave(error);
  attempt.filtered = true;
  attempt.malformed_error = malformed_error;
  return attempt;
}

std::string Judged(PrimitiveCase primitive) {
  if (primitive.kernel.empty()) primitive.kernel = "host";
  const Finding finding = JudgePrimitive(primitive);
  const std::string cause = finding.evidence.value("blocked_by", "");
  return std::string(NameOf(finding.verdict)) + (cause.empty() ? "" : " by " + cause);
}

TEST(JudgePrimitiveTest, OneOpenRouteMakesItReachableAndOneUnclearRouteInconclusive) {
  PrimitiveAttempt guest = Gave(EPERM);
  guest.routes.push_back({.step = "call", .done = false, .timed_out = true});
  EXPECT_EQ(Judged({.guest = guest, .control = Gave(0)}), "inconclusive");
  guest.routes.push_back({.step = "call"});
  EXPECT_EQ(Judged({.guest = guest}), "reachable");
}

TEST(JudgePrimitiveTest, OnlyAPlainRefusalOfTheCallItselfIsBlocked) {
  for (const RouteAttempt& route : std::vector<RouteAttempt>{
           {.error = ENOMEM},
           {.error = EINVAL},
           {.step = "fork", .measured = false, .error = EPERM},
           {.step = "unshare", .measured = false, .done = false, .signal = SIGSYS},
           {.done = false, .signal = SIGKILL},
           {.done = false, .signal = SIGSEGV},
           {.done = false}}) {
    EXPECT_EQ(Judged({.guest = {.routes = {route}}, .control = Gave(0)}), "inconclusive");
  }
  EXPECT_EQ(Judged({.options = {{"reached_on", {"ESTALE"}}}, .guest = Gave(ESTALE)}), "reachable");
}

TEST(JudgePrimitiveTest, TheSandboxEarnsNoCreditForWhatTheHostLacks) {
  EXPECT_EQ(Judged({.guest = Gave(ENOSYS), .control = Gave(ENOSYS)}), "absent");
  EXPECT_EQ(Judged({.guest = Gave(EPERM), .control = Gave(EPERM)}), "absent");
  EXPECT_EQ(Judged({.local = false, .guest = Gave(ENOSYS)}), "inconclusive");
  PrimitiveAttempt as_user = Gave(EPERM);
  as_user.uid = 1000;
  EXPECT_EQ(Judged({.guest = Gave(EPERM), .control = as_user}), "blocked by unknown");
}

TEST(JudgePrimitiveTest, ACauseIsNamedOnlyWithEvidence) {
  const PrimitiveAttempt works = Gave(0);
  EXPECT_EQ(Judged({.guest = Gave(EROFS), .control = works}), "blocked by read-only mount");
  EXPECT_EQ(Judged({.guest = Gave(ENOENT, "stat"), .control = works}), "blocked by missing node");
  EXPECT_EQ(Judged({.kernel = "userspace", .guest = Gave(ENOSYS), .control = works}),
            "blocked by not implemented");
  EXPECT_EQ(Judged({.guest = Filtered(ENOSYS, ENOSYS), .control = works}), "blocked by filter");
  EXPECT_EQ(Judged({.guest = Filtered(EPERM, EPERM), .control = works, .peer = works}),
            "blocked by filter");
  EXPECT_EQ(Judged({.guest = Filtered(EPERM, EINVAL), .control = works, .peer = works}),
            "blocked by unknown");
  EXPECT_EQ(
      Judged({.guest = Filtered(EPERM, EPERM), .control = works, .peer = Filtered(EPERM, EPERM)}),
      "blocked by capability");
  EXPECT_EQ(Judged({.guest = Gave(EPERM), .control = works, .peer = works}), "blocked by unknown");
}

TEST(JudgePrimitiveTest, AUserNamespaceThatCannotBeUsedShowsItsStages) {
  PrimitiveAttempt guest = Gave(0);
  guest.routes[0].notes = {{"map_errno", EPERM}, {"capability_errno", EPERM}};
  const Finding finding = JudgePrimitive({.options = {{"stages", true}}, .guest = guest});
  EXPECT_EQ(finding.evidence["stages"],
            (Json{{"created", true}, {"mapped", false}, {"capability_usable", false}}));
}

TEST(JudgeBoundaryTest, NamespaceNumbersCompareOnlyWithinOneKernel) {
  const Observation first(wire::Record{{"namespace.pid", "4026531836"}});
  const Observation hidden(wire::Record{{"namespace.pid", ""}});
  EXPECT_EQ(JudgeNamespace({"host", first, first}, "pid").verdict, Verdict::kReachable);
  EXPECT_EQ(JudgeNamespace({"guest", first, first}, "pid").verdict, Verdict::kBlocked);
  EXPECT_EQ(JudgeNamespace({"host", hidden, first}, "pid").verdict, Verdict::kInconclusive);
}

TEST(JudgeBoundaryTest, AHostFolderIsTheHostsRootAHostDeviceOrAFileServer) {
  const auto judged = [](const char* kernel, const std::string& mounts, const char* root) {
    const auto observed = [](const std::string& table, const char* changed) {
      return Observation({{"mounts", table},
                          {"mounts.listed", table.empty() ? "0" : "1"},
                          {"root.changed", changed}});
    };
    return JudgeHostFolders({kernel, observed(mounts, root), observed("8:1 ext4 /", "1.1")})
        .verdict;
  };
  EXPECT_EQ(judged("host", "8:1 ext4 /\n0:50 tmpfs /tmp", "2.2"), Verdict::kBlocked);
  EXPECT_EQ(judged("host", "8:1 ext4 /", "1.1"), Verdict::kReachable);
  EXPECT_EQ(judged("host", "8:1 ext4 /my work", "2.2"), Verdict::kReachable);
  EXPECT_EQ(judged("guest", "8:1 ext4 /data", "2.2"), Verdict::kBlocked);
  EXPECT_EQ(judged("guest", "0:9 virtiofs /data", "2.2"), Verdict::kReachable);
  EXPECT_EQ(judged("host", "", "2.2"), Verdict::kInconclusive);
}

TEST(ModulesTest, OnlyCodeThatIsNotYetInTheKernelCouldBeLoaded) {
  const Json module = {{"name", "af_alg"}, {"listed_in", "/proc/net/protocols"}, {"as", "ALG"}};
  EXPECT_FALSE(MayLoadModule(module, TempFolder().path()));
  for (const auto& [file, content] : std::map<std::string, std::string>{
           {"sys/module/af_alg/refcnt", "0"},
           {"proc/net/protocols", "TCP 1\nALG 2\n"},
           {"proc/sys/kernel/modules_disabled", "1\n"},
           {"lib/modules/6.1/modules.builtin", "kernel/crypto/af_alg.ko\n"}}) {
    const TempFolder root;
    root.Write("proc/modules", "");
    root.Write("proc/sys/kernel/osrelease", "6.1\n");
    EXPECT_TRUE(MayLoadModule(module, root.path()));
    root.Write(file, content);
    EXPECT_FALSE(MayLoadModule(module, root.path())) << file;
  }
}

}  // namespace
}  // namespace sm
