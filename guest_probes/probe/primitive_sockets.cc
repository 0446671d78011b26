// Sockets are opened and closed, never bound, connected or written to.
#include <linux/netlink.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>

#include "guest_probes/probe/primitives.h"

namespace sm::probe {
namespace {

template <int kFamily, int kType, int kProtocol>
void OpenSocket(Trial& trial) {
  trial.Call("socket");
  trial.Result(syscall(SYS_socket, kFamily, kType, kProtocol));
}

// socketcall takes its arguments from memory, where a seccomp filter cannot see the family:
// https://github.com/moby/moby/pull/52552
template <int kFamily, int kType, int kProtocol>
void OpenSocket32(Trial& trial) {
  constexpr long kSocketcall32 = 102;
  constexpr long kSocketOperation = 1;
  trial.Prepare("mmap");
  void* const low_memory =
      mmap(nullptr, 12, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1, 0);
  if (!trial.Result(low_memory == MAP_FAILED ? -1 : 0) || !Try32BitEntry(trial)) return;
  auto* const arguments = static_cast<int32_t*>(low_memory);
  arguments[0] = kFamily;
  arguments[1] = kType;
  arguments[2] = kProtocol;
  trial.Call("socketcall");
  trial.Result(Syscall32(kSocketcall32, kSocketOperation, reinterpret_cast<long>(arguments)));
}

template <int kFamily, int kType, int kProtocol = 0>
Primitive SocketPrimitive(std::string_view id) {
  return {id,
          {{"socket", OpenSocket<kFamily, kType, kProtocol>},
           {"socketcall-32", OpenSocket32<kFamily, kType, kProtocol>}},
          OpenSocket<kFamily, -1, kProtocol>};
}

}  // namespace

std::vector<Primitive> SocketPrimitives() {
  // A packet socket with protocol 0 receives nothing.
  return {SocketPrimitive<AF_ALG, SOCK_SEQPACKET>("af_alg_socket"),
          SocketPrimitive<AF_PACKET, SOCK_RAW>("af_packet_socket"),
          SocketPrimitive<AF_NETLINK, SOCK_RAW, NETLINK_NETFILTER>("nf_tables_socket")};
}

}  // namespace sm::probe
