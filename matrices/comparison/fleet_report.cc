// The report on several hosts, for people.
#include <tuple>

#include <fmt/format.h>

#include "matrices/comparison/fleet.h"
#include "matrices/report/wording.h"

namespace sm {
namespace {

constexpr size_t kHostsNamed = 5;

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
  const std::string missing =
      fleet.missing.empty() ? "" : fmt::format("{} without results, ", fleet.missing.size());
  return {{HeadlineWord(status), status == 0 ? Tone::kGood : Tone::kBad},
          {fmt::format(": of {}, {}{} failed, {} incomplete and {} passed; {}.",
                       Plural(fleet.size(), "host"), missing, statuses[1], statuses[2], statuses[0],
                       Plural(partial, "partial run"))}};
}

std::vector<Item> ListMissingHosts(const Fleet& fleet) {
  std::vector<Item> items;
  items.reserve(fleet.missing.size());
  for (const MissingHost& host : fleet.missing) {
    items.push_back(Labelled("NO RESULTS", Tone::kBad, host.name + ": " + host.cause));
  }
  return items;
}

std::vector<Item> FleetAttention(const Fleet& fleet) {
  HostsBy exploited;
  HostsBy escapes;
  HostsBy partial;
  HostsBy shared_alias;
  HostsBy gate_gaps;
  for (const FleetHost& host : fleet.hosts) {
    for (const auto& [product, ids] : host.unfixed_escapes) {
      escapes[product + ": " + ids].push_back(host.name);
    }
    for (const auto& [product, ids] : host.exploited) {
      exploited[fmt::format("{} reaches these CVEs of KEV in the host's kernel: {}", product, ids)]
          .push_back(host.name);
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
  AddHostGroups("EXPLOITED", Tone::kBad, exploited, items);
  for (const auto& [notice, hosts] : gate_gaps) {
    items.push_back({Text(notice, Tone::kExposed), {Text(OnHosts(hosts))}});
  }
  AddHostGroups("UNFIXED ESCAPE", Tone::kBad, escapes, items);
  AddHostGroups("PROBLEM", Tone::kBad, FindFleetProblems(fleet), items);
  for (const auto& [reading, hosts] : FindFleetFailures(fleet)) {
    const Cell& cell = reading->cell;
    items.push_back(
        {{{reading->failure, Tone::kBad}, {" " + cell.name() + ": " + cell.gate.message}},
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
  std::map<std::string, std::map<std::tuple<size_t, Grade, Tone>, HostsBy>> answers;
  std::map<std::string, HostsBy> engines;
  for (const FleetHost& host : fleet.hosts) {
    for (const auto& [product, engine] : host.engines)
      engines[product][engine].push_back(host.name);
    for (const FleetAnswer& answer : host.answers) {
      const std::string grounds =
          (answer.reason.empty() ? "" : " (" + answer.reason + ")") +
          (answer.structurally_unmeasured ? ", structurally unmeasured," : "");
      answers[answer.product][{answer.question, answer.grade, answer.tone}][grounds].push_back(
          host.name);
    }
  }
  const auto where = [&](const Strings& hosts) {
    return hosts.size() == fleet.size() ? " on every host" : " " + OnHosts(hosts);
  };
  std::vector<Item> items;
  std::vector<Item> from_evidence;
  Strings unanswered;
  for (const auto& [product, graded] : answers) {
    const bool ran = !engines[product].empty();
    Item item{Text(product, Tone::kStrong)};
    if (!ran) item.text.push_back({" ran on no host; by the evidence alone:", Tone::kMuted});
    for (const auto& [engine, hosts] : engines[product]) {
      item.details.push_back(Text("ran " + engine + where(hosts)));
    }
    for (const auto& [key, by_grounds] : graded) {
      const auto [place, grade, tone] = key;
      if (!ran && grade == Grade::kNotMeasured) continue;
      const std::string& question = rules.questions[place].id;
      for (const auto& [grounds, hosts] : by_grounds) {
        item.details.push_back({{MarkedIfOurs(question, question) + ": "},
                                {std::string(NameOf(grade)), tone},
                                {grounds + where(hosts)}});
      }
    }
    if (item.details.empty()) {
      unanswered.push_back(product);
    } else {
      (ran ? items : from_evidence).push_back(std::move(item));
    }
  }
  AppendItems(std::move(from_evidence), items);
  if (!unanswered.empty()) items.push_back({Text("Ran on no host: " + Join(unanswered))});
  return items;
}

Table ListHosts(const Fleet& fleet) {
  Table table{.header = {"Host", "Result", "Cells", "Kernel", "Date", "Policy"}};
  for (const MissingHost& host : fleet.missing) {
    table.rows.push_back({Text(host.name), Text("no results", Tone::kBad), Text("0"), {}, {}, {}});
  }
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
  document.List(ListMissingHosts(fleet));
  document.List(ListBaselines(fleet));
  document.Section("Needs attention", FleetAttention(fleet));
  if (fleet.hosts.size() > 1) document.Section("Where hosts disagree", ListDisagreements(fleet));
  document.Section(kQualificationHeading, ListFleetAnswers(fleet, rubric.rules));
  if (!fleet.hosts.empty()) {
    document.Note(kOriginNote);
    if (!rubric.rules.override_file.empty()) document.Note(kOwnRulesNote);
  }
  document.Heading("Hosts");
  document.AddTable(ListHosts(fleet));
  document.Note("For a host's matrix, evidence and audit, report on its results alone.");
  return document;
}

}  // namespace

std::string OnHosts(const Strings& hosts) {
  return fmt::format("on {}: {}", Plural(hosts.size(), "host"), JoinFirst(hosts, kHostsNamed));
}

std::string RenderFleet(const Fleet& fleet, const Rubric& rubric,
                        const Presentation& presentation) {
  if (presentation.format == Format::kCsv) return FleetCsv(fleet);
  if (presentation.format == Format::kJson) return FleetJson(fleet, rubric);
  if (presentation.format == Format::kSarif) return FleetSarif(fleet, rubric, presentation.config);
  return RenderDocument(FleetDocument(fleet, rubric),
                        "Sandbox matrix: " + Plural(fleet.size(), "host"), presentation);
}

}  // namespace sm
