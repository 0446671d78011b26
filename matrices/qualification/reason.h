// Why a product got an answer, in a few words.
#pragma once

#include <cstddef>
#include <string>

#include "matrices/qualification/analysis.h"

namespace sm {

// As in "14 of 28 identifiers leak", for the answer at that place in `view.answers`. It is made
// from the facts that decided, so it also holds under an operator's rules. For a caveat, those are
// the facts that keep the product from qualifying.
std::string ReasonOf(const Analysis& analysis, const ProductView& view, size_t question);

// The product qualifies on hardening, which says only that layers can be added, and some are off.
// Such an answer must not look like a clean one.
bool IsOnlyHardenable(const Analysis& analysis, const ProductView& view, size_t question);

}  // namespace sm
