// What the host has just now that a guest might see. Nothing is opened or connected to.
#pragma once

#include <vector>

#include "matrices/declarations/ip_address.h"
#include "matrices/support/text.h"

namespace sm {

std::vector<IpAddress> AddressesOfHost();

// The socket files that /proc/net/unix names, with their links resolved, but for those of any run
// of the suite.
Strings SocketFilesOfHost();

// Whether a node is named as consoles and serial lines are.
bool HasTerminalsName(const std::string& path);

// Those in /dev.
Strings TerminalNodesOfHost();

}  // namespace sm
