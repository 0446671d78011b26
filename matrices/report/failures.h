// The cells that failed, as a report lists them.
#pragma once

#include <vector>

#include "matrices/document/document.h"
#include "matrices/qualification/analysis.h"

namespace sm {

// Errors, lost coverage, and then regressions with the gravest first. Cells that failed for one
// cause share an item. Exposures that are not yet reviewed are not among them.
std::vector<Item> ListFailures(const Analysis& analysis);

// Only the errors.
std::vector<Item> ListErrors(const Analysis& analysis);

// An item for each product without a baseline. Its details are the exposures, the gravest first.
std::vector<Item> ListUnreviewed(const Analysis& analysis);

// Every failed cell, in the order of those lists.
std::vector<const Cell*> FailedCells(const Analysis& analysis);

}  // namespace sm
