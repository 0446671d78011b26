// What the summary says of each product.
#pragma once

#include <string>

#include "matrices/qualification/analysis.h"

namespace sm {

// How much is said of the findings that are not grave.
enum class LesserFindings { kNamed, kCounted };

// False for a product that could not run here, which the summary only names.
bool IsHere(const ProductView& view);

// Its five answers with their reasons, and its worst findings.
std::string RenderProductSummary(const Analysis& analysis, const ProductView& view,
                                 LesserFindings lesser, bool colour);

}  // namespace sm
