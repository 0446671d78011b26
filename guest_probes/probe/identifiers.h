// An identifier is read as a list of items, in the same way in a guest and on the host.
#pragma once

#include <string_view>
#include <vector>

#include "guest_probes/probe/system.h"

namespace sm::probe {

struct Reading {
  int error = 0;  // The errno, if no source could be read.
  Strings items;  // A counter is "<name> <number>".
};

struct Identifier {
  std::string_view id;
  Reading (*read)();
};

std::vector<Identifier> Identifiers();

}  // namespace sm::probe
