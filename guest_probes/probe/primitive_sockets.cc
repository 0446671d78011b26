#include <linux/netlink.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include <algorithm>

#include "guest_probes/probe/socket_routes.h"

namespace sm::probe {
namespace {

template <int kFamily, int kType, int kProtocol = 0>
Primitive SocketPrimitive(std::string_view id) {
  return {id, SocketRoutes<kFamily, kType, kProtocol>(), OpenSocket<kFamily, -1, kProtocol>};
}

}  // namespace

void Socketcall32(Trial& trial, long operation, const std::array<int32_t, 5>& arguments) {
  constexpr long kSocketcall32 = 102;
  trial.Prepare("mmap");
  void* const low_memory = mmap(nullptr, sizeof arguments, PROT_READ | PROT_WRITE,
                                MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1, 0);
  if (!trial.Result(low_memory == MAP_FAILED ? -1 : 0) || !Try32BitEntry(trial)) return;
  std::ranges::copy(arguments, static_cast<int32_t*>(low_memory));
  trial.Call("socketcall");
  trial.Result(Syscall32(kSocketcall32, operation, reinterpret_cast<long>(low_memory)));
}

std::vector<Primitive> SocketPrimitives() {
  // A packet socket with protocol 0 receives nothing.
  return {SocketPrimitive<AF_ALG, SOCK_SEQPACKET>("af_alg_socket"),
          SocketPrimitive<AF_PACKET, SOCK_RAW>("af_packet_socket"),
          SocketPrimitive<AF_NETLINK, SOCK_RAW, NETLINK_NETFILTER>("nf_tables_socket")};
}

}  // namespace sm::probe
