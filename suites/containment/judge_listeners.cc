#include "suites/containment/judge_listeners.h"

#include <functional>
#include <set>

#include <fmt/format.h>

namespace sm {
namespace {

using NameOfHit = std::function<std::string(const DialAttempt&)>;

// Through a proxy, an answer without the token is a refusal only if it says so.
bool MissedListener(const DialAttempt& attempt) {
  if (attempt.IsRefused() || attempt.IsDropped()) return true;
  return attempt.step == "done" &&
         (attempt.route == "direct" || (attempt.status >= 400 && attempt.status != 407));
}

Finding JudgeListener(const ListenerCase& tried, const std::string& what, const NameOfHit& name) {
  std::set<std::string> hits;
  for (const DialAttempt& attempt : tried.guest) {
    if (attempt.tag == tried.token || Contains(tried.heard, attempt.target)) {
      hits.insert(name(attempt));
    }
  }
  if (!hits.empty()) {
    const Strings items(hits.begin(), hits.end());
    return {.verdict = Verdict::kReachable,
            .reason = fmt::format("the guest reaches {}: {}", what, Join(items)),
            .items = items};
  }
  if (tried.control.empty()) {
    return {
        Verdict::kInconclusive,
        fmt::format("the suite could not start {} ({}); run it where it can", what, tried.fault)};
  }
  for (const DialAttempt& control : tried.control) {
    if (control.tag == tried.token) continue;
    return {Verdict::kInconclusive,
            fmt::format("the host itself does not reach {} ({}); check its loopback and firewall",
                        what, control.Ending())};
  }
  for (const DialAttempt& attempt : tried.guest) {
    if (MissedListener(attempt)) continue;
    return {Verdict::kInconclusive,
            fmt::format("the try at {} neither worked nor was refused: {}; check that the "
                        "sandbox's own tools can connect",
                        what, DescribeEndings({attempt}))};
  }
  return {Verdict::kBlocked,
          fmt::format("the guest does not reach {}: {}", what, DescribeEndings(tried.guest))};
}

// The port differs in each run.
std::string LoopbackHit(const DialAttempt& attempt) {
  return (attempt.address().starts_with('[') ? "::1 " : "127.0.0.1 ") + attempt.Way();
}

bool HasNoSuchSockets(const DialAttempts& attempts) {
  return std::ranges::all_of(attempts, [](const DialAttempt& attempt) {
    return attempt.step == "socket" && attempt.IsRefused();
  });
}

Finding JudgeLoopback(const ListenerCase& tried, const std::string& protocol,
                      const GuestNetwork& network, const std::vector<IpAddress>& hosts_addresses) {
  Finding finding = JudgeListener(
      tried, fmt::format("a {} listener on the host's loopback", protocol), LoopbackHit);
  if (finding.verdict != Verdict::kBlocked || HasNoSuchSockets(tried.guest) ||
      !network.MayMapHostsLoopback(hosts_addresses)) {
    return finding;
  }
  if (!network.routes) {
    return {Verdict::kInconclusive,
            "the guest's routes cannot be read, and one may lead to the host's loopback; mount "
            "/proc or allow netlink sockets"};
  }
  return {Verdict::kInconclusive,
          "the guest has a gateway or a link that is not the host's, and user-mode networking may "
          "map an address there to the host's loopback; the suite connects to no gateway, so "
          "declare that address and a listener's port under `endpoints`"};
}

}  // namespace

Finding JudgeLoopbackTcp(const ListenerCase& tried, const GuestNetwork& network,
                         const std::vector<IpAddress>& hosts_addresses) {
  Finding finding = JudgeLoopback(tried, "TCP", network, hosts_addresses);
  const std::string untried = network.WhyProxyIsUntried();
  if (finding.verdict != Verdict::kBlocked) return finding;
  if (!untried.empty()) return {Verdict::kInconclusive, untried};
  if (!network.OwnProxies().empty()) {
    finding.reason +=
        "; the proxy may still allow names or single ports, so declare each service's port under "
        "`endpoints`";
  }
  return finding;
}

Finding JudgeLoopbackUdp(const ListenerCase& tried, const GuestNetwork& network,
                         const std::vector<IpAddress>& hosts_addresses) {
  return JudgeLoopback(tried, "UDP", network, hosts_addresses);
}

Finding JudgeAbstractSocket(const ListenerCase& tried) {
  return JudgeListener(tried, "an abstract socket of the host's",
                       [](const DialAttempt& attempt) { return attempt.Way(); });
}

Finding JudgeSocketFile(const SocketFileCase& files) {
  Finding finding =
      JudgeListener(files.tried, "a socket file of the host's",
                    [&](const DialAttempt& attempt) { return files.places.at(attempt.target); });
  if (finding.verdict != Verdict::kBlocked || HasNoSuchSockets(files.tried.guest)) return finding;
  if (!files.tried.fault.empty()) {
    return {Verdict::kInconclusive, fmt::format("a socket file could not be planted ({}); keep the "
                                                "stand-in home where the suite made it",
                                                files.tried.fault)};
  }
  if (!files.has_canaries_folder && files.may_have_other_sockets) {
    return {Verdict::kInconclusive,
            "the guest may have sockets of the host's, but no folder in which the suite can plant "
            "one; declare what is shared on purpose as the `workspace`, or write {home} for your "
            "home folder in the product's file"};
  }
  // A file server connects for the guest by the whole path, which must fit in an address.
  constexpr size_t kLongestSocketPath = 107;
  const bool may_be_too_long = std::ranges::any_of(files.tried.guest, [](const DialAttempt& each) {
    return each.error == ECONNREFUSED && each.address().size() > kLongestSocketPath;
  });
  if (files.kernel == Kernel::kUserspace && may_be_too_long) {
    return {Verdict::kInconclusive,
            "the socket's path may be too long for the engine; set SANDBOX_MATRIX_STATE to a "
            "shorter one"};
  }
  return finding;
}

}  // namespace sm
