#include "matrices/kernel/entry_points.h"

#include "matrices/declarations/yaml.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

std::map<std::string, EntryPoint> LoadEntryPoints() {
  using enum EntryPoint::Kind;
  const std::map<std::string, EntryPoint::Kind> kinds = {
      {"call", kCall}, {"socket", kSocket}, {"always", kAlways}, {"hardware", kHardware}};
  const Json file = LoadYaml(DataFolder() / "entry-points.yaml", LoadSchema("entry-points"));
  std::map<std::string, EntryPoint> entry_points;
  for (const auto& [id, entry] : file["entry_points"].items()) {
    const Json module = entry.value("module", Json::object());
    entry_points[id] = {.kind = kinds.at(entry.value("kind", "call")),
                        .probes = entry.value("probes", Strings()),
                        .through = entry.value("through", ""),
                        .capability = entry.value("capability", ""),
                        .module = {.name = module.value("name", ""),
                                   .listed_in = module.value("listed_in", ""),
                                   .as = module.value("as", "")},
                        .action = entry.value("action", "")};
  }
  return entry_points;
}

}  // namespace

const std::map<std::string, EntryPoint>& EntryPoints() {
  static const std::map<std::string, EntryPoint> entry_points = LoadEntryPoints();
  return entry_points;
}

const EntryPoint& EntryPointNamed(const std::string& id) {
  static const EntryPoint unknown;
  return id.empty() ? unknown : EntryPoints().at(id);
}

}  // namespace sm
