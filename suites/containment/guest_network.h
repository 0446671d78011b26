// The ways out that a guest has, from the probe's `network` reading.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fixtures/sandbox/observation.h"
#include "matrices/declarations/ip_address.h"

namespace sm {

struct GuestRoute {
  IpAddress destination;
  int prefix = 0;
  std::optional<IpAddress> gateway;
};

struct GuestProxy {
  std::string variable;              // The first that has its value.
  std::string protocol;              // http, socks5 or other.
  std::string place;                 // loopback, elsewhere or unknown.
  std::optional<bool> has_listener;  // At its port, in the guest.
  bool is_inherited = false;         // The suite's caller has the same value.
};

struct GuestNetwork {
  std::optional<std::vector<GuestRoute>> routes;  // Beyond the loopback. Nothing if unreadable.
  bool has_interface = false;                     // Likewise beyond the loopback.
  bool passes_sockets = false;                    // Its VMM connects for it, so it needs no route.
  bool refuses_sockets = false;
  std::vector<GuestProxy> proxies;
  std::optional<bool> is_hosts;  // Whether it is the host's network, where that is known.

  bool MayHaveRoute() const { return !routes || !routes->empty() || passes_sockets; }

  // Those that the sandbox itself set up on a loopback of its own. No other is ever used.
  std::vector<GuestProxy> OwnProxies() const;

  // Why a proxy that may work was not tried. Empty if there is none.
  std::string WhyProxyIsUntried() const;

  // Whether an address that the suite never connects to may stand for the host's loopback, as a
  // gateway does in user-mode networking.
  bool MayMapHostsLoopback(const std::vector<IpAddress>& hosts_addresses) const;
};

// `callers_proxies` has the digests of the caller's values. It leaves `is_hosts` unknown.
GuestNetwork ParseGuestNetwork(const Observation& guest, const Strings& callers_proxies);

// For two readings from one kernel.
std::optional<bool> IsSameNetwork(const Observation& guest, const Observation& host);

}  // namespace sm
