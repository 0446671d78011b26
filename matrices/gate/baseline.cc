#include "matrices/gate/baseline.h"

#include <yaml-cpp/yaml.h>

#include "matrices/declarations/yaml.h"
#include "matrices/gate/parts.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

// Whatever `accept` can write must open again.
constexpr YamlOptions kBaselineLimits = {.max_bytes = kMaxFileBytes, .max_values = 4'000'000};

void AddBaselineFile(const fs::path& file, Baseline& baseline) {
  static const Json schema = LoadSchema("baseline");
  const Json json = LoadYaml(file, schema, kBaselineLimits);
  baseline.files.push_back(file);
  Versions& recorded = baseline.recorded;
  recorded = {.kernel = json.value("/recorded/kernel"_json_pointer, recorded.kernel),
              .engine = json.value("/recorded/engine"_json_pointer, recorded.engine)};
  const int reviewed = json.value("reviewed", kFirstRevision);
  baseline.reviewed = std::max(baseline.reviewed, reviewed);
  for (const auto& cell : json["cells"].items()) {
    const auto [other, is_new] = baseline.file_of.emplace(cell.key(), file);
    if (!is_new) {
      Fail("{}: cells.{}: {} has this cell too; keep one", LocateKey(file, "cells", cell.key()),
           Printable(cell.key(), 80), other->second);
    }
    Acceptance& entry = baseline.cells[cell.key()] = cell.value();
    entry.reviewed = cell.value().value("reviewed", reviewed);
  }
}

void AddBaselineFolder(const fs::path& folder, Baseline& baseline) {
  if (!fs::is_directory(folder)) return;
  for (const auto& [subject, file] : ListYamlFiles(folder)) AddBaselineFile(file, baseline);
}

std::string FileForNewEntry(const std::string& key, const Baseline& baseline,
                            const fs::path& folder, const std::string& product) {
  const std::string axis = key.substr(0, key.find('.'));
  const auto alike = baseline.file_of.lower_bound(axis + ".");
  if (alike != baseline.file_of.end() && alike->first.starts_with(axis + ".")) return alike->second;
  if (baseline.files.empty()) return folder / (product + ".yaml");
  for (const fs::path file : baseline.files) {
    if (file.parent_path() == folder || file.stem() == axis) return file;
  }
  return folder / product / (axis + ".yaml");
}

void EmitText(YAML::Emitter& out, const char* key, const std::string& text) {
  if (!text.empty()) out << YAML::Key << key << YAML::Value << text;
}

void EmitAcceptance(YAML::Emitter& out, const Acceptance& acceptance, int reviewed) {
  // Items get a line each, so that a review shows exactly which one came or went.
  const bool has_items = acceptance.items && !acceptance.items->empty();
  out << (has_items ? YAML::Block : YAML::Flow) << YAML::BeginMap;
  EmitText(out, "verdict", std::string(NameOf(acceptance.verdict)));
  EmitText(out, "kernel", std::string(NameOr(acceptance.kernel, "")));
  if (acceptance.max) EmitText(out, "max", fmt::format("{}", *acceptance.max));
  if (!acceptance.limits.empty()) {
    out << YAML::Key << "limits" << YAML::Value << YAML::Flow << YAML::BeginMap;
    for (const auto& [name, size] : acceptance.limits) {
      EmitText(out, name.c_str(), fmt::format("{}", size));
    }
    out << YAML::EndMap;
  }
  if (acceptance.reviewed != reviewed) {
    out << YAML::Key << "reviewed" << YAML::Value << acceptance.reviewed;
  }
  EmitText(out, "reason", acceptance.reason);
  EmitText(out, "expires", acceptance.expires);
  if (acceptance.items) out << YAML::Key << "items" << YAML::Value << *acceptance.items;
  out << YAML::EndMap;
}

}  // namespace

void to_json(Json& json, const Acceptance& acceptance) {
  json = {{"verdict", NameOf(acceptance.verdict)}, {"kernel", NameOr(acceptance.kernel, "")},
          {"reason", acceptance.reason},           {"expires", acceptance.expires},
          {"limits", acceptance.limits},           {"reviewed", acceptance.reviewed}};
  if (acceptance.max) json["max"] = *acceptance.max;
  if (acceptance.items) json["items"] = *acceptance.items;
}

void from_json(const Json& json, Acceptance& acceptance) {
  acceptance = {.verdict = VerdictNamed(json.at("verdict").get<std::string>()),
                .kernel = TermNamed<Kernel>(json.value("kernel", "")),
                .reason = json.value("reason", ""),
                .expires = json.value("expires", ""),
                .limits = json.value("limits", Limits()),
                .reviewed = json.value("reviewed", kFirstRevision)};
  if (json.contains("max")) acceptance.max = json["max"].get<double>();
  if (json.contains("items")) acceptance.items = json["items"].get<Strings>();
}

std::string Describe(const Acceptance& acceptance) {
  std::string text = acceptance.max ? fmt::format("at most {}", *acceptance.max)
                                    : std::string(NameOf(acceptance.verdict));
  if (acceptance.kernel) text += fmt::format(" ({} kernel)", NameOf(*acceptance.kernel));
  const Strings parts = ListParts(acceptance.items.value_or(Strings()), acceptance.limits);
  if (parts.empty()) return text;
  return text + (parts.size() > 6 ? fmt::format(", {} items", parts.size()) : ": " + Join(parts));
}

Baseline LoadShippedBaseline(const std::string& product) {
  Baseline baseline;
  AddBaselineFolder(DataFolder() / "baselines" / product, baseline);
  return baseline;
}

Baseline LoadOperatorBaseline(const Settings& settings, const std::string& product) {
  Baseline baseline;
  if (!settings.config) return baseline;
  const auto files = ListYamlFiles(*settings.config / "baselines");
  if (files.contains(product)) AddBaselineFile(files.at(product), baseline);
  AddBaselineFolder(*settings.config / "baselines" / product, baseline);
  return baseline;
}

std::string FormatBaseline(const Baseline& baseline) {
  YAML::Emitter out;
  out << YAML::Comment(
      "Written by `sandbox-matrix accept`. Keep notes in `reason`: comments are not kept.");
  out << YAML::BeginMap << YAML::Key << "schema" << YAML::Value << 1;
  out << YAML::Key << "reviewed" << YAML::Value << baseline.reviewed;
  out << YAML::Key << "recorded" << YAML::Value << YAML::Flow << YAML::BeginMap;
  EmitText(out, "kernel", baseline.recorded.kernel);
  EmitText(out, "engine", baseline.recorded.engine);
  out << YAML::EndMap << YAML::Key << "cells" << YAML::Value << YAML::BeginMap;
  for (const auto& [key, acceptance] : baseline.cells) {
    out << YAML::Key << key << YAML::Value;
    EmitAcceptance(out, acceptance, baseline.reviewed);
  }
  out << YAML::EndMap << YAML::EndMap;
  return std::string(out.c_str()) + "\n";
}

std::map<std::string, std::string> FormatBaselineFiles(const Baseline& baseline,
                                                       const Settings& settings,
                                                       const std::string& product) {
  const Baseline empty{.recorded = baseline.recorded, .reviewed = baseline.reviewed};
  const fs::path folder = settings.config.value() / "baselines";
  std::map<std::string, Baseline> parts;
  for (const std::string& file : baseline.files) parts[file] = empty;
  for (const auto& [key, entry] : baseline.cells) {
    const std::string file = baseline.file_of.contains(key)
                                 ? baseline.file_of.at(key)
                                 : FileForNewEntry(key, baseline, folder, product);
    parts.try_emplace(file, empty).first->second.cells[key] = entry;
  }
  std::map<std::string, std::string> texts;
  for (const auto& [file, part] : parts) texts[file] = FormatBaseline(part);
  return texts;
}

}  // namespace sm
