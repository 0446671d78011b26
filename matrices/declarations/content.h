// Tells from what a file holds whether it is one of the suite's, whatever its name and place.
#pragma once

#include <filesystem>

#include "matrices/support/text.h"

namespace sm {

enum class Content {
  kForeign,  // A program, or YAML or JSON with other keys.
  kUnclear,  // Prose, nothing, or YAML too broken to tell.
  kProduct,
  kProductPatch,  // It has only keys that a product may have, but names no driver or product.
  kBaseline,
  kEvidence,
  kEvidencePolicy,
  kRules,
};

// `product_ids` are those that the file might extend.
Content ContentOf(const std::filesystem::path& file, const Strings& product_ids);

}  // namespace sm
