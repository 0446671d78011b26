#pragma once

#include "matrices/qualification/analysis.h"

namespace sm {

// Whether the cell's setting may be suggested for the product's file. A trial of the product's own
// option uses the suite's sample policy, which would loosen a stricter one that is already on.
bool OnlyTightens(const ProductView& view, const Cell& cell);

}  // namespace sm
