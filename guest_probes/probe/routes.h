// The guest's routing tables, read without sending a packet.
#pragma once

#include <optional>

#include "guest_probes/probe/system.h"

namespace sm::probe {

// "<destination> <prefix length> <gateway, or ->" for each route that carries packets, over IPv4
// and IPv6. Nothing if neither netlink nor /proc gives the whole list.
std::optional<Strings> ReadRoutes();

}  // namespace sm::probe
