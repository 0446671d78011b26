#include "tools/remedies/remedy.h"

#include "matrices/declarations/yaml.h"
#include "matrices/support/error.h"

namespace sm {
namespace {

EngineTerms ReadTerms(const Json& entry) {
  return {.drop = entry.value("drop", Strings()),
          .add = entry.value("add", Strings()),
          .spec = entry.value("spec", Json::object()),
          .own_namespace = entry.value("namespace", ""),
          .wrapper = entry.value("wrapper", Strings()),
          .tmpfs_bytes = entry.value("tmpfs_bytes", int64_t{0})};
}

Remedy ReadRemedy(const Json& entry) {
  static const std::map<std::string, Remedy::Filter> filters = {
      {"", Remedy::Filter::kNone},
      {"native-entry", Remedy::Filter::kNativeEntry},
      {"allow-list", Remedy::Filter::kAllowList},
      {"widened-list", Remedy::Filter::kWidenedList},
      {"traced-calls", Remedy::Filter::kTracedCalls}};
  static const std::map<std::string, Remedy::User> users = {{"", Remedy::User::kUnchanged},
                                                            {"owner", Remedy::User::kOwner},
                                                            {"nobody", Remedy::User::kNobody}};
  Remedy remedy{.name = entry.at("name"),
                .breaks = entry.at("breaks"),
                .is_last_resort = entry.value("last_resort", false),
                .deny = entry.value("deny", Json::array()),
                .filter = filters.at(entry.value("filter", "")),
                .mask = entry.value("mask", Strings()),
                .read_only = entry.value("read_only", Strings()),
                .hide = entry.value("hide", Strings()),
                .replace = entry.value("replace", Strings()),
                .freeze = entry.value("freeze", Strings()),
                .guard = entry.value("guard", Strings()),
                .user = users.at(entry.value("user", "")),
                .map_ids = entry.value("map_ids", false)};
  // The schema has no other maps here.
  for (const auto& [engine, terms] : entry.items()) {
    if (terms.is_object()) remedy.terms[engine] = ReadTerms(terms);
  }
  return remedy;
}

}  // namespace

RemedyBook::RemedyBook(const std::filesystem::path& catalogues) {
  const Json schema = LoadSchema("catalogue");
  std::vector<std::pair<std::string, std::string>> uses;  // A cell, and a remedy's name.
  for (const auto& [stem, file] : ListYamlFiles(catalogues)) {
    const Json catalogue = LoadYaml(file, schema);
    for (const Json& probe : catalogue["probes"]) {
      const std::string cell = Join({catalogue["axis"], probe["id"]}, ".");
      cells_[cell] = {.advice = probe["remedy"], .stays = probe.value("stays", "")};
      for (const Json& entry : probe.value("harden", Json::array())) {
        uses.emplace_back(cell, entry.is_string() ? entry : entry["name"]);
        if (entry.is_object()) remedies_.push_back(ReadRemedy(entry));
      }
    }
  }
  for (const auto& [cell, name] : uses) {
    if (const auto count = std::ranges::count(remedies_, name, &Remedy::name); count != 1) {
      Fail("{}: harden: the catalogues declare the remedy '{}' {} times", cell, name, count);
    }
    Remedy& remedy = *std::ranges::find(remedies_, name, &Remedy::name);
    remedy.cells.push_back(cell);
    cells_[cell].remedies.push_back(&remedy);
  }
}

const CellRemedies& RemedyBook::For(const std::string& cell) const {
  static const CellRemedies none;
  const auto found = cells_.find(cell);
  return found == cells_.end() ? none : found->second;
}

}  // namespace sm
