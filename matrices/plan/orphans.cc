#include "matrices/plan/orphans.h"

#include "matrices/declarations/yaml.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

// A baseline whose product is gone would otherwise lose all its coverage unnoticed.
Strings OrphanedBaselines(const fs::path& config, const std::vector<Product>& products) {
  Strings problems;
  for (const auto& [id, file] : ListYamlFiles(config / "baselines")) {
    try {
      FindProduct(products, id);
    } catch (const Error& error) {
      problems.push_back(fmt::format("{}: a baseline for an {}", file.string(), error.what()));
    }
  }
  return problems;
}

// Evidence under a misspelt name would never be read, and its advisories would count for nothing.
Strings OrphanedEvidence(const fs::path& config, const std::vector<Product>& products) {
  Strings problems;
  for (const std::string kind : {"advisories", "releases", "pins"}) {
    const bool is_by_product = kind == "pins";
    Strings names;
    for (const Product& product : products) {
      names.push_back(is_by_product ? product.id : product.engine());
    }
    for (const auto& [name, file] : ListYamlFiles(config / "evidence" / kind)) {
      if (Contains(names, name) || ListYamlFiles(DataFolder() / "evidence" / kind).contains(name)) {
        continue;
      }
      problems.push_back(fmt::format("{}: no product has the {} '{}'; did you mean '{}'?",
                                     file.string(), is_by_product ? "id" : "engine",
                                     Printable(name, 60), Nearest(name, names)));
    }
  }
  return problems;
}

}  // namespace

Strings FindOrphanedFiles(const Settings& settings, const std::vector<Product>& products) {
  if (!settings.config) return {};
  return Concatenate(OrphanedBaselines(*settings.config, products),
                     OrphanedEvidence(*settings.config, products));
}

}  // namespace sm
