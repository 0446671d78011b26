#include "matrices/gate/baseline.h"

#include <yaml-cpp/yaml.h>

#include "matrices/declarations/yaml.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

void AddBaselineFile(const fs::path& file, Baseline& baseline) {
  static const Json schema = LoadSchema("baseline");
  const Json json = LoadYaml(file, schema);
  baseline.files.push_back(file);
  baseline.recorded = {.kernel = json.value("/recorded/kernel"_json_pointer, ""),
                       .engine = json.value("/recorded/engine"_json_pointer, "")};
  for (const auto& cell : json["cells"].items()) baseline.cells[cell.key()] = cell.value();
}

void EmitText(YAML::Emitter& out, const char* key, const std::string& text) {
  if (!text.empty()) out << YAML::Key << key << YAML::Value << text;
}

void EmitAcceptance(YAML::Emitter& out, const Acceptance& acceptance) {
  // Items get a line each, so that a review shows exactly which one came or went.
  const bool has_items = acceptance.items && !acceptance.items->empty();
  out << (has_items ? YAML::Block : YAML::Flow) << YAML::BeginMap;
  EmitText(out, "verdict", std::string(NameOf(acceptance.verdict)));
  EmitText(out, "kernel", acceptance.kernel);
  if (acceptance.max) EmitText(out, "max", fmt::format("{}", *acceptance.max));
  EmitText(out, "reason", acceptance.reason);
  EmitText(out, "expires", acceptance.expires);
  if (acceptance.items) out << YAML::Key << "items" << YAML::Value << *acceptance.items;
  out << YAML::EndMap;
}

}  // namespace

void to_json(Json& json, const Acceptance& acceptance) {
  json = {{"verdict", NameOf(acceptance.verdict)},
          {"kernel", acceptance.kernel},
          {"reason", acceptance.reason},
          {"expires", acceptance.expires}};
  if (acceptance.max) json["max"] = *acceptance.max;
  if (acceptance.items) json["items"] = *acceptance.items;
}

void from_json(const Json& json, Acceptance& acceptance) {
  acceptance = {.verdict = VerdictNamed(json.at("verdict").get<std::string>()),
                .kernel = json.value("kernel", ""),
                .reason = json.value("reason", ""),
                .expires = json.value("expires", "")};
  if (json.contains("max")) acceptance.max = json["max"].get<double>();
  if (json.contains("items")) acceptance.items = json["items"].get<Strings>();
}

std::string Describe(const Acceptance& acceptance) {
  std::string text = acceptance.max ? fmt::format("at most {}", *acceptance.max)
                                    : std::string(NameOf(acceptance.verdict));
  if (!acceptance.kernel.empty()) text += fmt::format(" ({} kernel)", acceptance.kernel);
  if (acceptance.items && !acceptance.items->empty()) {
    text += acceptance.items->size() > 6 ? fmt::format(", {} items", acceptance.items->size())
                                         : ": " + Join(*acceptance.items);
  }
  return text;
}

Baseline LoadShippedBaseline(const std::string& product) {
  Baseline baseline;
  for (const auto& [subject, file] : ListYamlFiles(DataFolder() / "baselines" / product)) {
    AddBaselineFile(file, baseline);
  }
  return baseline;
}

Baseline LoadOperatorBaseline(const Settings& settings, const std::string& product) {
  Baseline baseline;
  if (!settings.config) return baseline;
  const auto files = ListYamlFiles(*settings.config / "baselines");
  if (files.contains(product)) AddBaselineFile(files.at(product), baseline);
  return baseline;
}

std::string FormatBaseline(const Baseline& baseline) {
  YAML::Emitter out;
  out << YAML::Comment(
      "Written by `sandbox-matrix accept`. Keep notes in `reason`: comments are not kept.");
  out << YAML::BeginMap << YAML::Key << "schema" << YAML::Value << 1;
  out << YAML::Key << "recorded" << YAML::Value << YAML::Flow << YAML::BeginMap;
  EmitText(out, "kernel", baseline.recorded.kernel);
  EmitText(out, "engine", baseline.recorded.engine);
  out << YAML::EndMap << YAML::Key << "cells" << YAML::Value << YAML::BeginMap;
  for (const auto& [key, acceptance] : baseline.cells) {
    out << YAML::Key << key << YAML::Value;
    EmitAcceptance(out, acceptance);
  }
  out << YAML::EndMap << YAML::EndMap;
  return std::string(out.c_str()) + "\n";
}

}  // namespace sm
