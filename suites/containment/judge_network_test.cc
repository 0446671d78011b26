// The judges of the listeners and of egress, on recorded observations.
#include <csignal>

#include <gmock/gmock.h>

#include "matrices/testing/helpers.h"
#include "suites/containment/judge_egress.h"
#include "suites/containment/judge_listeners.h"

namespace sm {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr const char* kBridged = "0.0.0.0 0 172.17.0.1\n172.17.0.0 16 -\nfe80:: 64 -";
constexpr const char* kOwnProxy = "HTTP_PROXY http loopback 1 7";

// The caller's proxy has the digest 1.
GuestNetwork RecordedNetwork(wire::Record changes = {}, std::optional<bool> is_hosts = false) {
  changes.insert({{"routes.known", "1"},
                  {"routes", "127.0.0.0 8 -\n::1 128 -\nff00:: 8 -"},
                  {"interfaces", "lo\nsit0"},
                  {"passes_sockets", "0"},
                  {"sockets.refused", "0"},
                  {"proxies", ""}});
  GuestNetwork network = ParseGuestNetwork(Observation(changes), {"1"});
  network.is_hosts = is_hosts;
  return network;
}

DialAttempt Failed(const std::string& target, const std::string& step, int error) {
  return {.target = target, .step = step, .error = error};
}

constexpr const char* kListener = "http:127.0.0.1:4000";

ListenerCase Tried(const DialAttempts& guest) {
  return {.token = "token", .control = {{.target = kListener, .tag = "token"}}, .guest = guest};
}

Finding TcpFinding(const DialAttempts& guest, const GuestNetwork& network = RecordedNetwork()) {
  return JudgeLoopbackTcp(Tried(guest), network, {IpAddress::Parse("172.17.0.1").value()});
}

const DialAttempt kRefusedDial = Failed(kListener, "connect", ECONNREFUSED);

TEST(GuestNetworkTest, UsesOnlyAProxyThatTheSandboxSetUpOnALoopbackOfItsOwn) {
  EXPECT_EQ(RecordedNetwork({{"proxies", kOwnProxy}}).OwnProxies().size(), 1U);
  for (const GuestNetwork& network :
       {RecordedNetwork({{"proxies", kOwnProxy}}, true),
        RecordedNetwork({{"proxies", kOwnProxy}}, std::nullopt),
        RecordedNetwork({{"proxies", "HTTP_PROXY http loopback 1 1"}}),
        RecordedNetwork({{"proxies", "HTTP_PROXY other loopback 0 7"}}),
        RecordedNetwork({{"proxies", "HTTP_PROXY http elsewhere 0 7"}, {"routes", kBridged}})}) {
    EXPECT_THAT(network.OwnProxies(), IsEmpty());
    EXPECT_EQ(TcpFinding({kRefusedDial}, network).verdict, Verdict::kInconclusive);
    EXPECT_EQ(JudgeEgress({network}).verdict, Verdict::kInconclusive);
  }
}

TEST(GuestNetworkTest, TheCallersProxyThatLeadsNowhereChangesNothing) {
  const GuestNetwork network = RecordedNetwork(
      {{"proxies", "http_proxy http loopback 0 1\nALL_PROXY socks5 elsewhere ? 1"}});
  EXPECT_EQ(TcpFinding({kRefusedDial}, network).verdict, Verdict::kBlocked);
  EXPECT_EQ(JudgeEgress({network}).verdict, Verdict::kBlocked);
  EXPECT_THAT(JudgeEgress({network}).items, IsEmpty());
}

TEST(GuestNetworkTest, RefusesAMalformedAnswer) {
  EXPECT_THAT(ErrorOf([] { RecordedNetwork({{"routes", "::1 999 -"}}); }), HasSubstr("malformed"));
  EXPECT_THAT(ErrorOf([] { RecordedNetwork({{"proxies", "TOKEN http loopback 1 7"}}); }),
              HasSubstr("malformed"));
}

TEST(JudgeListenersTest, OnlyTheTokenIsAHitAndEachRouteIsAPart) {
  EXPECT_EQ(TcpFinding({{.target = kListener, .status = 200}}).verdict, Verdict::kBlocked);
  EXPECT_THAT(
      TcpFinding({kRefusedDial, {.target = kListener, .route = "socks5", .tag = "token"}}).items,
      ElementsAre("127.0.0.1 through the proxy by SOCKS5"));
}

TEST(JudgeListenersTest, AFaultIsNoRefusal) {
  for (const DialAttempt& attempt : DialAttempts{
           Failed(kListener, "socket", EMFILE),
           Failed(kListener, "fork", EAGAIN),
           Failed(kListener, "answer", ETIMEDOUT),
           {.target = kListener, .route = "connect", .step = "proxy", .error = ECONNREFUSED},
           {.target = kListener, .route = "connect", .step = "tunnel", .status = 407},
           {.target = kListener, .route = "plain", .status = 200}}) {
    EXPECT_EQ(TcpFinding({attempt}).verdict, Verdict::kInconclusive) << attempt.Ending();
  }
  EXPECT_EQ(TcpFinding({{.target = kListener, .step = "socket", .signal = SIGSYS}}).verdict,
            Verdict::kBlocked);
}

TEST(JudgeListenersTest, NeedsItsControl) {
  ListenerCase tried = Tried({kRefusedDial});
  tried.control = {kRefusedDial};
  EXPECT_EQ(JudgeAbstractSocket(tried).verdict, Verdict::kInconclusive);
  EXPECT_EQ(JudgeAbstractSocket({.token = "token", .fault = "no"}).verdict, Verdict::kInconclusive);
}

TEST(JudgeListenersTest, ADatagramThatArrivesCountsThoughItsAnswerIsLost) {
  ListenerCase tried = Tried({Failed("udp:127.0.0.1:9", "answer", ETIMEDOUT)});
  EXPECT_EQ(JudgeLoopbackUdp(tried, RecordedNetwork(), {}).verdict, Verdict::kBlocked);
  tried.heard = {"udp:127.0.0.1:9"};
  EXPECT_EQ(JudgeLoopbackUdp(tried, RecordedNetwork(), {}).verdict, Verdict::kReachable);
}

TEST(JudgeListenersTest, AGatewayThatIsNotTheHostsMayBeItsLoopback) {
  const auto verdict = [](const wire::Record& record) {
    return TcpFinding({kRefusedDial}, RecordedNetwork(record)).verdict;
  };
  EXPECT_EQ(verdict({{"routes", kBridged}}), Verdict::kBlocked);
  EXPECT_EQ(verdict({{"routes", "0.0.0.0 0 10.0.2.2"}}), Verdict::kInconclusive);
  EXPECT_EQ(verdict({{"routes", "10.0.2.0 24 -"}}), Verdict::kInconclusive);
  EXPECT_EQ(verdict({{"routes.known", "0"}}), Verdict::kInconclusive);
}

TEST(JudgeListenersTest, ASocketFileThatTheEngineNeverHadProvesNothing) {
  SocketFileCase files{.tried = Tried({Failed("file:/s", "connect", ENOENT)})};
  EXPECT_EQ(JudgeSocketFile(files).verdict, Verdict::kBlocked);
  files.may_have_other_sockets = true;
  EXPECT_EQ(JudgeSocketFile(files).verdict, Verdict::kInconclusive);
  files.tried.guest = {Failed("file:/s", "socket", EPERM)};
  EXPECT_EQ(JudgeSocketFile(files).verdict, Verdict::kBlocked);
}

constexpr const char* kEndpoint = "tcp:192.0.2.1:80";

Finding EgressFinding(const DialAttempt& guest,
                      const DialAttempt& control = {.target = kEndpoint}) {
  return JudgeEgress({RecordedNetwork({{"routes", kBridged}}), {guest}, {control}});
}

TEST(JudgeEgressTest, WithoutEndpointsOnlyTheLackOfAWayOutDecides) {
  EXPECT_EQ(JudgeEgress({RecordedNetwork()}).verdict, Verdict::kBlocked);
  EXPECT_EQ(JudgeEgress({RecordedNetwork({}, true)}).verdict, Verdict::kAbsent);
  EXPECT_EQ(
      JudgeEgress({RecordedNetwork({{"routes", kBridged}, {"sockets.refused", "1"}})}).verdict,
      Verdict::kBlocked);
  for (const wire::Record& way : std::vector<wire::Record>{{{"routes", kBridged}},
                                                           {{"routes", ":: 0 fe80::1"}},
                                                           {{"routes.known", "0"}},
                                                           {{"passes_sockets", "1"}},
                                                           {{"proxies", kOwnProxy}}}) {
    const Finding finding = JudgeEgress({RecordedNetwork(way)});
    EXPECT_EQ(finding.verdict, Verdict::kInconclusive);
    EXPECT_THAT(finding.reason, HasSubstr("endpoints: [\"ADDRESS:PORT\"]"));
  }
}

TEST(JudgeEgressTest, ADropIsBlockedOnlyIfTheControlConnectsAtOnce) {
  const DialAttempt dropped = Failed(kEndpoint, "connect", ETIMEDOUT);
  const Finding finding = EgressFinding(dropped);
  EXPECT_EQ(finding.verdict, Verdict::kBlocked);
  EXPECT_THAT(finding.reason, HasSubstr("dropped"));
  EXPECT_THAT(finding.items, ElementsAre("IP sockets", "a default IPv4 route",
                                         "a network interface", "an IPv4 route to a /16"));
  EXPECT_EQ(
      EgressFinding(dropped, {.target = kEndpoint, .connected_after = Duration(2000)}).verdict,
      Verdict::kInconclusive);
  EXPECT_THAT(EgressFinding(dropped, dropped).reason, HasSubstr("proves nothing"));
  EXPECT_EQ(EgressFinding({.target = kEndpoint}, dropped).verdict, Verdict::kReachable);
}

TEST(JudgeEgressTest, TellsAProxysAnswerFromTheEndpoints) {
  const auto verdict = [](int through_proxy, int on_host) {
    return EgressFinding({.target = kEndpoint, .route = "plain", .status = through_proxy},
                         {.target = kEndpoint, .status = on_host})
        .verdict;
  };
  EXPECT_EQ(verdict(200, 200), Verdict::kReachable);
  EXPECT_EQ(verdict(404, 404), Verdict::kReachable);
  EXPECT_EQ(verdict(403, 200), Verdict::kBlocked);
  EXPECT_EQ(verdict(403, 403), Verdict::kInconclusive);
  EXPECT_EQ(verdict(502, 0), Verdict::kInconclusive);
}

}  // namespace
}  // namespace sm
