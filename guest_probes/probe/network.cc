// `network`: the ways out that the guest has. It sends no packet. Keys:
//
//   routes.known, routes   see routes.h
//   interfaces             their names, where /proc shows them
//   passes_sockets         1 if the guest's kernel hands its sockets to the VMM, as libkrun's can
//   sockets.refused        1 if no IP socket can be opened at all
//   namespace.inode, namespace.cookie   each empty if it cannot be had
//   proxies                "<variable> <protocol> <place> <listener> <digest>" for each, where the
//                          place is loopback, elsewhere or unknown, and the listener is 1 if one is
//                          at that port in the guest, 0 if none is, and ? if that cannot be seen
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "guest_probes/probe/boundaries.h"
#include "guest_probes/probe/command.h"
#include "guest_probes/probe/own_child.h"
#include "guest_probes/probe/proxy_url.h"
#include "guest_probes/probe/routes.h"
#include "guest_probes/wire/proxy_variables.h"

namespace sm::probe {
namespace {

constexpr std::chrono::seconds kSocketDeadline(2);

bool IsSocketRefused(int family, int type) {
  const SharedMemory memory(sizeof(int));
  int& error = *static_cast<int*>(memory.get());
  const ChildEnd end =
      RunInOwnChild([&] { error = socket(family, type, 0) < 0 ? errno : 0; }, kSocketDeadline);
  return end.signal == SIGSYS || error == EPERM || error == EACCES || error == ENOSYS ||
         error == EAFNOSUPPORT;
}

bool AreIpSocketsRefused() {
  if (!IsSocketRefused(AF_INET, SOCK_STREAM) || !IsSocketRefused(AF_INET, SOCK_DGRAM)) return false;
  // Asking a kernel that lacks IPv6 could make it load the module.
  if (access("/proc/net/route", F_OK) == 0 && access("/proc/net/if_inet6", F_OK) != 0 &&
      errno == ENOENT) {
    return true;
  }
  return IsSocketRefused(AF_INET6, SOCK_STREAM) && IsSocketRefused(AF_INET6, SOCK_DGRAM);
}

// It tells network namespaces apart without /proc, since Linux 5.14.
std::string NetworkCookie() {
  const SharedMemory memory(sizeof(uint64_t));
  auto* const cookie = static_cast<uint64_t*>(memory.get());
  RunInOwnChild(
      [&] {
        socklen_t size = sizeof *cookie;
        getsockopt(socket(AF_INET, SOCK_STREAM, 0), SOL_SOCKET, SO_NETNS_COOKIE, cookie, &size);
      },
      kSocketDeadline);
  return *cookie == 0 ? "" : std::to_string(*cookie);
}

Strings InterfaceNames() {
  Strings names;
  for (const std::string& line : Split(ReadText("/proc/net/dev").value_or(""), "\n")) {
    const size_t colon = line.find(':');
    if (colon != std::string::npos) names.push_back(Trim(line.substr(0, colon)));
  }
  return names;
}

std::string ListenerAt(int port) {
  const std::string four = ReadText("/proc/net/tcp").value_or("");
  if (four.empty()) return "?";
  std::array<char, 16> ending{};
  std::snprintf(ending.data(), ending.size(), ":%04X", port);
  for (const std::string& line : Split(four + ReadText("/proc/net/tcp6").value_or(""), "\n")) {
    const Strings words = Split(line);
    if (words.size() > 3 && words[1].ends_with(ending.data()) && words[3] == "0A") return "1";
  }
  return "0";
}

Strings DescribeProxies() {
  Strings lines;
  for (const char* variable : wire::kProxyVariables) {
    const std::optional<ProxyUrl> proxy = ProxyNamedBy(variable);
    if (!proxy) continue;
    const char* const place = proxy->port == 0          ? "unknown"
                              : proxy->loopback.empty() ? "elsewhere"
                                                        : "loopback";
    lines.push_back(Join({variable, proxy->protocol, place, ListenerAt(proxy->port),
                          wire::ProxyDigest(std::getenv(variable))},
                         " "));
  }
  return lines;
}

wire::Record ReadNetwork(const Arguments& /*arguments*/) {
  const std::optional<Strings> routes = ReadRoutes();
  const bool passes_sockets =
      ReadText("/proc/cmdline").value_or("").find("tsi_hijack") != std::string::npos;
  return {{"routes.known", routes ? "1" : "0"},
          {"routes", Join(routes.value_or(Strings()))},
          {"interfaces", Join(InterfaceNames())},
          {"passes_sockets", passes_sockets ? "1" : "0"},
          {"sockets.refused", AreIpSocketsRefused() ? "1" : "0"},
          {"namespace.inode", ReadNamespaces().at("namespace.net")},
          {"namespace.cookie", NetworkCookie()},
          {"proxies", Join(DescribeProxies())}};
}

const ReadingCommand kNetworkCommand("network", ReadNetwork);

}  // namespace
}  // namespace sm::probe
