#include "matrices/declarations/list_additions.h"

#include "matrices/support/error.h"
#include "matrices/support/text.h"

namespace sm {
namespace {

void AllowAdditionsIn(Json& schema, const Json& root) {
  if (!schema.is_object()) return;
  if (schema.contains("additionalProperties"))
    AllowAdditionsIn(schema["additionalProperties"], root);
  if (!schema.contains("properties")) return;
  Json additions = Json::object();
  for (const auto& [key, member] : schema["properties"].items()) {
    AllowAdditionsIn(member, root);
    const std::string reference = member.value("$ref", "");
    const Json& form =
        reference.empty() ? member : root.at(Json::json_pointer(reference.substr(1)));
    if (!Contains(form.value("type", Json()), "array")) continue;
    additions[key + "+"] = {{"type", "array"},
                            {"items", form.value("items", Json::object())},
                            {"description", fmt::format("Added to the end of `{}`.", key)}};
  }
  schema["properties"].update(additions);
}

// Where the schema leaves the keys open, as under `files`, a name may end in '+' too.
bool IsAddition(const std::string& key, const Json& value) {
  return key.ends_with('+') && value.is_array();
}

Json WithoutAdditionsAt(const std::string& place, const Json& patch, const Json& base) {
  const auto inherited = [&](const std::string& key) {
    return base.is_object() ? base.value(key, Json()) : Json();
  };
  Json plain = Json::object();
  for (const auto& [key, value] : patch.items()) {
    if (IsAddition(key, value)) continue;
    plain[key] =
        value.is_object() ? WithoutAdditionsAt(place + key + ".", value, inherited(key)) : value;
  }
  for (const auto& [marked, added] : patch.items()) {
    if (!IsAddition(marked, added) || added.empty()) continue;
    const std::string key = marked.substr(0, marked.size() - 1);
    Json list = plain.value(key, inherited(key));
    if (list.is_null()) list = Json::array();
    if (!list.is_array()) {
      Fail("{}: only a list can be added to, and '{}' is none", Printable(place + marked, 120),
           Printable(key, 60));
    }
    list.insert(list.end(), added.begin(), added.end());
    plain[key] = std::move(list);
  }
  return plain;
}

}  // namespace

Json WithAdditions(Json schema) {
  const Json root = schema;
  AllowAdditionsIn(schema, root);
  return schema;
}

Json WithoutAdditions(const Json& patch, const Json& base) {
  return WithoutAdditionsAt("", patch, base);
}

Json PatchBetween(const Json& base, const Json& changed) {
  Json patch = Json::object();
  for (const auto& member : base.items()) {
    if (!changed.contains(member.key())) patch[member.key()] = nullptr;
  }
  for (const auto& [key, now] : changed.items()) {
    if (base.contains(key) && base[key] == now) continue;
    const Json then = base.value(key, now.is_array() ? Json::array() : Json());
    const bool has_grown = now.is_array() && then.is_array() && now.size() > then.size() &&
                           std::equal(then.begin(), then.end(), now.begin());
    if (has_grown) {
      patch[key + "+"] = Json(now.begin() + static_cast<ptrdiff_t>(then.size()), now.end());
    } else {
      patch[key] = now.is_object() && then.is_object() ? PatchBetween(then, now) : now;
    }
  }
  return patch;
}

}  // namespace sm
