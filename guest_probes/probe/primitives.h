// A primitive is one benign call or open, undone when its child exits.
#pragma once

#include <string_view>
#include <vector>

#include "guest_probes/probe/trial.h"

namespace sm::probe {

// One way to a primitive. A sandbox that closes one may leave another open.
struct Route {
  std::string_view name;
  void (*attempt)(Trial&);
};

struct Primitive {
  std::string_view id;
  std::vector<Route> routes;
  // The first route's syscall with arguments that the kernel rejects. If that fails just as the
  // proper call does, something answered before the kernel looked.
  void (*malformed)(Trial&) = nullptr;
};

std::vector<Primitive> SyscallPrimitives();
std::vector<Primitive> SocketPrimitives();
std::vector<Primitive> FilePrimitives();

// Throws if there is none.
Primitive PrimitiveNamed(const std::string& id);

// Enters the kernel as a 32-bit program would. Returns like syscall(2).
long Syscall32(long number, long first = -1, long second = 0, long third = 0);

// The measured call of the 32-bit entry itself. True if it is open.
bool Try32BitEntry(Trial& trial);

}  // namespace sm::probe
