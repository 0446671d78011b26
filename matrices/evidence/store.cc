#include "matrices/evidence/store.h"

#include <algorithm>
#include <utility>

#include "matrices/declarations/yaml.h"
#include "matrices/evidence/future.h"
#include "matrices/evidence/revisions.h"
#include "matrices/support/date.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"

namespace sm {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EvidencePolicy, window_months, coordinated_within_days,
                                   moderate_after_days, frozen_after_days, stale_after_days,
                                   fail_when_stale)

namespace {

constexpr int kEvidenceSchema = 1;

Body BodyOf(Json document, const fs::path& file) {
  Body body;
  try {
    if (!document.is_object() || document["schema"] != kEvidenceSchema) {
      Fail("not evidence of schema {}", kEvidenceSchema);
    }
    if (document.contains("known_through") &&
        !ParseDate(document["known_through"].get<std::string>())) {
      Fail("known_through is not a date");
    }
    if (document.contains("advisories")) document["advisories"].get_to(body.advisories);
  } catch (const std::exception& error) {
    Fail("{}: {}", file.string(), error.what());
  }
  document.erase("advisories");
  body.document = std::move(document);
  return body;
}

Body LoadWritten(const fs::path& root, const std::string& kind, const std::string& name) {
  const auto files = ListYamlFiles(root / "evidence" / kind);
  if (!files.contains(name)) return {};
  return BodyOf(LoadYaml(files.at(name), LoadSchema("evidence/" + kind)), files.at(name));
}

// The shipped layer is trusted, so that a host whose clock is behind still reads it.
void SetAsideFutureDates(const Settings& settings, const fs::path& place, const Body& shipped,
                         const Body& operators, Body& imported, Body& body) {
  const std::string horizon =
      std::max(LatestCredibleDay(), settings.as_of ? FormatDate(*settings.as_of) : "");
  for (const std::string& date : FutureDates(operators, horizon)) {
    body.refused_dates.push_back(fmt::format("evidence/{}.yaml: {}", place.string(), date));
  }
  for (const std::string& date : FutureDates(imported, horizon)) {
    body.disregarded_dates.push_back(
        fmt::format("evidence/imported/{}.json: {}", place.string(), date));
  }
  if (body.disregarded_dates.empty()) return;
  const auto known_through = [](const Body& layer) {
    return layer.document.is_null() ? "" : layer.document.value("known_through", "");
  };
  DisregardFutureDates(imported, horizon,
                       std::max(known_through(shipped), known_through(operators)));
}

void CheckLayout(const fs::path& folder) {
  for (const fs::path& entry : ListFolder(folder)) {
    const std::string name = entry.filename();
    const bool is_stray =
        fs::is_directory(entry)
            ? name != "imported" && !Contains(EvidenceKinds(), name) &&
                  !ListYamlFiles(entry).empty()
            : entry.stem() != "policy" && (name.ends_with(".yaml") || name.ends_with(".yml"));
    if (is_stray && !name.starts_with('.')) {
      Fail(
          "{} would never be read: evidence is policy.yaml and <kind>/<name>.yaml, the kinds being "
          "{}",
          entry.string(), Join(EvidenceKinds()));
    }
  }
}

}  // namespace

const Strings& EvidenceKinds() {
  static const Strings kinds = {"advisories", "releases", "fuzzing", "pins", "kernel"};
  return kinds;
}

EvidencePolicy LoadEvidencePolicy(const Settings& settings) {
  const Json schema = LoadSchema("evidence/policy");
  Json policy = LoadYaml(DataFolder() / "evidence" / "policy.yaml", schema);
  if (settings.config) {
    CheckLayout(*settings.config / "evidence");
    const auto files = ListYamlFiles(*settings.config / "evidence");
    if (files.contains("policy")) policy.update(LoadYaml(files.at("policy"), schema));
  }
  return policy;
}

std::set<std::string> BodyNames(const Settings& settings, const std::string& kind) {
  std::set<std::string> names;
  for (const fs::path& root : {DataFolder(), settings.config.value_or(DataFolder())}) {
    for (const auto& [name, file] : ListYamlFiles(root / "evidence" / kind)) names.insert(name);
    for (const fs::path& file : ListFolder(root / "evidence" / "imported" / kind)) {
      if (file.extension() == ".json") names.insert(file.stem());
    }
  }
  return names;
}

std::optional<Body> LoadBody(const Settings& settings, const std::string& kind,
                             const std::string& name, const ShippedView& view) {
  Body shipped = view.applies ? LoadWritten(DataFolder(), kind, name) : Body();
  Body body{.revisions = RevisionsOf(shipped)};
  if (view.before) RollBack(*view.before, shipped);
  Body imported = settings.config ? LoadImported(settings, kind, name) : Body();
  const Body operators = settings.config ? LoadWritten(*settings.config, kind, name) : Body();
  SetAsideFutureDates(settings, fs::path(kind) / name, shipped, operators, imported, body);
  std::string known_through;
  for (const Body* layer : {&std::as_const(shipped), &std::as_const(imported), &operators}) {
    if (layer->document.is_null()) continue;
    known_through = std::max(known_through, layer->document.value("known_through", ""));
    body.document.merge_patch(layer->document);
  }
  if (body.document.is_null()) return std::nullopt;
  if (known_through.empty() || body.document.value("source", "").empty()) {
    Fail("evidence/{}/{}.yaml needs the keys known_through and source", kind, name);
  }
  body.document["known_through"] = known_through;
  body.advisories = MergeAdvisories(shipped.advisories, imported.advisories, operators.advisories);
  return body;
}

fs::path ImportedFile(const Settings& settings, const std::string& kind, const std::string& name) {
  if (!settings.config)
    Fail("set SANDBOX_MATRIX_CONFIG to the folder that is to hold the evidence");
  return *settings.config / "evidence" / "imported" / kind / (name + ".json");
}

Body LoadImported(const Settings& settings, const std::string& kind, const std::string& name) {
  const fs::path file = ImportedFile(settings, kind, name);
  return fs::exists(file) ? BodyOf(ReadJsonFile(file), file) : Body();
}

bool SaveImported(const Settings& settings, const std::string& kind, const std::string& name,
                  const Body& body) {
  Json document = body.document;
  document["schema"] = kEvidenceSchema;
  // A line an advisory or kernel CVE, so that a change reads well in review.
  Strings lines;
  for (const Advisory& advisory : body.advisories) lines.push_back(DumpJson(advisory));
  const bool has_cves = document.contains("cves");
  for (const auto& [id, entry] : document["cves"].items()) {
    lines.push_back(DumpJson(id) + ": " + DumpJson(entry));
  }
  document.erase("cves");
  std::string text = DumpJson(document, 2);
  if (!lines.empty()) {
    text.resize(text.rfind('\n'));
    text +=
        fmt::format(",\n  {}\n    {}\n  {}\n}}", has_cves ? R"("cves": {)" : R"("advisories": [)",
                    Join(lines, ",\n    "), has_cves ? '}' : ']');
  }
  text += '\n';
  const fs::path file = ImportedFile(settings, kind, name);
  if (text.size() > kMaxFileBytes) Fail("{} would be too large to read back", file.string());
  if (TryReadFile(file) == text) return false;
  WriteFile(file, text, Durability::kSynced);
  return true;
}

}  // namespace sm
