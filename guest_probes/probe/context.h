#pragma once

#include "guest_probes/wire/record.h"

namespace sm::probe {

// Who the probe runs as and on which kernel, under keys that begin with "context.".
wire::Record ReadContext();

}  // namespace sm::probe
