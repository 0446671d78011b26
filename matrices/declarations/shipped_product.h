// One shipped product, for a process that has no use for the others.
#pragma once

#include <filesystem>
#include <optional>

#include "matrices/declarations/product.h"

namespace sm {

// As LoadProducts gives it without an operator's folder. Nothing if `file` is no shipped product's.
std::optional<Product> LoadShippedProduct(const std::filesystem::path& file);

}  // namespace sm
