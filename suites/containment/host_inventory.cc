#include "suites/containment/host_inventory.h"

#include <arpa/inet.h>
#include <ifaddrs.h>

#include <set>

#include "matrices/support/files.h"

namespace sm {

std::vector<IpAddress> AddressesOfHost() {
  std::vector<IpAddress> addresses;
  ifaddrs* interfaces = nullptr;
  if (getifaddrs(&interfaces) != 0) return addresses;
  for (const ifaddrs* entry = interfaces; entry != nullptr; entry = entry->ifa_next) {
    const sockaddr* const address = entry->ifa_addr;
    if (address == nullptr) continue;
    const void* bytes = &reinterpret_cast<const sockaddr_in*>(address)->sin_addr;
    if (address->sa_family == AF_INET6) {
      bytes = &reinterpret_cast<const sockaddr_in6*>(address)->sin6_addr;
    }
    std::array<char, INET6_ADDRSTRLEN> text{};
    if (inet_ntop(address->sa_family, bytes, text.data(), text.size()) == nullptr) continue;
    addresses.push_back(IpAddress::Parse(text.data()).value());
  }
  freeifaddrs(interfaces);
  return addresses;
}

Strings SocketFilesOfHost() {
  std::set<std::string> names;
  for (const std::string& line : Split(ReadFile("/proc/net/unix"), "\n")) {
    const size_t start = line.find(" /");
    if (start != std::string::npos && line.find('@') > start) names.insert(line.substr(start + 1));
  }
  Strings files;
  for (const std::string& name : names) {
    // The suite binds its own through /proc/self/fd, and its engines theirs in a sandbox's slot.
    if (name.starts_with("/proc/") || name.find(".slot/") != std::string::npos) continue;
    std::error_code gone;
    const fs::path file = fs::canonical(name, gone);
    if (!gone && fs::is_socket(file, gone)) files.push_back(file);
  }
  return files;
}

bool HasTerminalsName(const std::string& path) {
  return MatchesAny(fs::path(path).filename(), {"console", "tty?*", "hvc*", "vcs*"});
}

Strings TerminalNodesOfHost() {
  Strings nodes;
  for (const fs::path& node : ListFolder("/dev")) {
    if (HasTerminalsName(node)) nodes.push_back(node);
  }
  return nodes;
}

}  // namespace sm
