#pragma once

#include <chrono>
#include <string>

#include "fixtures/sandbox/observation.h"
#include "matrices/declarations/probe_options.h"
#include "matrices/results/cell.h"

namespace sm {

struct IdentifierReading {
  int error = 0;
  Strings items;
};

IdentifierReading ParseReading(const Observation& observation, const std::string& id);

// A guest's reading, between two of the host's.
struct IdentifierCase {
  IdentifierOptions options;
  Kernel kernel = Kernel::kHost;
  IdentifierReading before;
  IdentifierReading guest;
  IdentifierReading after;
  std::chrono::milliseconds elapsed{};  // From the first reading to the last.
};

// Readable is not leaked: a leak is the host's own value. No value goes into the finding.
Finding JudgeIdentifier(const IdentifierCase& identifier);

}  // namespace sm
