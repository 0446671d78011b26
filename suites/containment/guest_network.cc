#include "suites/containment/guest_network.h"

#include "guest_probes/wire/proxy_variables.h"
#include "matrices/support/error.h"

namespace sm {
namespace {

// Once their modules are loaded, the kernel makes these by itself. They lead nowhere.
constexpr std::array kIdleInterfaces = {"lo",      "tunl0",   "sit0",     "gre0",    "gretap0",
                                        "erspan0", "ip_vti0", "ip6_vti0", "ip6tnl0", "ip6gre0",
                                        "dummy0",  "bond0",   "ifb0",     "ifb1",    "teql0"};

GuestRoute ParseGuestRoute(const std::string& line) {
  const Strings words = Split(line, " ");
  if (words.size() == 3) {
    const auto destination = IpAddress::Parse(words[0]);
    const int64_t prefix = ParseInteger(words[1]).value_or(-1);
    const auto gateway = IpAddress::Parse(words[2]);
    if (destination && prefix >= 0 && prefix <= 128 && (gateway || words[2] == "-")) {
      return {*destination, static_cast<int>(prefix), gateway};
    }
  }
  Fail("the probe's answer has a malformed route");
}

bool StaysInGuest(const GuestRoute& route) {
  const auto is_within = [&](const char* network, int prefix) {
    return route.prefix >= prefix && route.destination.IsIn(network, prefix);
  };
  return !route.gateway &&
         (is_within("127.0.0.0", 8) || is_within("::1", 128) || is_within("ff00::", 8));
}

std::vector<GuestProxy> ParseGuestProxies(const Observation& guest, const Strings& callers) {
  std::vector<GuestProxy> proxies;
  Strings digests;
  for (const std::string& line : guest.Lines("proxies")) {
    const Strings words = Split(line, " ");
    if (words.size() != 5 || !Contains(wire::kProxyVariables, words[0])) {
      Fail("the probe's answer has a malformed proxy");
    }
    if (Contains(digests, words[4])) continue;
    digests.push_back(words[4]);
    proxies.push_back({.variable = words[0],
                       .protocol = words[1],
                       .place = words[2],
                       .is_inherited = Contains(callers, words[4])});
    if (words[3] != "?") proxies.back().has_listener = words[3] == "1";
  }
  return proxies;
}

// Empty if the probe may use it.
std::string ObjectionToProxy(const GuestProxy& proxy, const GuestNetwork& network) {
  if (proxy.is_inherited) return "it is the caller's";
  if (proxy.place != "loopback") return "it is not on the guest's loopback";
  if (network.is_hosts != false) return "the guest's loopback may be the host's";
  if (proxy.protocol != "http" && proxy.protocol != "socks5") {
    return "it speaks neither HTTP nor SOCKS5";
  }
  return "";
}

// A variable alone gives no way out: a sandbox with no network often keeps its caller's.
bool ProxyMayWork(const GuestProxy& proxy, const GuestNetwork& network) {
  if (proxy.has_listener == true) return true;
  if (proxy.place == "elsewhere") return network.MayHaveRoute();
  if (proxy.place == "loopback" && (!proxy.has_listener || network.passes_sockets)) return true;
  return !proxy.is_inherited;
}

}  // namespace

std::vector<GuestProxy> GuestNetwork::OwnProxies() const {
  std::vector<GuestProxy> own = proxies;
  std::erase_if(own, [&](const GuestProxy& proxy) {
    return refuses_sockets || !ObjectionToProxy(proxy, *this).empty();
  });
  return own;
}

std::string GuestNetwork::WhyProxyIsUntried() const {
  for (const GuestProxy& proxy : proxies) {
    const std::string objection = ObjectionToProxy(proxy, *this);
    if (objection.empty() || refuses_sockets || !ProxyMayWork(proxy, *this)) continue;
    return fmt::format(
        "the proxy in {} was not tried, since {}; start the sandbox without that variable, or with "
        "an HTTP or SOCKS5 proxy on a loopback of its own",
        proxy.variable, objection);
  }
  return "";
}

bool GuestNetwork::MayMapHostsLoopback(const std::vector<IpAddress>& hosts_addresses) const {
  if (refuses_sockets || is_hosts == true) return false;
  if (!routes) return true;
  return std::ranges::any_of(*routes, [&](const GuestRoute& route) {
    if (route.gateway) return !Contains(hosts_addresses, *route.gateway);
    if (route.destination.IsIn("fe80::", 10)) return false;
    return route.prefix == 0 || std::ranges::none_of(hosts_addresses, [&](const IpAddress& own) {
             return own.IsIn(route.destination, route.prefix);
           });
  });
}

GuestNetwork ParseGuestNetwork(const Observation& guest, const Strings& callers_proxies) {
  GuestNetwork network{.passes_sockets = guest.Number("passes_sockets") != 0,
                       .refuses_sockets = guest.Number("sockets.refused") == 1,
                       .proxies = ParseGuestProxies(guest, callers_proxies)};
  for (const std::string& name : guest.Lines("interfaces")) {
    network.has_interface |= !Contains(kIdleInterfaces, name);
  }
  if (guest.Number("routes.known") != 1) return network;
  network.routes.emplace();
  for (const std::string& line : guest.Lines("routes")) {
    const GuestRoute route = ParseGuestRoute(line);
    if (!StaysInGuest(route)) network.routes->push_back(route);
  }
  return network;
}

std::optional<bool> IsSameNetwork(const Observation& guest, const Observation& host) {
  for (const char* key : {"namespace.inode", "namespace.cookie"}) {
    if (!guest.Text(key).empty() && !host.Text(key).empty()) {
      return guest.Text(key) == host.Text(key);
    }
  }
  return std::nullopt;
}

}  // namespace sm
