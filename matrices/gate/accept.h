// Takes what a run saw into an operator's baseline.
#pragma once

#include <string>
#include <vector>

#include "matrices/gate/baseline.h"
#include "matrices/results/cell.h"

namespace sm {

struct AcceptRequest {
  // The arguments that chose the cells. A cell without a verdict loses its entry only if its whole
  // name is among them, so that giving up coverage is always deliberate.
  Strings chosen;
  std::string reason;             // Put on each exposure that is new or, if chosen, accepted again.
  std::string expires;            // Likewise.
  int revision = kFirstRevision;  // Of the probes that made the run.
};

// Changes the entries of `cells` and no others. Returns what changed or was left, a line a cell.
Strings Accept(const std::vector<Cell>& cells, const AcceptRequest& request, Baseline& baseline);

// After Accept: records that the baseline has reviewed `revision`, once nothing that changed up to
// it is left unseen. `histories` has every cell of the product, by key.
void MarkReviewed(const std::vector<Cell>& cells,
                  const std::map<std::string, ProbeHistory>& histories, int revision,
                  Baseline& baseline);

}  // namespace sm
