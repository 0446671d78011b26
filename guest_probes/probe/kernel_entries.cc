#include "guest_probes/probe/kernel_entries.h"

#include <fcntl.h>
#include <linux/netlink.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <map>
#include <stdexcept>

#include "guest_probes/probe/socket_routes.h"

namespace sm::probe {
namespace {

constexpr int kNoSuchSocketFlag = 0x100;
constexpr int kRejectedStream = SOCK_STREAM | kNoSuchSocketFlag;

template <int kFamily, int kType, int kProtocol = 0>
std::vector<Route> DrySocketRoutes() {
  return SocketRoutes<kFamily, kType | kNoSuchSocketFlag, kProtocol>();
}

void OpenSocketPair(Trial& trial) {
  std::array<int, 2> ends{};
  trial.Call("socketpair");
  trial.Result(syscall(SYS_socketpair, AF_UNIX, SOCK_STREAM, 0, ends.data()));
}

// On a socket that is not connected, the kernel finds the protocol and then says ENOTCONN. With
// a name of no length it looks for none.
template <int kLength>
void AskForTls(Trial& trial) {
  trial.Prepare("socket");
  const long fd = syscall(SYS_socket, AF_INET, SOCK_STREAM, 0);
  if (!trial.Result(fd)) return;
  trial.Call("setsockopt");
  trial.Result(syscall(SYS_setsockopt, fd, IPPROTO_TCP, TCP_ULP, "tls", kLength));
}

template <int kLength>
void AskForTls32(Trial& trial) {
  constexpr long kSetsockoptOperation = 14;
  trial.Prepare("socket");
  const long fd = syscall(SYS_socket, AF_INET, SOCK_STREAM, 0);
  if (!trial.Result(fd)) return;
  const int32_t name = CopyToLowMemory(trial, "tls", 3);
  if (name == 0) return;
  Socketcall32(trial, kSetsockoptOperation,
               {static_cast<int32_t>(fd), IPPROTO_TCP, TCP_ULP, name, kLength});
}

// O_NOTIFICATION_PIPE, whose header clashes with the C library's.
void OpenNotificationPipe(Trial& trial) {
  std::array<int, 2> ends{};
  trial.Call("pipe2");
  trial.Result(syscall(SYS_pipe2, ends.data(), O_EXCL));
}

// No sound device is opened. A filter on stat must not pass for a missing folder.
void LookForSoundDevices(Trial& trial) {
  struct stat status{};
  trial.Prepare("stat");
  if (stat("/dev/snd", &status) != 0 && errno != ENOENT) return trial.Failed(errno);
  trial.Call("stat");
  trial.Failed(S_ISDIR(status.st_mode) ? 0 : ENOENT);
}

std::vector<Route> Joined(std::vector<Route> routes, const std::vector<Route>& more) {
  routes.insert(routes.end(), more.begin(), more.end());
  return routes;
}

}  // namespace

std::vector<Route> EntryRoutes(const std::string& id) {
  const std::map<std::string, std::vector<Route>> own = {
      {"af_unix", Joined(SocketRoutes<AF_UNIX, SOCK_STREAM>(), {{"socketpair", OpenSocketPair}})},
      // IPv6 may be a module.
      {"af_inet", Joined(SocketRoutes<AF_INET, SOCK_STREAM>(),
                         {{"datagram", OpenSocket<AF_INET, SOCK_DGRAM, 0>},
                          {"ipv6", OpenSocket<AF_INET6, kRejectedStream, 0>}})},
      {"af_vsock", SocketRoutes<AF_VSOCK, SOCK_STREAM>()},
      {"rtnetlink", SocketRoutes<AF_NETLINK, SOCK_RAW, NETLINK_ROUTE>()},
      {"sock_diag", SocketRoutes<AF_NETLINK, SOCK_RAW, NETLINK_SOCK_DIAG>()},
      {"xfrm_netlink", SocketRoutes<AF_NETLINK, SOCK_RAW, NETLINK_XFRM>()},
      {"tls_ulp", {{"setsockopt", AskForTls<3>}, {"socketcall-32", AskForTls32<3>}}},
      {"watch_queue", {{"pipe2", OpenNotificationPipe}}},
      {"dev_snd", {{"stat", LookForSoundDevices}}}};
  return own.contains(id) ? own.at(id) : PrimitiveNamed(id).routes;
}

std::vector<Route> DryEntryRoutes(const std::string& id) {
  const std::map<std::string, std::vector<Route>> dry = {
      {"af_alg_socket", DrySocketRoutes<AF_ALG, SOCK_SEQPACKET>()},
      {"af_packet_socket", DrySocketRoutes<AF_PACKET, SOCK_RAW>()},
      {"af_vsock", DrySocketRoutes<AF_VSOCK, SOCK_STREAM>()},
      {"nf_tables_socket", DrySocketRoutes<AF_NETLINK, SOCK_RAW, NETLINK_NETFILTER>()},
      {"xfrm_netlink", DrySocketRoutes<AF_NETLINK, SOCK_RAW, NETLINK_XFRM>()},
      {"tls_ulp", {{"setsockopt", AskForTls<0>}, {"socketcall-32", AskForTls32<0>}}},
      // The control: a filter that refuses this one looks at the type, so the others show nothing.
      {"socket_type", {{"socket", OpenSocket<AF_UNIX, kRejectedStream, 0>}}}};
  if (!dry.contains(id)) throw std::invalid_argument("no such dry reading: " + id);
  return dry.at(id);
}

}  // namespace sm::probe
