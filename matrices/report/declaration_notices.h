// What the products' files do that their authors may not have meant. None of it fails a run.
#pragma once

#include <vector>

#include "matrices/document/document.h"
#include "matrices/qualification/analysis.h"

namespace sm {

// One for each notice that the run recorded. Products with the same notice share an item.
std::vector<Item> ListDeclarationNotices(const Analysis& analysis);

}  // namespace sm
