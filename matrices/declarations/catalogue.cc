#include "matrices/declarations/catalogue.h"

#include "matrices/declarations/yaml.h"
#include "matrices/support/install.h"

namespace sm {

const Strings& Axes() {
  static const Strings axes = {"surface", "leakage", "stackability", "cve", "patch", "fuzzing"};
  return axes;
}

std::vector<Probe> LoadCatalogue() {
  const Json schema = LoadSchema("catalogue");
  std::vector<Probe> catalogue;
  for (const auto& [name, file] : ListYamlFiles(DataFolder() / "catalogues")) {
    Json shared = LoadYaml(file, schema);
    const Json entries = std::move(shared["probes"]);
    for (const Json& entry : entries) {
      Json probe = Probe();
      probe.update(shared);
      probe.update(entry);
      catalogue.push_back(probe);
    }
  }
  const auto rank = [](const Probe& probe) {
    return std::pair(std::find(Axes().begin(), Axes().end(), probe.axis), probe.kind != "probe");
  };
  std::stable_sort(catalogue.begin(), catalogue.end(),
                   [&](const Probe& a, const Probe& b) { return rank(a) < rank(b); });
  return catalogue;
}

std::vector<Probe> ProbesFor(const Product& product, const std::vector<Probe>& catalogue) {
  std::vector<Probe> probes;
  for (const Probe& probe : catalogue) {
    if (!probe.when.empty() && !product.document.contains(Json::json_pointer(probe.when))) continue;
    if (probe.for_each.empty()) {
      probes.push_back(probe);
      continue;
    }
    const Json members = product.document.value(Json::json_pointer(probe.for_each), Json::object());
    for (const auto& member : members.items()) {
      Probe& instance = probes.emplace_back(probe);
      instance.id = Substitute(probe.id, {{"key", member.key()}});
      instance.options["key"] = member.key();
      instance.options["value"] = member.value();
    }
  }
  return probes;
}

}  // namespace sm
