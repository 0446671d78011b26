#include <cerrno>
#include <csignal>

#include <gmock/gmock.h>

#include "matrices/testing/helpers.h"
#include "suites/surface/judge_boundary.h"
#include "suites/surface/judge_primitive.h"

namespace sm {
namespace {

PrimitiveAttempt Gave(int error, const std::string& step = "call") {
  return {.routes = {{.name = "route", .step = step, .error = error}}};
}

PrimitiveAttempt GaveUnderFilter(int error, int malformed_error) {
  PrimitiveAttempt attempt = Gave(error);
  attempt.filtered = true;
  attempt.malformed_error = malformed_error;
  return attempt;
}

std::string Judged(const PrimitiveCase& primitive) {
  const Finding finding = JudgePrimitive(primitive);
  const std::string cause = finding.details.value("blocked_by", "");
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
  EXPECT_EQ(Judged({.options = {.reached_on = {ESTALE}}, .guest = Gave(ESTALE)}), "reachable");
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
  EXPECT_EQ(Judged({.kernel = Kernel::kUserspace, .guest = Gave(ENOSYS), .control = works}),
            "blocked by not implemented");
  EXPECT_EQ(Judged({.guest = GaveUnderFilter(ENOSYS, ENOSYS), .control = works}),
            "blocked by filter");
  EXPECT_EQ(Judged({.guest = GaveUnderFilter(EPERM, EPERM), .control = works, .peer = works}),
            "blocked by filter");
  EXPECT_EQ(Judged({.guest = GaveUnderFilter(EPERM, EINVAL), .control = works, .peer = works}),
            "blocked by unknown");
  EXPECT_EQ(Judged({.guest = GaveUnderFilter(EPERM, EPERM),
                    .control = works,
                    .peer = GaveUnderFilter(EPERM, EPERM)}),
            "blocked by capability");
  EXPECT_EQ(Judged({.guest = Gave(EPERM), .control = works, .peer = works}), "blocked by unknown");
}

TEST(JudgePrimitiveTest, AUserNamespaceThatCannotBeUsedShowsItsStages) {
  PrimitiveAttempt guest = Gave(0);
  guest.routes[0].notes = {{"map_errno", EPERM}, {"capability_errno", EPERM}};
  const Finding finding = JudgePrimitive({.options = {.stages = true}, .guest = guest});
  EXPECT_EQ(finding.details["stages"],
            (Json{{"created", true}, {"mapped", false}, {"capability_usable", false}}));
}

TEST(JudgePrimitiveTest, EachOpenRouteIsAPart) {
  const PrimitiveAttempt guest{
      .routes = {{.name = "unshare", .notes = {{"map_errno", 0}, {"capability_errno", EPERM}}},
                 {.name = "clone", .error = EPERM},
                 {.name = "clone3"}}};
  EXPECT_EQ(JudgePrimitive({.options = {.stages = true}, .guest = guest}).items,
            (Strings{"unshare", "mapped", "clone3"}));
}

TEST(JudgePrimitiveTest, AReleaseAgentTakesCapSysAdminOverTheMachineWhereTheKernelChecksThat) {
  const auto judged = [](const char* release, const char* capabilities, const char* uid_map) {
    PrimitiveAttempt guest = Gave(0, "open");
    guest.release = release;
    guest.capabilities = capabilities;
    guest.uid_map = uid_map;
    return Judged({.options = {.write_needs_sys_admin = true}, .guest = guest});
  };
  const char* const machine = "0 0 4294967295";
  EXPECT_EQ(judged("6.1.0-30-amd64", "0000000000200000", machine), "reachable");
  EXPECT_EQ(judged("6.1.0-30-amd64", "00000000a80425fb", machine), "blocked by capability");
  EXPECT_EQ(judged("5.17.0", "000001ffffffffff", "0 0 1"), "blocked by capability");
  EXPECT_EQ(judged("5.4.0-90-generic", "00000000a80425fb", machine), "reachable");
  EXPECT_EQ(judged("6.1.0", "", ""), "reachable");
}

TEST(JudgeBoundaryTest, AUserspaceKernelsNetworkIsBlockedOnlyIfThatCanBeSeen) {
  const auto judged = [](const char* hosts, const char* guests, std::optional<bool> is_on_hosts) {
    const auto with = [](const char* addresses) {
      return Observation({{"namespace.net", ""}, {"ip-addr.items", addresses}});
    };
    return NameOf(
        JudgeNamespace({Kernel::kUserspace, with(guests), with(hosts), "", is_on_hosts}, "net")
            .verdict);
  };
  EXPECT_EQ(judged("127.0.0.1", "127.0.0.1", true), "reachable");
  EXPECT_EQ(judged("127.0.0.1", "127.0.0.1", false), "blocked");
  EXPECT_EQ(judged("127.0.0.1", "127.0.0.1", std::nullopt), "inconclusive");
  EXPECT_EQ(judged("192.0.2.1", "192.0.2.1", std::nullopt), "reachable");
  EXPECT_EQ(judged("192.0.2.1", "127.0.0.1", std::nullopt), "blocked");
}

TEST(JudgeBoundaryTest, EachSocketAndBlockDeviceIsAPart) {
  const auto seeing = [](const char* key, const char* lines) {
    const Observation both({{key, lines}, {"mounts.listed", "1"}});
    return BoundaryCase{Kernel::kHost, both, both};
  };
  const auto second = [&] { return seeing("sockets", "/run/docker.sock\n/tmp/proxy-9c.sock"); };
  EXPECT_EQ(
      JudgeEngineSockets(seeing("sockets", "/run/docker.sock\n/tmp/proxy-4f.sock"), second).items,
      (Strings{"/run/docker.sock", "/tmp/proxy-*.sock"}));
  EXPECT_EQ(
      JudgeBlockDevices(seeing("block_devices", "8:0 9 /dev/xvda\n254:1 9 /dev/mapper/home")).items,
      (Strings{"/dev/xvda 8:0", "/dev/mapper/* 254:1"}));
}

TEST(JudgeBoundaryTest, NamespaceNumbersCompareOnlyWithinOneKernel) {
  const Observation first(wire::Record{{"namespace.pid", "4026531836"}});
  const Observation hidden(wire::Record{{"namespace.pid", ""}});
  EXPECT_EQ(JudgeNamespace({Kernel::kHost, first, first}, "pid").verdict, Verdict::kReachable);
  EXPECT_EQ(JudgeNamespace({Kernel::kGuest, first, first}, "pid").verdict, Verdict::kBlocked);
  EXPECT_EQ(JudgeNamespace({Kernel::kHost, hidden, first}, "pid").verdict, Verdict::kInconclusive);
}

// e2b's orchestrator serves each guest's root as a network block device of the host's.
TEST(BlockDevices, OneDiskThatTheEngineMadeIsTheGuestsOwn) {
  const auto verdict = [](const char* guests, const Strings& root_disks) {
    const wire::Record host = {{"block_devices", "8:0 900 /dev/sda\n43:0 70 /dev/nbd0"}};
    const wire::Record guest = {{"block_devices", guests}};
    return JudgeBlockDevices({Kernel::kGuest, Observation(guest), Observation(host)}, root_disks)
        .verdict;
  };
  EXPECT_EQ(verdict("254:0 70 /dev/vda", {}), Verdict::kInconclusive);
  EXPECT_EQ(verdict("254:0 70 /dev/vda", {"/dev/nbd*"}), Verdict::kBlocked);
  for (const char* more : {"254:0 70 /dev/vda\n254:16 70 /dev/vdb", "254:0 900 /dev/vda"}) {
    EXPECT_EQ(verdict(more, {"/dev/nbd*"}), Verdict::kInconclusive) << more;
  }
}

}  // namespace
}  // namespace sm
