// The report on several hosts, for programs.
#include <algorithm>

#include <fmt/format.h>

#include "matrices/comparison/fleet.h"
#include "matrices/document/csv.h"
#include "matrices/document/escape.h"
#include "matrices/report/sarif.h"
#include "matrices/report/wording.h"

namespace sm {
namespace {

Json HostToJson(const FleetHost& host, const Rulebook& rules) {
  Json json = {{"name", host.name},
               {"run", host.info},
               {"status", NameOfStatus(host.status)},
               {"partial", host.partial},
               {"engines", host.engines},
               {"unfixed_escapes", host.unfixed_escapes},
               {"exploited_kernel_cves", host.exploited},
               {"qualification", Json::array()}};
  for (const FleetAnswer& answer : host.answers) {
    json["qualification"].push_back({{"product", answer.product},
                                     {"question", rules.questions[answer.question].id},
                                     {"origin", OriginOf(rules.questions[answer.question].id)},
                                     {"answer", NameOf(answer.grade)},
                                     {"rule", answer.rule},
                                     {"reason", answer.reason},
                                     {"structurally_unmeasured", answer.structurally_unmeasured}});
  }
  return json;
}

}  // namespace

std::string FleetCsv(const Fleet& fleet) {
  Strings records;
  for (const auto& [cell, shown, failure] : fleet.readings) {
    records.push_back(CsvRecord(
        {cell.product, cell.axis, cell.probe, std::string(NameOf(cell.finding.verdict)), shown,
         std::string(NameOf(cell.gate.outcome)), std::string(NameOf(cell.gate.change))},
        cell.finding.value, OriginOf(cell.axis)));
  }
  std::string csv = CsvHeader(
      {"host", "partial", "product", "axis", "probe", "verdict", "shown", "outcome", "change"});
  const auto problem_record = [](const std::string& problem) {
    return CsvRecord({"", "", "", "error", problem, "fail", "none"}, std::nullopt);
  };
  for (const MissingHost& host : fleet.missing) {
    csv += EscapeCsv(host.name) + ",true," + problem_record("no results: " + host.cause);
  }
  for (const FleetHost& host : fleet.hosts) {
    const std::string lead = EscapeCsv(host.name) + (host.partial ? ",true," : ",false,");
    for (const std::string& problem : ProblemsOf(host.info)) csv += lead + problem_record(problem);
    for (const uint32_t reading : host.readings) csv.append(lead).append(records[reading]);
  }
  return csv;
}

std::string FleetJson(const Fleet& fleet, const Rubric& rubric) {
  Json json = {{"schema", 1},
               {"status", NameOfStatus(ExitStatus(fleet))},
               {"hosts", Json::array()},
               {"missing_hosts", Json::array()},
               {"failures", Json::array()},
               {"disagreements", Json::array()}};
  for (const FleetHost& host : fleet.hosts) json["hosts"].push_back(HostToJson(host, rubric.rules));
  for (const MissingHost& host : fleet.missing) {
    json["missing_hosts"].push_back(
        {{"name", host.name}, {"folder", host.folder}, {"cause", host.cause}});
  }
  for (const auto& [reading, hosts] : FindFleetFailures(fleet)) {
    const Cell& cell = reading->cell;
    json["failures"].push_back({{"cell", cell.name()},
                                {"verdict", NameOf(cell.finding.verdict)},
                                {"change", NameOf(cell.gate.change)},
                                {"message", cell.gate.message},
                                {"hosts", hosts}});
  }
  for (const auto& [name, variants] : FindDisagreements(fleet)) {
    Json entry = {{"cell", name}};
    for (const auto& [reading, hosts] : variants) {
      entry["variants"].push_back({{"verdict", NameOf(reading->cell.finding.verdict)},
                                   {"shown", reading->shown},
                                   {"items", reading->cell.finding.items},
                                   {"hosts", hosts}});
    }
    json["disagreements"].push_back(std::move(entry));
  }
  return RenderJson(json);
}

std::string FleetSarif(const Fleet& fleet, const Rubric& rubric,
                       const std::filesystem::path& config) {
  std::vector<Alert> alerts;
  Strings problems;
  problems.reserve(fleet.missing.size());
  for (const MissingHost& host : fleet.missing) {
    problems.push_back(fmt::format("{} has no results: {}", host.name, host.cause));
  }
  for (const auto& [problem, hosts] : FindFleetProblems(fleet)) {
    problems.push_back(problem + " " + OnHosts(hosts));
  }
  for (const auto& [reading, hosts] : FindFleetFailures(fleet)) {
    Alert failure{reading->cell, hosts};
    if (failure.cell.finding.verdict == Verdict::kError) {
      problems.push_back(failure.cell.name() + " is in error " + OnHosts(failure.hosts));
    } else {
      // The reason is one host's, and need not be the others'.
      if (failure.hosts.size() > 1) failure.cell.finding.reason.clear();
      alerts.push_back(std::move(failure));
    }
  }
  const bool partial =
      !fleet.missing.empty() || std::ranges::any_of(fleet.hosts, &FleetHost::partial);
  return RenderSarif(alerts, problems, partial, rubric, config);
}

}  // namespace sm
