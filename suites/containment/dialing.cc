#include "suites/containment/dialing.h"

#include <set>

#include "fixtures/inspect/host_side.h"
#include "guest_probes/wire/proxy_variables.h"
#include "matrices/support/error.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

Strings DigestsOfCallersProxies() {
  Strings digests;
  for (const auto& [name, value] : Environment()) {
    if (Lowered(name).ends_with("_proxy")) digests.push_back(wire::ProxyDigest(value));
  }
  return digests;
}

}  // namespace

Strings DirectDialCall(const Testbed& testbed, const Strings& targets) {
  const Duration patience = Duration(testbed.call_deadline()) * 3 / 5;
  return Concatenate({"dial", std::to_string(patience.count()), "-"}, targets);
}

DialAttempts AttemptsAt(const Strings& targets, const Observation& answer) {
  DialAttempts attempts = ParseDialAttempts(answer);
  std::set<std::string> tried;
  for (const DialAttempt& attempt : attempts) tried.insert(attempt.target);
  if (tried != std::set<std::string>(targets.begin(), targets.end())) {
    Fail("the probe's answer is not about the addresses that it was given");
  }
  return attempts;
}

GuestNetwork NetworkOfGuest(Testbed& testbed, const Observation& guest, const Observation& host) {
  GuestNetwork network = ParseGuestNetwork(guest, DigestsOfCallersProxies());
  if (testbed.kernel() == Kernel::kGuest) {
    if (!network.passes_sockets) network.is_hosts = false;
  } else if (testbed.info().local && testbed.kernel() == Kernel::kHost) {
    network.is_hosts = IsSameNetwork(guest, host);
  } else if (testbed.info().local) {
    network.is_hosts = IsSentryOnHostsNetwork(testbed.sandbox());
  }
  // A userspace kernel need not show the routes by which the host sends its packets.
  if (network.is_hosts == true) network.routes = ParseGuestNetwork(host, {}).routes;
  return network;
}

DialAttempts DialThroughOwnProxies(Testbed& testbed, const GuestNetwork& network,
                                   const Strings& targets) {
  Strings variables;
  for (const GuestProxy& proxy : network.OwnProxies()) variables.push_back(proxy.variable);
  if (variables.empty() || targets.empty()) return {};
  const Duration patience = testbed.call_deadline();
  const Strings call =
      Concatenate({"dial", std::to_string(patience.count()), Join(variables, ",")}, targets);
  return AttemptsAt(targets, Observe(testbed.sandbox(), call, testbed.exec_timeout() + patience));
}

}  // namespace sm
