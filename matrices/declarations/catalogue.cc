#include "matrices/declarations/catalogue.h"

#include "matrices/declarations/axes.h"
#include "matrices/declarations/probe_options.h"
#include "matrices/declarations/shipped_parts.h"
#include "matrices/declarations/yaml.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"

namespace sm {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ModuleNeed, name, listed_in, as, device)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Needs, local, root, program, lasting_engine,
                                                processes, module)

void to_json(Json& json, const Probe& probe) {
  json = {{"id", probe.id},
          {"axis", probe.axis},
          {"kind", probe.kind},
          {"set", probe.set},
          {"suite", probe.suite},
          {"purpose", probe.purpose},
          {"source", probe.source},
          {"remedy", probe.remedy},
          {"options", probe.options},
          {"boots", probe.boots},
          {"exclusive", probe.exclusive},
          {"when", probe.when},
          {"for_each", probe.for_each},
          {"history", probe.history}};
  if (probe.needs != Needs()) json["needs"] = probe.needs;
}

void from_json(const Json& json, Probe& probe) {
  probe = {.id = json.at("id"),
           .axis = json.at("axis"),
           .kind = json.at("kind"),
           .set = json.at("set"),
           .suite = json.at("suite"),
           .purpose = json.at("purpose"),
           .source = json.at("source"),
           .remedy = json.at("remedy"),
           .options = json.at("options"),
           .needs = json.value("needs", Needs()),
           .boots = json.at("boots"),
           .exclusive = json.at("exclusive"),
           .when = json.at("when"),
           .for_each = json.at("for_each"),
           .history = json.at("history")};
}

namespace {

// The probes of the folder's files that hold `text`.
std::vector<Probe> LoadCataloguesWith(const fs::path& folder, const std::string& text) {
  Json schema = LoadSchema("catalogue");
  schema["properties"]["axis"]["enum"] = kAxes;
  std::vector<Probe> catalogue;
  for (const auto& [name, file] : ListYamlFiles(folder)) {
    if (ReadFile(file).find(text) == std::string::npos) continue;
    Json shared = LoadYaml(file, schema);
    const Json entries = std::move(shared["probes"]);
    for (const Json& entry : entries) {
      Json probe = Probe();
      probe.update(shared);
      probe.update(entry);
      try {
        CheckOptions(catalogue.emplace_back(probe));
      } catch (const Error& error) {
        Fail("{}: {}", file.string(), error.what());
      }
    }
  }
  const auto rank = [](const Probe& probe) {
    return std::pair(PlaceOfAxis(probe.axis), probe.kind != "probe");
  };
  std::stable_sort(catalogue.begin(), catalogue.end(),
                   [&](const Probe& a, const Probe& b) { return rank(a) < rank(b); });
  return catalogue;
}

}  // namespace

std::vector<Probe> LoadCatalogue() { return LoadCatalogue(DataFolder() / "catalogues"); }

std::vector<Probe> LoadCatalogue(const fs::path& folder) { return LoadCataloguesWith(folder, ""); }

std::vector<Probe> LoadShippedSuite(const std::string& suite) {
  std::vector<Probe> probes = LoadCataloguesWith(DataFolder() / "catalogues", suite);
  std::erase_if(probes, [&](const Probe& probe) { return probe.suite != suite; });
  return probes;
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
      instance.options["value"] = member.value();
    }
  }
  return probes;
}

}  // namespace sm
