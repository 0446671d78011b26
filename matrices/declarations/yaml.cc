#include "matrices/declarations/yaml.h"

#include <regex.h>

#include <charconv>
#include <cmath>
#include <optional>
#include <utility>

#include <yaml-cpp/yaml.h>

#include "matrices/declarations/yaml_syntax.h"
#include "matrices/support/date.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "matrices/support/keys.h"
#include "matrices/support/text.h"

namespace sm {
namespace {

constexpr int kMaxYamlDepth = 32;

template <typename Number>
std::optional<Number> ParseNumber(const std::string& text) {
  Number value = 0;
  const char* const last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, value);
  if (error != std::errc() || end != last || !std::isfinite(value)) return std::nullopt;
  return value;
}

bool MatchesPattern(const std::string& text, const std::string& pattern) {
  regex_t compiled;
  if (regcomp(&compiled, pattern.c_str(), REG_EXTENDED | REG_NOSUB) != 0) {
    Fail("a schema has the bad pattern {}", pattern);
  }
  const bool matches = regexec(&compiled, text.c_str(), 0, nullptr, 0) == 0;
  regfree(&compiled);
  return matches;
}

Strings KeysOf(const Json& object) {
  Strings keys;
  for (const auto& entry : object.items()) keys.push_back(entry.key());
  return keys;
}

const Json& Member(const Json& schema, const char* name) {
  static const Json nothing = Json::object();
  const auto member = schema.find(name);
  return member == schema.end() ? nothing : *member;
}

// The dotted keys that lead from these properties down to one of this name; empty if none does.
std::string PathToKey(const std::string& key, const Json& properties) {
  if (properties.contains(key)) return key;
  for (const auto& [name, schema] : properties.items()) {
    const std::string rest = PathToKey(key, Member(schema, "properties"));
    if (!rest.empty()) return fmt::format("{}.{}", name, rest);
  }
  return "";
}

bool AllowsType(const Json& schema, const char* type) {
  const Json& types = Member(schema, "type");
  return types.is_object() || types == type || (types.is_array() && Contains(types, type));
}

std::string DescribeType(const Json& schema) {
  static const std::map<std::string, std::string> words = {{"object", "keys and values"},
                                                           {"array", "a list, such as [a, b]"},
                                                           {"string", "text"},
                                                           {"integer", "a whole number"},
                                                           {"number", "a number"},
                                                           {"boolean", "true or false"},
                                                           {"null", "nothing"}};
  Strings described;
  for (const Json& type : schema.at("type")) described.push_back(words.at(type));
  return Join(described, " or ");
}

// A fault is shown in results and logs, and what is wrong may be that a key was pasted there.
bool MayHoldAKey(const std::string& text) { return !KeysInCommand(text).empty(); }

std::string ShownKey(const std::string& key) { return MayHoldAKey(key) ? "(not shown)" : key; }

std::string ShownValue(const std::string& text, const std::string& key) {
  const bool is_withheld = NamesAKey(key) || MayHoldAKey(text);
  return is_withheld ? "the value" : "'" + Printable(text, 60) + "'";
}

std::string DescribeFound(const YAML::Node& node, const Json& schema, const std::string& key) {
  if (!node.IsScalar())
    return node.IsNull() ? "nothing" : node.IsMap() ? "keys and values" : "a list";
  // Text in place of a list or a map is a whole command or file, which may hold anything.
  const bool is_whole = AllowsType(schema, "array") || AllowsType(schema, "object");
  const std::string shown = ShownValue(node.Scalar(), key);
  return is_whole || !shown.starts_with('\'') ? "text" : shown;
}

class Converter {
 public:
  Converter(const fs::path& file, const Json& root, const YamlOptions& options,
            const ExplainUnknown& explain_unknown)
      : file_(file), root_(root), options_(options), explain_unknown_(explain_unknown) {}

  // Where a value stands: the dotted keys that lead to it, and its line.
  struct Place {
    std::string key;
    int line = 0;
    int depth = 0;
  };

  Json Convert(const YAML::Node& node, const Json& schema, const Place& place) {
    if (schema.contains("$ref")) {
      const std::string pointer = schema["$ref"].get<std::string>().substr(1);
      return Convert(node, root_.at(Json::json_pointer(pointer)), place);
    }
    if (place.depth > kMaxYamlDepth) {
      Refuse(place, fmt::format("nested more than {} levels deep", kMaxYamlDepth));
    }
    if (++values_ > options_.max_values) {
      Refuse(place, fmt::format("more than {} values, aliases expanded", options_.max_values));
    }
    if (node.IsMap() && AllowsType(schema, "object")) return ConvertMap(node, schema, place);
    if (node.IsSequence() && AllowsType(schema, "array")) return ConvertList(node, schema, place);
    if (node.IsNull() && AllowsType(schema, "null")) return nullptr;
    if (node.IsScalar()) {
      text_bytes_ += node.Scalar().size();
      if (text_bytes_ > 8 * options_.max_bytes) {
        Refuse(place, "its aliases expand to too much text");
      }
      if (std::optional<Json> value = ConvertScalar(node, schema)) {
        CheckScalar(*value, schema, place);
        return std::move(*value);
      }
    }
    const std::string found = DescribeFound(node, schema, place.key);
    const bool is_bare_placeholder =
        node.IsMap() && node.size() == 1 && node.begin()->second.IsNull();
    Refuse(place, fmt::format("expected {}, found {}{}", DescribeType(schema), found,
                              is_bare_placeholder ? " (put a {placeholder} in quotes)" : ""));
  }

 private:
  [[noreturn]] void Refuse(const Place& place, std::string_view cause) const {
    Fail("{}:{}: {}{}{}", file_.string(), place.line + 1, Printable(place.key, 120),
         place.key.empty() ? "" : ": ", cause);
  }

  std::string WhyUnknown(const std::string& key, const Json& known, const Place& place) const {
    if (place.depth == 0 && explain_unknown_) {
      if (std::string why = explain_unknown_(key); !why.empty()) return why;
    }
    const bool adds = Contains(key, '+');
    const std::string stem(Trim(Join(Split(key, "+"), "")));
    if (adds && known.contains(stem) && !known.contains(stem + "+")) {
      return fmt::format("nothing can be added to this key; write '{}'", stem);
    }
    // Taking the wrong one of `key` and `key+` would drop entries, or keep them.
    Strings keys = KeysOf(known);
    const auto is_other_kind = [&](const std::string& one) { return one.ends_with('+') != adds; };
    if (!std::ranges::all_of(keys, is_other_kind)) std::erase_if(keys, is_other_kind);
    const std::string deeper = Intended(key, keys) ? "" : PathToKey(key, known);
    return fmt::format("unknown key; did you mean '{}'?",
                       deeper.empty() ? Nearest(key, keys) : deeper);
  }

  Json ConvertMap(const YAML::Node& node, const Json& schema, const Place& place) {
    const Json& known = Member(schema, "properties");
    const Json& others = Member(schema, "additionalProperties");
    Json object = Json::object();
    for (const auto& entry : node) {
      const std::string& key = entry.first.Scalar();
      const std::string shown = known.contains(key) ? key : ShownKey(key);
      const Place inner{place.key.empty() ? shown : place.key + "." + shown,
                        entry.first.Mark().line, place.depth + 1};
      if (!entry.first.IsScalar() || key.find_first_of("\r\n") != std::string::npos) {
        Refuse(inner, "a key must be plain text on one line");
      }
      if (key == "<<") Refuse(inner, "merge keys are not supported");
      if (object.contains(key)) {
        Refuse(inner,
               entry.second.IsScalar()
                   ? "this key appears twice"
                   : "this key appears twice; join the two, since deleting one loses its entries");
      }
      if (!known.contains(key) && others == false) Refuse(inner, WhyUnknown(key, known, place));
      object[key] = options_.is_patch && entry.second.IsNull()
                        ? Json()
                        : Convert(entry.second, known.contains(key) ? known[key] : others, inner);
    }
    for (const Json& key : Member(schema, "required")) {
      if (!options_.is_patch && !object.contains(key)) {
        Refuse(place, fmt::format("the key '{}' is missing", key.get<std::string>()));
      }
    }
    return object;
  }

  Json ConvertList(const YAML::Node& node, const Json& schema, const Place& place) {
    if (node.size() < schema.value("minItems", size_t{0})) {
      Refuse(place, fmt::format("needs {} or more items", schema["minItems"].dump()));
    }
    // A list replaces another whole, so nothing inside it is a patch.
    const bool was_patch = std::exchange(options_.is_patch, false);
    Json list = Json::array();
    for (const YAML::Node& item : node) {
      const Place inner{fmt::format("{}[{}]", place.key, list.size()),
                        item.IsNull() ? place.line : item.Mark().line, place.depth + 1};
      list.push_back(Convert(item, Member(schema, "items"), inner));
    }
    options_.is_patch = was_patch;
    return list;
  }

  static std::optional<Json> ConvertScalar(const YAML::Node& node, const Json& schema) {
    const std::string& text = node.Scalar();
    const bool is_quoted = node.Tag() == "!";
    if (is_quoted && AllowsType(schema, "string")) return text;
    // Only where a flag is certain do "yes" and "on" count as one.
    const bool may_be_flag = !AllowsType(schema, "string") || text == "true" || text == "false";
    bool flag = false;
    if (AllowsType(schema, "boolean") && may_be_flag && YAML::convert<bool>::decode(node, flag)) {
      return flag;
    }
    const bool is_number = AllowsType(schema, "number");
    if (const auto integer = ParseInteger(text);
        integer && (is_number || AllowsType(schema, "integer"))) {
      return *integer;
    }
    // A mask of a seccomp rule may have its highest bit set, and a real number would round it.
    if (const auto bits = ParseNumber<uint64_t>(text); bits && is_number) return *bits;
    if (const auto real = ParseNumber<double>(text); real && is_number) return *real;
    if (AllowsType(schema, "string")) return text;
    return std::nullopt;
  }

  void CheckScalar(const Json& value, const Json& schema, const Place& place) const {
    const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
    const auto shown = [&] { return ShownValue(text, place.key); };
    if (schema.contains("enum") && !Contains(schema["enum"], value)) {
      Strings valid;
      for (const Json& one : schema["enum"]) {
        valid.push_back(one.is_string() ? one.get<std::string>() : one.dump());
      }
      Refuse(place,
             fmt::format(
                 "{} is not valid; did you mean '{}'?{}", shown(), Nearest(text, valid),
                 valid.size() > 1 && valid.size() < 16 ? " (valid: " + Join(valid) + ")" : ""));
    }
    if (value.is_number() && schema.contains("minimum") && value < schema["minimum"]) {
      Refuse(place, fmt::format("{} is below the minimum, {}", text, schema["minimum"].dump()));
    }
    if (value.is_number() && schema.contains("maximum") && value > schema["maximum"]) {
      Refuse(place, fmt::format("{} is above the maximum, {}", text, schema["maximum"].dump()));
    }
    if (!value.is_string()) return;
    if (schema.contains("pattern") && !MatchesPattern(text, schema["pattern"])) {
      Refuse(place, fmt::format("{} does not have the form {}", shown(),
                                schema["pattern"].get<std::string>()));
    }
    if (schema.value("format", "") == "date" && !ParseDate(text)) {
      Refuse(place, fmt::format("{} is not a date; write it as YYYY-MM-DD", shown()));
    }
  }

  const fs::path& file_;
  const Json& root_;
  YamlOptions options_;
  const ExplainUnknown& explain_unknown_;
  size_t values_ = 0;
  size_t text_bytes_ = 0;
};

}  // namespace

Json LoadYaml(const fs::path& file, const Json& schema, const YamlOptions& options,
              const ExplainUnknown& explain_unknown) {
  const YAML::Node document = ParseYamlFile(file, options.max_bytes);
  return Converter(file, schema, options, explain_unknown)
      .Convert(document, schema, {.line = document.Mark().line});
}

Json LoadSchema(std::string_view name) {
  return ReadJsonFile(DataFolder() / "schemas" / fmt::format("{}.json", name));
}

bool IsYamlName(const fs::path& file) {
  const std::string ending = Lowered(file.extension());
  return !file.filename().string().starts_with('.') && (ending == ".yaml" || ending == ".yml");
}

std::map<std::string, fs::path> ListYamlFiles(const fs::path& folder) {
  std::map<std::string, fs::path> files;
  for (const fs::path& file : ListFolder(folder)) {
    if (!IsYamlName(file)) continue;
    const auto [other, is_new] = files.emplace(file.stem(), file);
    if (!is_new) Fail("{} and {} have one name; remove one", other->second.string(), file.string());
  }
  return files;
}

std::string LocateKey(const fs::path& file, const std::string& key, const std::string& inner) {
  int line = 0;
  for (const auto& entry : ParseYamlFile(file, kMaxFileBytes)) {
    const bool adds_to_it = entry.first.Scalar() == key + "+" && line == 0;
    if (entry.first.Scalar() != key && !adds_to_it) continue;
    line = entry.first.Mark().line;
    if (!entry.second.IsMap()) continue;
    for (const auto& member : entry.second) {
      if (member.first.Scalar() == inner) line = member.first.Mark().line;
    }
  }
  return fmt::format("{}:{}", file.string(), line + 1);
}

}  // namespace sm
