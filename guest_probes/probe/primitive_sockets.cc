#include <linux/netlink.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include <cstring>

#include "guest_probes/probe/socket_routes.h"

namespace sm::probe {
namespace {

template <int kFamily, int kType, int kProtocol = 0>
Primitive SocketPrimitive(std::string_view id) {
  return {id, SocketRoutes<kFamily, kType, kProtocol>(), OpenSocket<kFamily, -1, kProtocol>};
}

}  // namespace

int32_t CopyToLowMemory(Trial& trial, const void* bytes, size_t size) {
  trial.Prepare("mmap");
  void* const copy =
      mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1, 0);
  if (!trial.Result(copy == MAP_FAILED ? -1 : 0)) return 0;
  std::memcpy(copy, bytes, size);
  return static_cast<int32_t>(reinterpret_cast<intptr_t>(copy));
}

void Socketcall32(Trial& trial, long operation, const std::array<int32_t, 5>& arguments) {
  constexpr long kSocketcall32 = 102;
  const int32_t address = CopyToLowMemory(trial, arguments.data(), sizeof arguments);
  if (address == 0 || !Try32BitEntry(trial)) return;
  trial.Call("socketcall");
  trial.Result(Syscall32(kSocketcall32, operation, address));
}

std::vector<Primitive> SocketPrimitives() {
  // A packet socket with protocol 0 receives nothing.
  return {SocketPrimitive<AF_ALG, SOCK_SEQPACKET>("af_alg_socket"),
          SocketPrimitive<AF_PACKET, SOCK_RAW>("af_packet_socket"),
          SocketPrimitive<AF_NETLINK, SOCK_RAW, NETLINK_NETFILTER>("nf_tables_socket")};
}

}  // namespace sm::probe
