#pragma once

#include "guest_probes/probe/command.h"

namespace sm::probe {

// The answer of the command `primitive`, `identifier` or `boundary`, which is the first word.
// Throws for anything else.
wire::Record TakeReading(const Arguments& call);

}  // namespace sm::probe
