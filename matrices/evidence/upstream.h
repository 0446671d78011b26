// The patch axis, upstream: how soon a fix is released.
#pragma once

#include <string>

#include "matrices/evidence/evidence.h"
#include "matrices/results/cell.h"

namespace sm {

struct FixRelease {
  bool exists = false;  // By the as-of date, as far as is known.
  std::string date;     // Of the first such release; empty if the release list lacks them all.
};

FixRelease FirstFixRelease(const Evidence& evidence, const Advisory& advisory);

// Lag is the first fixed release's date less the day of disclosure, and is summarised within a
// disclosure model only. Exposed by each advisory that has no fix, or got one late.
Finding JudgeUpstreamLag(const Evidence& evidence);

}  // namespace sm
