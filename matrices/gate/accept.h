// Takes what a run saw into an operator's baseline.
#pragma once

#include <string>
#include <vector>

#include "matrices/gate/baseline.h"
#include "matrices/results/cell.h"

namespace sm {

struct AcceptRequest {
  // Whether the operator named these cells. Only then does a skipped or inconclusive cell lose its
  // entry, so that giving up coverage is always deliberate.
  bool named = false;
  std::string reason;   // Put on each exposure that is new or, if named, accepted again.
  std::string expires;  // Likewise.
};

// Changes the entries of `cells` and no others. Returns what changed or was left, a line a cell.
Strings Accept(const std::vector<Cell>& cells, const AcceptRequest& request, Baseline& baseline);

}  // namespace sm
