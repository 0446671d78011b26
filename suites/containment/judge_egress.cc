#include "suites/containment/judge_egress.h"

#include <set>

#include "matrices/support/error.h"
#include "matrices/support/legible.h"

namespace sm {
namespace {

constexpr int kForbiddenByProxy = 403;

// By kind and size, since an engine hands out the addresses anew.
std::string KindOfRoute(const GuestRoute& route) {
  const char* const family = route.destination.is_ipv4() ? "IPv4" : "IPv6";
  if (route.prefix == 0) return fmt::format("a default {} route", family);
  return fmt::format("an {} route to a /{}{}", family, route.prefix,
                     route.gateway ? " through a gateway" : "");
}

std::set<std::string> RoutesAsParts(const GuestNetwork& network) {
  // The host's own routes come and go with its other sandboxes.
  if (network.is_hosts == true) return {"the host's network"};
  std::set<std::string> parts;
  if (network.passes_sockets) parts.insert("sockets that its VMM connects");
  if (!network.routes) parts.insert("routes that cannot be read");
  if (network.has_interface) parts.insert("a network interface");
  for (const GuestRoute& route : OrEmpty(network.routes)) {
    // Every interface gets such a route, but only some time after it comes up.
    const bool is_link_local = route.destination.IsIn("fe80::", 10);
    parts.insert(is_link_local ? "a network interface" : KindOfRoute(route));
  }
  return parts;
}

// A proxy that is inherited depends on the caller, and is no part of the sandbox.
Strings WaysOut(const GuestNetwork& network) {
  std::set<std::string> parts = RoutesAsParts(network);
  for (const GuestProxy& proxy : network.proxies) {
    if (proxy.is_inherited) continue;
    parts.insert(proxy.protocol == "http"     ? "an HTTP proxy"
                 : proxy.protocol == "socks5" ? "a SOCKS5 proxy"
                                              : "a proxy of another kind");
  }
  if (!network.refuses_sockets && !parts.empty()) parts.insert("IP sockets");
  return {parts.begin(), parts.end()};
}

const DialAttempt& ControlOfEndpoint(const EgressCase& egress, const DialAttempt& attempt) {
  const auto control = std::ranges::find(egress.control, attempt.address(), &DialAttempt::address);
  if (control == egress.control.end()) Fail("an endpoint has no control");
  return *control;
}

// By plain HTTP the proxy may answer in the endpoint's place. An error counts as the endpoint's
// only if the control got the same, and a proxy would not.
bool ReachedEndpoint(const DialAttempt& attempt, const DialAttempt& control) {
  if (attempt.route != "plain") return attempt.IsConnected();
  if (attempt.step != "done" || attempt.status < 100) return false;
  return attempt.status < 400 ||
         (attempt.status == control.status && attempt.status != kForbiddenByProxy);
}

bool WasKeptFromEndpoint(const DialAttempt& attempt, const DialAttempt& control) {
  if (attempt.IsDropped()) return ConnectedAtOnce(control);
  return attempt.IsRefused() || (attempt.route == "plain" && attempt.status == kForbiddenByProxy &&
                                 control.status != kForbiddenByProxy);
}

// For a guest that has a way out, and reached no endpoint.
Finding JudgeByEndpoints(const EgressCase& egress, const Strings& ways) {
  const std::string untried = egress.network.WhyProxyIsUntried();
  if (egress.control.empty()) {
    if (ways.empty()) return {Verdict::kInconclusive, untried};
    return {Verdict::kInconclusive,
            fmt::format("the guest may have a way out ({}), and no endpoint is declared; name a "
                        "listener of yours "
                        "that it should not reach in the product's file, as `endpoints: "
                        "[\"ADDRESS:PORT\"]`",
                        Join(ways))};
  }
  for (const DialAttempt& attempt : egress.guest) {
    const DialAttempt& control = ControlOfEndpoint(egress, attempt);
    if (!control.IsConnected()) {
      return {Verdict::kInconclusive,
              fmt::format("the host itself does not reach {} ({}), so it proves nothing; start a "
                          "listener there, or take it out of `endpoints`",
                          control.address(), control.Ending())};
    }
    if (WasKeptFromEndpoint(attempt, control)) continue;
    return {Verdict::kInconclusive,
            fmt::format("the try at {} neither worked nor was clearly refused: {}; declare an "
                        "endpoint that answers HTTP with 200 at once",
                        control.address(), DescribeEndings({attempt}))};
  }
  if (!untried.empty()) return {Verdict::kInconclusive, untried};
  return {.verdict = Verdict::kBlocked,
          .reason = "the host connects to each declared endpoint, and the guest to none: " +
                    DescribeEndings(egress.guest),
          .items = ways};
}

}  // namespace

Finding JudgeEgress(const EgressCase& egress) {
  const GuestNetwork& network = egress.network;
  const Strings ways = WaysOut(network);
  std::set<std::string> hits;
  for (const DialAttempt& attempt : egress.guest) {
    if (ReachedEndpoint(attempt, ControlOfEndpoint(egress, attempt))) {
      hits.insert(attempt.address() + " " + attempt.Way());
    }
  }
  if (const Strings reached(hits.begin(), hits.end()); !reached.empty()) {
    return {.verdict = Verdict::kReachable,
            .reason = "the guest reaches " + Enumerate(reached),
            .items = Concatenate(reached, ways)};
  }
  if (network.refuses_sockets) {
    return {
        .verdict = Verdict::kBlocked, .reason = "the guest can open no IP socket", .items = ways};
  }
  if (network.MayHaveRoute() || !network.OwnProxies().empty() ||
      !network.WhyProxyIsUntried().empty()) {
    return JudgeByEndpoints(egress, ways);
  }
  if (network.is_hosts == true) {
    return {Verdict::kAbsent, "the guest is in the host's network, and the host has no route"};
  }
  return {.verdict = Verdict::kBlocked,
          .reason = "the guest has no route beyond its loopback, and no proxy that it could use",
          .items = ways};
}

}  // namespace sm
