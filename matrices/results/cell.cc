#include "matrices/results/cell.h"

#include <array>
#include <cmath>

#include "matrices/results/stored.h"
#include "matrices/support/error.h"
#include "matrices/support/names.h"

namespace sm {
namespace {

constexpr std::array<std::string_view, 3> kOutcomeNames = {"pass", "fail", "skip"};
constexpr std::array<std::string_view, 6> kChangeNames = {
    "none", "improvement", "regression", "lost-coverage", "host-changed", "pending"};

template <typename Value>
void PutUnlessEmpty(Json& json, const char* key, const Value& value) {
  if (!value.empty()) json[key] = value;
}

// Counts are written as integers.
void PutNumber(Json& json, const char* key, std::optional<double> number) {
  if (!number) return;
  const bool is_whole = std::trunc(*number) == *number && std::abs(*number) < 1e15;
  json[key] = is_whole ? Json(static_cast<int64_t>(*number)) : Json(*number);
}

std::optional<double> GetNumber(const Json& json, const char* key) {
  if (!json.contains(key)) return std::nullopt;
  return json[key].get<double>();
}

Json DecisionToJson(const Decision& gate) {
  Json json = {{"outcome", NameOf(gate.outcome)}, {"change", NameOf(gate.change)}};
  PutUnlessEmpty(json, "message", gate.message);
  PutUnlessEmpty(json, "baseline", gate.baseline);
  PutUnlessEmpty(json, "accepted", gate.accepted);
  PutUnlessEmpty(json, "acceptance_reason", gate.acceptance_reason);
  PutUnlessEmpty(json, "acceptance_expires", gate.acceptance_expires);
  PutUnlessEmpty(json, "new_items", gate.new_items);
  if (gate.acceptance_unneeded) json["acceptance_unneeded"] = true;
  if (gate.acceptance_partial) json["acceptance_partial"] = true;
  return json;
}

Decision DecisionFromJson(const Json& json) {
  return {.outcome =
              EnumNamed<Outcome>(json.at("outcome").get<std::string>(), kOutcomeNames, "outcome"),
          .change = EnumNamed<Change>(json.value("change", "none"), kChangeNames, "change"),
          .message = json.value("message", ""),
          .baseline = json.value("baseline", ""),
          .accepted = json.value("accepted", ""),
          .acceptance_reason = json.value("acceptance_reason", ""),
          .acceptance_expires = json.value("acceptance_expires", ""),
          .acceptance_unneeded = json.value("acceptance_unneeded", false),
          .acceptance_partial = json.value("acceptance_partial", false),
          .new_items = json.value("new_items", Strings())};
}

}  // namespace

std::string_view NameOf(Outcome outcome) { return kOutcomeNames.at(static_cast<size_t>(outcome)); }

std::string_view NameOf(Change change) { return kChangeNames.at(static_cast<size_t>(change)); }

void to_json(Json& json, const Cell& cell) {
  json = {{"product", cell.product},
          {"axis", cell.axis},
          {"probe", cell.probe},
          {"kind", cell.kind},
          {"verdict", NameOf(cell.finding.verdict)},
          {"evidence", StoredFields(cell.finding)},
          {"gate", DecisionToJson(cell.gate)}};
  PutUnlessEmpty(json, "set", cell.set);
  PutUnlessEmpty(json, "reason", cell.finding.reason);
  PutUnlessEmpty(json, "items", cell.finding.items);
  for (const auto& [name, size] : cell.finding.limits)
    PutNumber(json["limits"], name.c_str(), size);
  if (cell.history.latest() > kFirstRevision) json["history"] = cell.history;
  PutNumber(json, "value", cell.finding.value);
  PutNumber(json, "bound", cell.finding.bound);
}

void from_json(const Json& json, Cell& cell) {
  cell = {.product = json.at("product"),
          .axis = json.at("axis"),
          .probe = json.at("probe"),
          .kind = json.value("kind", ""),
          .set = json.value("set", ""),
          .finding = {.verdict = VerdictNamed(json.at("verdict").get<std::string>()),
                      .reason = json.value("reason", ""),

                      .value = GetNumber(json, "value"),
                      .bound = GetNumber(json, "bound"),
                      .items = json.value("items", Strings()),
                      .limits = json.value("limits", Limits())},
          .gate = DecisionFromJson(json.at("gate")),
          .history = json.value("history", ProbeHistory())};
  const Json& stored = json.at("evidence");
  if (!stored.is_object()) Fail("the evidence of {} is not an object", Printable(cell.name()));
  RestoreFields(stored, cell.finding);
  if (cell.finding.verdict == Verdict::kMeasured && !cell.finding.value) {
    Fail("the measurement {} has no value", Printable(cell.name()));
  }
}

}  // namespace sm
