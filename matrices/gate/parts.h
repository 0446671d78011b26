// Compares the parts of two findings: their items and their limits.
#pragma once

#include "matrices/results/cell.h"

namespace sm {

// What `after` exposes and `before` does not. Items are a set, but for those of mounts.h.
Strings WiderItems(Strings before, Strings after);

// Each limit of `before` that is larger or gone in `after`, as "pids.max 4096 (was 100)".
Strings LooserLimits(const Limits& before, const Limits& after);

// Each limit of `after` that is smaller than in `before`, likewise.
Strings TighterLimits(const Limits& before, const Limits& after);

// The items, then each limit as "pids.max 100".
Strings ListParts(Strings items, const Limits& limits);

}  // namespace sm
