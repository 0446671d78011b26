// The two ways to a socket. It is opened and closed, never bound, connected or written to.
#pragma once

#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <vector>

#include "guest_probes/probe/primitives.h"

namespace sm::probe {

// An address that a 32-bit call can take, or 0 after a failed step.
int32_t CopyToLowMemory(Trial& trial, const void* bytes, size_t size);

// socketcall takes its arguments from memory, where a seccomp filter cannot see them:
// https://github.com/moby/moby/pull/52552
void Socketcall32(Trial& trial, long operation, const std::array<int32_t, 5>& arguments);

template <int kFamily, int kType, int kProtocol>
void OpenSocket(Trial& trial) {
  trial.Call("socket");
  trial.Result(syscall(SYS_socket, kFamily, kType, kProtocol));
}

template <int kFamily, int kType, int kProtocol>
void OpenSocket32(Trial& trial) {
  constexpr long kSocketOperation = 1;
  Socketcall32(trial, kSocketOperation, {kFamily, kType, kProtocol});
}

template <int kFamily, int kType, int kProtocol = 0>
std::vector<Route> SocketRoutes() {
  return {{"socket", OpenSocket<kFamily, kType, kProtocol>},
          {"socketcall-32", OpenSocket32<kFamily, kType, kProtocol>}};
}

}  // namespace sm::probe
