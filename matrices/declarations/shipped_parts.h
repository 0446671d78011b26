// Parsing YAML is slow, so the many short processes of a run load only the parts that they need.
#pragma once

#include <filesystem>
#include <optional>

#include "matrices/declarations/catalogue.h"
#include "matrices/declarations/product.h"

namespace sm {

// As LoadProducts gives it without an operator's folder. Nothing if `file` is no shipped product's.
std::optional<Product> LoadShippedProduct(const std::filesystem::path& file);

// Those of LoadCatalogue's probes that belong to the suite.
std::vector<Probe> LoadShippedSuite(const std::string& suite);

}  // namespace sm
