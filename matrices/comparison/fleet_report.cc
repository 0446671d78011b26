// The report on several hosts, in every format.
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "matrices/comparison/fleet.h"
#include "matrices/document/csv.h"
#include "matrices/document/escape.h"
#include "matrices/report/sarif.h"
#include "matrices/report/wording.h"

namespace sm {
namespace {

constexpr size_t kHostsNamed = 5;

using HostsBy = std::map<std::string, Strings>;

std::string OnHosts(const Strings& hosts) {
  return fmt::format("on {}: {}", Plural(hosts.size(), "host"), JoinFirst(hosts, kHostsNamed));
}

void AddHostGroups(const char* label, Tone tone, const HostsBy& groups, std::vector<Item>& items) {
  for (const auto& [what, hosts] : groups) {
    items.push_back({{{label, tone}, {" " + what}}, {Text(OnHosts(hosts))}});
  }
}

Line FleetHeadline(const Fleet& fleet) {
  std::map<int, size_t> statuses;
  size_t partial = 0;
  for (const FleetHost& host : fleet.hosts) {
    ++statuses[host.status];
    partial += host.partial ? 1 : 0;
  }
  const int status = ExitStatus(fleet);
  return {{HeadlineWord(status), status == 0 ? Tone::kGood : Tone::kBad},
          {fmt::format(": of {}, {} failed, {} incomplete and {} passed; {}.",
                       Plural(fleet.hosts.size(), "host"), statuses[1], statuses[2], statuses[0],
                       Plural(partial, "partial run"))}};
}

HostsBy FleetProblems(const Fleet& fleet) {
  HostsBy problems;
  for (const FleetHost& host : fleet.hosts) {
    for (const std::string& problem : ProblemsOf(host.info)) problems[problem].push_back(host.name);
  }
  return problems;
}

std::vector<Alert> FleetFailures(const Fleet& fleet) {
  std::vector<Alert> failures;
  for (const auto& [name, variants] : VariantsOf(fleet)) {
    for (const Variant& variant : variants) {
      const Cell& cell = variant.reading->cell;
      if (ToneOf(cell) == Tone::kBad) failures.push_back({cell, variant.hosts});
    }
  }
  return failures;
}

std::vector<Item> FleetAttention(const Fleet& fleet) {
  HostsBy escapes;
  HostsBy partial;
  HostsBy shared_alias;
  HostsBy gate_gaps;
  for (const FleetHost& host : fleet.hosts) {
    for (const auto& [product, ids] : host.unfixed_escapes) {
      escapes[product + ": " + ids].push_back(host.name);
    }
    for (const std::string& notice : host.gate_gaps) gate_gaps[notice].push_back(host.name);
    if (host.partial) partial["Cells were left out."].push_back(host.name);
    if (host.name != host.info.host) {
      shared_alias
          ["These runs have one alias, but are not shards of one host. Give each host "
           "its own SANDBOX_MATRIX_HOST."]
              .push_back(host.name);
    }
  }
  std::vector<Item> items;
  for (const auto& [notice, hosts] : gate_gaps) {
    items.push_back({Text(notice, Tone::kExposed), {Text(OnHosts(hosts))}});
  }
  AddHostGroups("UNFIXED ESCAPE", Tone::kBad, escapes, items);
  AddHostGroups("PROBLEM", Tone::kBad, FleetProblems(fleet), items);
  for (const auto& [cell, hosts] : FleetFailures(fleet)) {
    items.push_back(
        {{{FailureLabel(cell), Tone::kBad}, {" " + cell.name() + ": " + cell.gate.message}},
         {Text(OnHosts(hosts))}});
  }
  AddHostGroups("PARTIAL RUN", Tone::kExposed, partial, items);
  AddHostGroups("KEPT APART", Tone::kStrong, shared_alias, items);
  return items;
}

// The items that tell a variant from the commonest one.
std::string ItemsApart(const Strings& items, const Strings& commonest) {
  Strings apart;
  for (const std::string& item : items) {
    if (!Contains(commonest, item)) apart.push_back("+" + item);
  }
  for (const std::string& item : commonest) {
    if (!Contains(items, item)) apart.push_back("-" + item);
  }
  return apart.empty() ? "" : " (" + JoinFirst(apart, 8) + ")";
}

std::vector<Item> ListDisagreements(const Fleet& fleet) {
  std::vector<Item> items;
  for (const auto& [name, variants] : FindDisagreements(fleet)) {
    Item& item = items.emplace_back(Item{Text(name, Tone::kStrong)});
    for (const auto& [reading, hosts] : variants) {
      const std::string apart =
          ItemsApart(reading->cell.finding.items, variants.front().reading->cell.finding.items);
      item.details.push_back(Text(reading->shown + apart + " " + OnHosts(hosts)));
    }
  }
  if (items.empty())
    items.push_back({Text("Nowhere, among the cells that several hosts measured.")});
  return items;
}

std::vector<Item> ListFleetAnswers(const Fleet& fleet, const Rulebook& rules) {
  std::map<std::string, std::map<std::pair<size_t, Grade>, HostsBy>> answers;
  std::map<std::string, HostsBy> engines;
  for (const FleetHost& host : fleet.hosts) {
    for (const auto& [product, engine] : host.engines)
      engines[product][engine].push_back(host.name);
    for (const FleetAnswer& answer : host.answers) {
      const std::string grounds =
          (answer.rule.empty() ? "" : " (" + answer.rule + ")") +
          (answer.structurally_unmeasured ? ", structurally unmeasured," : "");
      answers[answer.product][{answer.question, answer.grade}][grounds].push_back(host.name);
    }
  }
  const auto where = [&](const Strings& hosts) {
    return hosts.size() == fleet.hosts.size() ? " on every host" : " " + OnHosts(hosts);
  };
  std::vector<Item> items;
  for (const auto& [product, graded] : answers) {
    Item& item = items.emplace_back(Item{Text(product, Tone::kStrong)});
    if (engines[product].empty()) item.text.push_back({" ran on no host", Tone::kMuted});
    for (const auto& [engine, hosts] : engines[product]) {
      item.details.push_back(Text("ran " + engine + where(hosts)));
    }
    for (const auto& [key, by_grounds] : graded) {
      const std::string& question = rules.questions[key.first].id;
      for (const auto& [grounds, hosts] : by_grounds) {
        item.details.push_back({{MarkedIfOurs(question, question) + ": "},
                                {std::string(NameOf(key.second)), ToneOf(key.second)},
                                {grounds + where(hosts)}});
      }
    }
  }
  return items;
}

Table ListHosts(const Fleet& fleet) {
  Table table{.header = {"Host", "Result", "Cells", "Kernel", "Date", "Policy"}};
  for (const FleetHost& host : fleet.hosts) {
    table.rows.push_back(
        {Text(host.name + (host.info.lab ? " (lab)" : "")),
         Text(std::string(NameOfStatus(host.status)), host.status == 0 ? Tone::kGood : Tone::kBad),
         Text(fmt::format("{}{}", host.readings.size(), host.partial ? " partial" : "")),
         Text(host.info.kernel), Text(host.info.date.substr(0, 10)), Text(host.info.policy)});
  }
  return table;
}

std::vector<Item> ListBaselines(const Fleet& fleet) {
  HostsBy baselines;
  for (const FleetHost& host : fleet.hosts) baselines[host.gated_by].push_back(host.name);
  std::vector<Item> items;
  items.reserve(baselines.size());
  for (const auto& [said, hosts] : baselines) items.push_back({Text(said), {Text(OnHosts(hosts))}});
  return items;
}

Document FleetDocument(const Fleet& fleet, const Rubric& rubric) {
  Document document;
  document.Paragraph(FleetHeadline(fleet));
  document.List(ListBaselines(fleet));
  document.Section("Needs attention", FleetAttention(fleet));
  document.Section("Where hosts disagree", ListDisagreements(fleet));
  document.Section(kQualificationHeading, ListFleetAnswers(fleet, rubric.rules));
  document.Note(kOriginNote);
  document.Heading("Hosts");
  document.AddTable(ListHosts(fleet));
  document.Note("For a host's matrix, evidence and audit, report on its results alone.");
  return document;
}

std::string FleetCsv(const Fleet& fleet) {
  Strings records;
  for (const auto& [cell, shown] : fleet.readings) {
    records.push_back(CsvRecord(
        {cell.product, cell.axis, cell.probe, std::string(NameOf(cell.finding.verdict)), shown,
         std::string(NameOf(cell.gate.outcome)), std::string(NameOf(cell.gate.change))},
        cell.finding.value, OriginOf(cell.axis)));
  }
  std::string csv = CsvHeader(
      {"host", "partial", "product", "axis", "probe", "verdict", "shown", "outcome", "change"});
  for (const FleetHost& host : fleet.hosts) {
    const std::string lead = EscapeCsv(host.name) + (host.partial ? ",true," : ",false,");
    for (const std::string& problem : ProblemsOf(host.info)) {
      csv += lead + CsvRecord({"", "", "", "error", problem, "fail", "none"}, std::nullopt);
    }
    for (const uint32_t reading : host.readings) csv.append(lead).append(records[reading]);
  }
  return csv;
}

Json HostToJson(const FleetHost& host, const Rulebook& rules) {
  Json json = {{"name", host.name},
               {"run", host.info},
               {"status", NameOfStatus(host.status)},
               {"partial", host.partial},
               {"engines", host.engines},
               {"unfixed_escapes", host.unfixed_escapes},
               {"qualification", Json::array()}};
  for (const FleetAnswer& answer : host.answers) {
    json["qualification"].push_back({{"product", answer.product},
                                     {"question", rules.questions[answer.question].id},
                                     {"origin", OriginOf(rules.questions[answer.question].id)},
                                     {"answer", NameOf(answer.grade)},
                                     {"rule", answer.rule},
                                     {"structurally_unmeasured", answer.structurally_unmeasured}});
  }
  return json;
}

std::string FleetJson(const Fleet& fleet, const Rubric& rubric) {
  Json json = {{"schema", 1},
               {"status", NameOfStatus(ExitStatus(fleet))},
               {"hosts", Json::array()},
               {"failures", Json::array()},
               {"disagreements", Json::array()}};
  for (const FleetHost& host : fleet.hosts) json["hosts"].push_back(HostToJson(host, rubric.rules));
  for (const auto& [cell, hosts] : FleetFailures(fleet)) {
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

std::string FleetSarif(const Fleet& fleet, const Rubric& rubric) {
  std::vector<Alert> alerts;
  Strings problems;
  for (const auto& [problem, hosts] : FleetProblems(fleet)) {
    problems.push_back(problem + " " + OnHosts(hosts));
  }
  for (Alert& failure : FleetFailures(fleet)) {
    if (failure.cell.finding.verdict == Verdict::kError) {
      problems.push_back(failure.cell.name() + " is in error " + OnHosts(failure.hosts));
    } else {
      // The reason is one host's, and need not be the others'.
      if (failure.hosts.size() > 1) failure.cell.finding.reason.clear();
      alerts.push_back(std::move(failure));
    }
  }
  const bool partial = std::any_of(fleet.hosts.begin(), fleet.hosts.end(),
                                   [](const FleetHost& host) { return host.partial; });
  return RenderSarif(alerts, problems, partial, rubric);
}

}  // namespace

std::string RenderFleet(const Fleet& fleet, const Rubric& rubric,
                        const Presentation& presentation) {
  if (presentation.format == Format::kCsv) return FleetCsv(fleet);
  if (presentation.format == Format::kJson) return FleetJson(fleet, rubric);
  if (presentation.format == Format::kSarif) return FleetSarif(fleet, rubric);
  return RenderDocument(FleetDocument(fleet, rubric),
                        "Sandbox matrix: " + Plural(fleet.hosts.size(), "host"), presentation);
}

}  // namespace sm
