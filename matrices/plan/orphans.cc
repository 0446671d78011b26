#include "matrices/plan/orphans.h"

#include "matrices/declarations/engines.h"
#include "matrices/declarations/yaml.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

// A baseline whose product is gone would otherwise lose all its coverage unnoticed.
Strings OrphanedBaselines(const fs::path& config, const std::vector<Product>& products) {
  Strings problems;
  std::multimap<std::string, fs::path> baselines;
  baselines.merge(ListYamlFiles(config / "baselines"));
  for (const fs::path& folder : ListFolder(config / "baselines")) {
    const std::string id = folder.filename();
    if (fs::is_directory(folder) && !id.starts_with('.') && !ListYamlFiles(folder).empty()) {
      baselines.emplace(id, folder);
    }
  }
  for (const auto& [id, file] : baselines) {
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

// These may be on any engine, with or without a product, so only a slip in a name is a fault.
Strings MisnamedEvidence(const Settings& settings) {
  const fs::path evidence = *settings.config / "evidence";
  const Strings engines = EnginesWithEvidence(settings);
  Strings problems;
  for (const char* folder :
       {"fuzzing", "imported/advisories", "imported/releases", "imported/fuzzing"}) {
    for (const fs::path& file : ListFolder(evidence / folder)) {
      if (!IsYamlName(file) && file.extension() != ".json") continue;
      if (const auto meant = EngineMeantBy(file.stem(), engines)) {
        problems.push_back(fmt::format("{}: evidence on an unknown engine; did you mean '{}'?",
                                       file.string(), *meant));
      }
    }
  }
  return problems;
}

}  // namespace

Strings FindOrphanedFiles(const Settings& settings, const std::vector<Product>& products) {
  if (!settings.config) return {};
  return Concatenate(Concatenate(OrphanedBaselines(*settings.config, products),
                                 OrphanedEvidence(*settings.config, products)),
                     MisnamedEvidence(settings));
}

}  // namespace sm
