#include "matrices/report/sarif.h"

#include <map>

#include <fmt/format.h>

#include "matrices/document/escape.h"
#include "matrices/document/format.h"
#include "matrices/report/wording.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

Json SarifMessage(std::string_view text) { return {{"text", EscapeSarif(text)}}; }

Json SarifRule(const Cell& cell, const Rubric& rubric) {
  Json rule = {{"id", EscapeName(cell.key())},
               {"shortDescription", SarifMessage(MarkedIfOurs(cell.axis, cell.key()))},
               {"properties", {{"origin", OriginOf(cell.axis)}}}};
  if (const Probe* probe = rubric.FindProbe(cell)) {
    rule["fullDescription"] = SarifMessage(probe->purpose);
    rule["help"] = SarifMessage(probe->remedy);
  }
  return rule;
}

// Viewers insist on a file, and the product's baseline is where an alert is settled.
Json SarifResult(const Alert& alert) {
  const Cell& cell = alert.cell;
  Json location;
  location["physicalLocation"]["artifactLocation"]["uri"] =
      "baselines/" + EscapeName(cell.product) + ".yaml";
  location["physicalLocation"]["region"]["startLine"] = 1;
  location["logicalLocations"][0]["fullyQualifiedName"] = EscapeName(cell.name());
  Json result;
  result["ruleId"] = EscapeName(cell.key());
  result["level"] = "error";
  result["message"] = SarifMessage(
      fmt::format("{} on {}: {}{}{}", cell.name(), JoinFirst(alert.hosts, 5), cell.gate.message,
                  cell.finding.reason.empty() ? "" : ". Seen: ", cell.finding.reason));
  result["locations"][0] = std::move(location);
  result["partialFingerprints"]["cell/v1"] = EscapeName(cell.name());
  result["properties"] = {{"change", NameOf(cell.gate.change)},
                          {"verdict", NameOf(cell.finding.verdict)},
                          {"hosts", alert.hosts}};
  return result;
}

}  // namespace

std::string RenderSarif(const std::vector<Alert>& alerts, const Strings& problems, bool partial,
                        const Rubric& rubric) {
  std::map<std::string, const Cell*> rules;
  Json run = {{"results", Json::array()}, {"properties", {{"partial", partial}}}};
  for (const Alert& alert : alerts) {
    rules.try_emplace(alert.cell.key(), &alert.cell);
    run["results"].push_back(SarifResult(alert));
  }
  Json& driver = run["tool"]["driver"];
  driver = {{"name", "sandbox-matrix"}, {"version", SuiteVersion()}, {"rules", Json::array()}};
  for (const auto& [key, cell] : rules) driver["rules"].push_back(SarifRule(*cell, rubric));
  Json& invocation = run["invocations"][0];
  invocation["executionSuccessful"] = problems.empty();
  for (const std::string& problem : problems) {
    invocation["toolExecutionNotifications"].push_back(
        {{"level", "error"}, {"message", SarifMessage(problem)}});
  }
  return RenderJson({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                     {"version", "2.1.0"},
                     {"runs", Json::array({run})}});
}

}  // namespace sm
