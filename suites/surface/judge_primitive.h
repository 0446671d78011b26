#pragma once

#include <optional>
#include <string>

#include "matrices/declarations/probe_options.h"
#include "matrices/results/cell.h"
#include "suites/surface/attempt.h"

namespace sm {

// All that is known of one primitive in one sandbox.
struct PrimitiveCase {
  PrimitiveOptions options;
  Kernel kernel = Kernel::kHost;  // Which one answers the guest.
  bool local = true;
  PrimitiveAttempt guest;
  std::optional<PrimitiveAttempt> control;  // Unconfined on the host.
  std::optional<PrimitiveAttempt> peer;     // On the host, with the guest's credentials.
};

// Whether a control could change the verdict, and whether a peer could name the cause.
bool WantsControl(const PrimitiveCase& primitive);
bool WantsPeer(const PrimitiveCase& primitive);

// Reachable if any route got through. Blocked only if every route met a plain refusal.
Finding JudgePrimitive(const PrimitiveCase& primitive);

}  // namespace sm
