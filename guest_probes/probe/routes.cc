#include "guest_probes/probe/routes.h"

#include <arpa/inet.h>
#include <linux/rtnetlink.h>
#include <net/route.h>
#include <sys/socket.h>

#include <array>
#include <bit>
#include <cstring>

#include "guest_probes/probe/own_child.h"

namespace sm::probe {
namespace {

using RouteAddress = std::array<unsigned char, 16>;

std::string RouteLine(int family, const RouteAddress& destination, int prefix,
                      const RouteAddress& gateway) {
  const auto text = [&](const RouteAddress& address) {
    std::array<char, INET6_ADDRSTRLEN> buffer{};
    return std::string(inet_ntop(family, address.data(), buffer.data(), buffer.size()));
  };
  return text(destination) + " " + std::to_string(prefix) + " " +
         (gateway == RouteAddress() ? "-" : text(gateway));
}

// A local route to a whole network is how a transparent proxy takes the packets.
void AddNetlinkRoute(nlmsghdr* message, Strings& routes) {
  auto* const route = reinterpret_cast<rtmsg*>(message + 1);
  if (route->rtm_family != AF_INET && route->rtm_family != AF_INET6) return;
  const bool is_one_address = route->rtm_dst_len == (route->rtm_family == AF_INET ? 32 : 128);
  if (route->rtm_type != RTN_UNICAST && (route->rtm_type != RTN_LOCAL || is_one_address)) return;
  RouteAddress destination{};
  RouteAddress gateway{};
  auto left = static_cast<int>(RTM_PAYLOAD(message));
  for (rtattr* part = RTM_RTA(route); RTA_OK(part, left); part = RTA_NEXT(part, left)) {
    const size_t size = std::min<size_t>(RTA_PAYLOAD(part), sizeof(RouteAddress));
    if (part->rta_type == RTA_DST) std::memcpy(destination.data(), RTA_DATA(part), size);
    if (part->rta_type == RTA_GATEWAY) std::memcpy(gateway.data(), RTA_DATA(part), size);
  }
  routes.push_back(RouteLine(route->rtm_family, destination, route->rtm_dst_len, gateway));
}

// Of every table; see rtnetlink(7). The socket goes with the child that calls this.
std::optional<Strings> RoutesFromNetlink() {
  const int fd = socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, NETLINK_ROUTE);
  struct {
    nlmsghdr header;
    rtmsg route;
  } request{.header = {sizeof request, RTM_GETROUTE, NLM_F_REQUEST | NLM_F_DUMP, 1, 0}};
  if (fd < 0 || send(fd, &request, sizeof request, 0) < 0) return std::nullopt;
  Strings routes;
  alignas(nlmsghdr) std::array<char, 65536> buffer;
  for (ssize_t left = 0; (left = recv(fd, buffer.data(), buffer.size(), 0)) > 0;) {
    for (auto* message = reinterpret_cast<nlmsghdr*>(buffer.data()); NLMSG_OK(message, left);
         message = NLMSG_NEXT(message, left)) {
      if (message->nlmsg_type == NLMSG_ERROR) return std::nullopt;
      if (message->nlmsg_type == NLMSG_DONE) return routes;
      if (message->nlmsg_type == RTM_NEWROUTE) AddNetlinkRoute(message, routes);
    }
  }
  return std::nullopt;
}

std::optional<Strings> RoutesFromNetlinkInOwnChild() {
  constexpr size_t kRoom = size_t{256} << 10;
  const SharedMemory memory(kRoom);
  char* const text = static_cast<char*>(memory.get());
  RunInOwnChild(
      [&] {
        const std::optional<Strings> routes = RoutesFromNetlink();
        const std::string lines = routes ? Join(*routes) + "\n" : "";
        if (lines.size() < kRoom) lines.copy(text, kRoom);
      },
      std::chrono::seconds(3));
  if (text[0] == '\0') return std::nullopt;
  return Split(text, "\n");
}

uint32_t HexWord(const std::string& digits) { return std::stoul(digits, nullptr, 16); }

RouteAddress FromProcIpv4(const std::string& digits) {
  RouteAddress address{};
  const uint32_t word = HexWord(digits);
  std::memcpy(address.data(), &word, sizeof word);
  return address;
}

RouteAddress FromProcIpv6(const std::string& digits) {
  RouteAddress address{};
  for (size_t i = 0; i < address.size(); ++i) address[i] = HexWord(digits.substr(2 * i, 2));
  return address;
}

// For IPv4 this has only the main table. A file that is masked lacks even its heading.
std::optional<Strings> RoutesFromProc() {
  const std::string four = ReadText("/proc/net/route").value_or("");
  const std::optional<std::string> six = ReadText("/proc/net/ipv6_route");
  if ((!six && errno != ENOENT) || !four.starts_with("Iface")) return std::nullopt;
  Strings routes;
  for (const std::string& line : Split(four, "\n")) {
    const Strings words = Split(line);
    if (words.at(0) == "Iface" || (HexWord(words.at(3)) & RTF_REJECT) != 0) continue;
    routes.push_back(RouteLine(AF_INET, FromProcIpv4(words[1]), std::popcount(HexWord(words.at(7))),
                               FromProcIpv4(words[2])));
  }
  for (const std::string& line : Split(six.value_or(""), "\n")) {
    const Strings words = Split(line);
    if ((HexWord(words.at(8)) & (RTF_REJECT | RTF_LOCAL)) != 0) continue;
    routes.push_back(RouteLine(AF_INET6, FromProcIpv6(words[0]),
                               static_cast<int>(HexWord(words[1])), FromProcIpv6(words[4])));
  }
  return routes;
}

}  // namespace

std::optional<Strings> ReadRoutes() {
  const std::optional<Strings> routes = RoutesFromNetlinkInOwnChild();
  return routes ? routes : RoutesFromProc();
}

}  // namespace sm::probe
