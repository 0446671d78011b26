#include "matrices/declarations/yaml_output.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "matrices/support/text.h"

namespace sm {
namespace {

bool HasOnlySigns(const std::string& text, std::string_view signs) {
  return std::ranges::all_of(
      text, [&](unsigned char c) { return std::isalnum(c) != 0 || Contains(signs, c); });
}

std::string JsonWord(const std::string& word) { return DumpJson(word); }

// Appends values in the style that YAML and JSON share: [a, b] and {key: value}.
class FlowWriter {
 public:
  FlowWriter(std::string (*quote)(const std::string&), size_t columns)
      : quote_(quote), columns_(columns) {}

  // `lead` is what the first line already holds. Further lines start at `indent`.
  std::string Write(const std::string& lead, const Json& value, size_t indent) const {
    const size_t column = lead.size() - (lead.rfind('\n') + 1);
    const std::string whole = OneLine(value);
    if (!value.is_structured() || column + whole.size() < columns_) return lead + whole;
    return value.is_array() ? WriteList(lead, value, indent) : WriteMap(lead, value, indent);
  }

 private:
  std::string OneLine(const Json& value) const {
    if (value.is_string()) return quote_(value);
    if (!value.is_structured()) return value.dump();
    Strings parts;
    for (const auto& [key, member] : value.items()) {
      parts.push_back((value.is_object() ? quote_(key) + ": " : "") + OneLine(member));
    }
    return value.is_array() ? "[" + Join(parts) + "]" : "{" + Join(parts) + "}";
  }

  std::string WriteMap(std::string text, const Json& map, size_t indent) const {
    std::string separator = "{";
    for (const auto& [key, member] : map.items()) {
      text = Write(text + separator + quote_(key) + ": ", member, indent + 2);
      separator = ",\n" + std::string(indent, ' ');
    }
    return text + "}";
  }

  // An option and its values are one group, as far as they fit on a line.
  Strings Groups(const Json& words, size_t indent) const {
    Strings groups;
    bool takes_values = false;
    for (const Json& word : words) {
      const std::string shown = OneLine(word);
      const bool is_option = word.is_string() && word.get<std::string>().starts_with('-');
      if (takes_values && !is_option &&
          indent + groups.back().size() + shown.size() + 4 < columns_) {
        groups.back() += ", " + shown;
      } else {
        groups.push_back(shown);
        takes_values = is_option;
      }
    }
    return groups;
  }

  std::string WriteList(std::string text, const Json& list, size_t indent) const {
    const std::string new_line = "\n" + std::string(indent, ' ');
    std::string separator = "[";
    if (list.front().is_structured()) {
      for (const Json& item : list) {
        text = Write(text + separator + new_line, item, indent + 2);
        separator = ",";
      }
      return text + "]";
    }
    for (const std::string& group : Groups(list, indent)) {
      const size_t column = text.size() - (text.rfind('\n') + 1);
      if (separator != "[")
        separator = column + group.size() + 4 > columns_ ? "," + new_line : ", ";
      text += separator + group;
      separator.clear();
    }
    return text + "]";
  }

  std::string (*quote_)(const std::string&);
  size_t columns_;
};

// Whether a literal block gives this text back exactly.
bool IsBlockOfLines(const Json& value) {
  if (!value.is_string()) return false;
  const std::string text = value;
  return text.ends_with('\n') && !text.starts_with(' ') && !text.starts_with('\n') &&
         text.find("\n\n") == std::string::npos &&
         std::ranges::all_of(text, [](unsigned char c) { return std::isprint(c) || c == '\n'; });
}

std::string FormatMembers(const Json& object, size_t indent, size_t columns) {
  const std::string margin(indent, ' ');
  std::string text;
  for (const auto& [key, value] : object.items()) {
    const std::string lead = margin + YamlWord(key) + ":";
    const std::string flowing = FlowWriter(YamlWord, columns).Write(lead + " ", value, indent + 2);
    if (IsBlockOfLines(value)) {
      text += lead + " |\n";
      for (const std::string& line : Split(value.get<std::string>(), "\n")) {
        text += fmt::format("{}  {}\n", margin, line);
      }
    } else if (value.is_object() && !value.empty() && flowing.size() >= columns) {
      text += lead + "\n" + FormatMembers(value, indent + 2, columns);
    } else {
      text += flowing + "\n";
    }
  }
  return text;
}

}  // namespace

std::string YamlWord(const std::string& word) {
  const size_t start = word.find_first_not_of("-/");
  const bool begins_as_text =
      word.starts_with('/') ||
      (start != std::string::npos && std::isalpha(static_cast<unsigned char>(word[start])) != 0);
  const Strings constants = {"null", "true", "false", "yes", "no", "on", "off", "y", "n"};
  if (begins_as_text && HasOnlySigns(word, "-_./=+") && !Contains(constants, Lowered(word))) {
    return word;
  }
  YAML::Emitter quoted;
  quoted << YAML::DoubleQuoted << word;
  return quoted.c_str();
}

std::string FormatYaml(const Json& object, size_t columns) {
  return FormatMembers(object, 0, columns);
}

std::string FormatWrappedJson(const Json& object, size_t columns) {
  return FlowWriter(JsonWord, columns).Write("", object, 1) + "\n";
}

}  // namespace sm
