#pragma once

#include <vector>

#include "matrices/declarations/product.h"

namespace sm {

// A problem for each of the operator's baselines and bodies of evidence that no cell would read.
Strings FindOrphanedFiles(const Settings& settings, const std::vector<Product>& products);

}  // namespace sm
