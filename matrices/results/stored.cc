#include "matrices/results/stored.h"

#include <algorithm>
#include <cmath>
#include <type_traits>
#include <utility>

#include "matrices/results/traits.h"
#include "matrices/support/json_members.h"

namespace sm {
namespace {

template <typename Record, typename Wanted>
concept MaybeConst = std::is_same_v<std::remove_const_t<Record>, Wanted>;

// Each stored key is named once, for both writing and reading.

void VisitFields(MaybeConst<Finding> auto& finding, auto& visit) {
  visit("kernel", finding.kernel);
  visit("unavailable", finding.unavailable);
  visit("identifies_nothing", finding.identifies_nothing);
  visit("only_workspace", finding.only_workspace);
  visit("routes", finding.routes);
  visit("filter", finding.filter);
  visit("total", finding.total);
  visit("tested", finding.layer.tested);
  visit("effort", finding.layer.effort);
  visit("setting", finding.layer.setting);
  visit("engine", finding.documentary.engine);
  visit("version", finding.documentary.version);
  visit("as_of", finding.documentary.as_of);
  visit("known_through", finding.documentary.known_through);
  visit("term", finding.documentary.term);
  visit("tier", finding.documentary.tier);
  visit("by_class", finding.documentary.by_class);
  visit("unfixed_escapes", finding.documentary.unfixed_escapes);
  visit("escapes_out_of_reach", finding.documentary.escapes_out_of_reach);
  visit("incomplete", finding.documentary.incomplete);
  visit("advisories", finding.documentary.advisories);
  visit("paths", finding.documentary.paths);
  visit("on_earlier_evidence", finding.documentary.earlier);
  visit("listed", finding.host_kernel.listed);
  visit("unfixed_on_host", finding.host_kernel.unfixed);
  visit("within_reach", finding.host_kernel.within_reach);
  visit("in_kev", finding.host_kernel.exploited);
  visit("advice", finding.host_kernel.actions);
  visit("kernel_notes", finding.host_kernel.notes);
}

void VisitFields(MaybeConst<ActionRow> auto& row, auto& visit) {
  visit("action", row.action);
  visit("removes", row.removes);
}

void VisitFields(MaybeConst<EarlierFinding> auto& earlier, auto& visit) {
  visit("before_revision", earlier.before);
  visit("verdict", earlier.verdict);
  visit("items", earlier.items);
  visit("limits", earlier.limits);
}

void VisitFields(MaybeConst<AdvisoryRow> auto& advisory, auto& visit) {
  visit("id", advisory.id);
  visit("class", advisory.impact);
  visit("disclosed", advisory.disclosed);
}

void VisitFields(MaybeConst<PathRow> auto& path, auto& visit) {
  visit("id", path.id);
  visit("pins", path.pins);
}

void VisitFields(MaybeConst<PinRow> auto& pin, auto& visit) {
  visit("date", pin.date);
  visit("version", pin.version);
}

void VisitFields(MaybeConst<SandboxTraits> auto& traits, auto& visit) {
  visit("accelerator", traits.accelerator);
  visit("engine_per_exec", traits.engine_per_exec);
  visit("guest_user", traits.guest_user);
  visit("sudo", traits.sudo);
}

template <typename Value>
concept HasDetails = requires(Value value) { value.details; };
template <typename Value>
concept IsList = std::is_same_v<Value, std::vector<typename Value::value_type>>;
template <typename Value>
concept IsMap = requires { typename Value::mapped_type; };

// Adds the fields that are set to a record's details.
struct FieldWriter {
  Json stored;
  bool keeps_wrong_values = false;

  template <typename Value>
  void operator()(const char* key, const std::optional<Value>& field) {
    if (field && !(keeps_wrong_values && stored.contains(key))) stored[key] = Written(*field);
  }
  void operator()(const char* key, bool flag) {
    if (flag) (*this)(key, std::optional(true));
  }

  template <typename Value>
  static Json Written(const Value& value) {
    if constexpr (Term<Value>) {
      return NameOf(value);
    } else if constexpr (HasDetails<Value>) {
      FieldWriter writer{value.details};
      if constexpr (requires { value.malformed; }) writer.keeps_wrong_values = value.malformed;
      VisitFields(value, writer);
      return std::move(writer.stored);
    } else if constexpr (IsList<Value>) {
      Json list = Json::array();
      for (const auto& element : value) list.push_back(Written(element));
      return list;
    } else {
      return value;
    }
  }
};

bool IsCount(const Json& json) {
  const double number = json.is_number() ? json.get<double>() : -1;
  return number >= 0 && number < 1e15 && std::trunc(number) == number;
}

template <typename Value>
bool FitsField(const Json& json) {
  if constexpr (Term<Value>) {
    return json.is_string() && TermNamed<Value>(json.get_ref<const std::string&>());
  } else if constexpr (std::is_same_v<Value, bool>) {
    return json.is_boolean();
  } else if constexpr (std::is_same_v<Value, int64_t>) {
    return IsCount(json);
  } else if constexpr (std::is_same_v<Value, double>) {
    return json.is_number();
  } else if constexpr (std::is_same_v<Value, std::string>) {
    return json.is_string();
  } else if constexpr (IsList<Value>) {
    return json.is_array() &&
           std::all_of(json.begin(), json.end(), FitsField<typename Value::value_type>);
  } else if constexpr (IsMap<Value>) {
    return json.is_object() &&
           std::all_of(json.begin(), json.end(), FitsField<typename Value::mapped_type>);
  } else {
    return json.is_object();
  }
}

// Moves the values that fit out of a stored object, and so leaves the details.
struct FieldReader {
  Json::object_t& stored;
  bool& malformed;

  template <typename Value>
  void operator()(std::string_view key, std::optional<Value>& field) {
    field.reset();
    const auto member = Find(key);
    if (member == stored.end()) return;
    if (FitsField<Value>(member->second)) {
      field = Take<Value>(member->second);
      stored.erase(member);
    } else {
      malformed = true;
    }
  }

  // A flag is written only if it is set, so a stored `false` stays among the details.
  void operator()(std::string_view key, bool& flag) {
    const auto member = Find(key);
    flag = member != stored.end() && member->second == true;
    if (flag) {
      stored.erase(member);
    } else if (member != stored.end() && !member->second.is_boolean()) {
      malformed = true;
    }
  }

  // An object has few members and most differ from the key in length, so this beats a look-up.
  Json::object_t::iterator Find(std::string_view key) const {
    return std::find_if(stored.begin(), stored.end(),
                        [&](const auto& member) { return member.first == key; });
  }

  template <typename Value>
  Value Take(Json& json) const {
    Value value{};
    if constexpr (Term<Value>) {
      value = TermNamed<Value>(json.get_ref<const std::string&>()).value();
    } else if constexpr (std::is_same_v<Value, Json>) {
      value = std::move(json);
    } else if constexpr (HasDetails<Value>) {
      value.details = std::move(json);
      FieldReader reader{value.details.template get_ref<Json::object_t&>(), malformed};
      VisitFields(value, reader);
    } else if constexpr (IsList<Value>) {
      value.reserve(json.size());
      for (Json& element : json) value.push_back(Take<typename Value::value_type>(element));
    } else {
      json.get_to(value);
    }
    return value;
  }
};

// Sets the fields whose being unknown would read as safe. `wrong` has the values that did not fit.
void AssumeTheWorst(const Json& wrong, Finding& finding) {
  if (!wrong.value("unavailable", Json(false)).is_boolean()) finding.unavailable = true;
  if (wrong.contains("tested")) finding.layer.tested = false;
  if (const Json& escapes = ListAt(wrong, "unfixed_escapes"); !escapes.empty()) {
    Strings& ids = finding.documentary.unfixed_escapes.emplace();
    for (const Json& escape : escapes) ids.push_back(PlainText(escape));
  }
}

}  // namespace

Json StoredFields(const Finding& finding) { return FieldWriter::Written(finding); }

Json StoredRows(const std::vector<AdvisoryRow>& rows) { return FieldWriter::Written(rows); }

void RestoreFields(Json stored, Finding& finding) {
  finding.details = std::move(stored);
  finding.malformed = false;
  FieldReader reader{finding.details.get_ref<Json::object_t&>(), finding.malformed};
  VisitFields(finding, reader);
  if (finding.malformed) AssumeTheWorst(finding.details, finding);
}

void to_json(Json& json, const SandboxTraits& traits) { json = FieldWriter::Written(traits); }

void from_json(const Json& json, SandboxTraits& traits) {
  traits = {.details = json};
  if (!json.is_object()) return;
  FieldReader reader{traits.details.get_ref<Json::object_t&>(), traits.malformed};
  VisitFields(traits, reader);
  if (traits.details.contains("sudo")) traits.sudo = Sudo::kUnknown;
}

}  // namespace sm
