#include "matrices/support/json_members.h"

#include <algorithm>

namespace sm {

const Json& MemberAt(const Json& object, std::string_view key) {
  static const Json nothing;
  const auto member = object.find(key);
  return member == object.end() ? nothing : *member;
}

std::string TextAt(const Json& object, std::string_view key) {
  const Json& member = MemberAt(object, key);
  return member.is_string() ? member.get<std::string>() : "";
}

std::optional<double> NumberAt(const Json& object, std::string_view key) {
  const Json& member = MemberAt(object, key);
  if (!member.is_number()) return std::nullopt;
  return member.get<double>();
}

bool FlagAt(const Json& object, std::string_view key) { return MemberAt(object, key) == true; }

const Json& ListAt(const Json& object, std::string_view key) {
  static const Json empty = Json::array();
  const Json& member = MemberAt(object, key);
  return member.is_array() ? member : empty;
}

std::string PlainText(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (!value.is_array() || value.empty() ||
      std::any_of(value.begin(), value.end(), [](const Json& v) { return v.is_structured(); })) {
    return DumpJson(value);
  }
  Strings parts;
  for (const Json& element : value) parts.push_back(PlainText(element));
  return Join(parts);
}

}  // namespace sm
