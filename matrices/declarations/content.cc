#include "matrices/declarations/content.h"

#include <map>

#include "matrices/declarations/product.h"
#include "matrices/declarations/yaml.h"
#include "matrices/declarations/yaml_syntax.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/json_members.h"

namespace sm {
namespace {

// A file's outermost keys. A scalar is there as text, and a list or a map as an empty one.
Json OutlineOf(const YAML::Node& document) {
  Json outline = Json::object();
  for (const auto& entry : document) {
    const YAML::Node& value = entry.second;
    outline[entry.first.Scalar()] = value.IsSequence() ? Json::array()
                                    : value.IsMap()    ? Json::object()
                                                       : Json(value.Scalar());
  }
  return outline;
}

// For a file that does not parse: the lines that open with a key.
Json OutlineOfLines(const std::string& text) {
  Json outline = Json::object();
  for (const std::string& line : Split(text, "\r\n")) {
    const size_t colon = line.find(':');
    if (colon == std::string::npos || std::isalpha(static_cast<unsigned char>(line[0])) == 0)
      continue;
    const Strings value = Split(line.substr(colon + 1), " \t\"'\u00a0");
    outline[line.substr(0, colon)] = value.empty() ? "" : value[0];
  }
  return outline;
}

// `schema` is left out, since every kind of file has it.
size_t CountKeysOf(const Json& schema, const Json& outline) {
  size_t count = 0;
  for (const auto& entry : outline.items()) {
    if (entry.key() != "schema" && schema.at("properties").contains(entry.key())) ++count;
  }
  return count;
}

Content ContentWith(const Json& outline, const Strings& product_ids) {
  static const Json product = ProductSchema();
  static const Json policy = LoadSchema("evidence/policy");
  static const Json rules = LoadSchema("qualification");
  const size_t keys = outline.size() - outline.count("schema");
  const auto has_only_keys_of = [&](const Json& schema) {
    return keys > 0 && CountKeysOf(schema, outline) == keys;
  };
  // Results have a list of cells, and so has a notebook.
  if (outline.contains("cells")) {
    return outline["cells"].is_array() ? Content::kForeign : Content::kBaseline;
  }
  if (outline.contains("known_through") ||
      (outline.contains("schema") &&
       std::ranges::any_of(Strings{"advisories", "releases", "paths", "harnesses", "oss_fuzz",
                                   "osv_packages", "cves"},
                           [&](const std::string& key) { return outline.contains(key); })) ||
      (keys == 1 && outline.contains("advisories"))) {
    return Content::kEvidence;
  }
  // Linters extend things too, and other tools have drivers.
  if (Intended(TextAt(outline, "extends"), product_ids) ||
      (Contains(product["properties"]["driver"]["enum"], TextAt(outline, "driver")) &&
       (outline.contains("class") || outline.contains("engine")))) {
    return Content::kProduct;
  }
  if (CountKeysOf(policy, outline) > 0) return Content::kEvidencePolicy;
  if (has_only_keys_of(rules) && !MemberAt(outline, "questions").is_array()) return Content::kRules;
  return has_only_keys_of(product) ? Content::kProductPatch : Content::kForeign;
}

}  // namespace

Content ContentOf(const fs::path& file, const Strings& product_ids) {
  const std::optional<std::string> text = TryReadFile(file, YamlOptions().max_bytes);
  if (!text) return Content::kUnclear;
  if (text->starts_with("#!") || text->starts_with("\177ELF")) return Content::kForeign;
  // The JSON parser is far quicker.
  try {
    const Json json = ParseJson(*text, "");
    return json.is_object() ? ContentWith(json, product_ids) : Content::kForeign;
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it may be YAML.
  }
  try {
    const YAML::Node document = ParseYamlFile(file, YamlOptions().max_bytes);
    if (document.IsMap()) return ContentWith(OutlineOf(document), product_ids);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): its lines may still tell.
  }
  // Prose may quote one of our files.
  if (!IsYamlName(file)) return Content::kUnclear;
  const Content content = ContentWith(OutlineOfLines(*text), product_ids);
  return content == Content::kForeign ? Content::kUnclear : content;
}

}  // namespace sm
