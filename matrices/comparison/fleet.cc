#include "matrices/comparison/fleet.h"

#include <algorithm>
#include <deque>
#include <future>
#include <set>
#include <thread>
#include <unordered_map>

#include <fmt/format.h>

#include "matrices/comparison/shards.h"
#include "matrices/qualification/reason.h"
#include "matrices/report/sections.h"
#include "matrices/report/wording.h"
#include "matrices/support/error.h"

namespace sm {
namespace {

constexpr size_t kMostReaders = 8;

// What is kept of one host, before its readings are shared with the others'.
struct HostDigest {
  FleetHost host;
  std::vector<std::pair<std::string, Reading>> readings;  // Each with what tells it from others.
};

std::optional<RunResults> LoadShards(const Strings& files) {
  if (files.size() == 1) return LoadResults(files.front());
  std::vector<RunResults> shards;
  shards.reserve(files.size());
  for (const std::string& file : files) shards.push_back(LoadResults(file));
  return MergeShards(std::move(shards));
}

void NoteProduct(const Analysis& analysis, const ProductView& view, FleetHost& host) {
  if (view.ran) {
    host.engines[view.id()] =
        Trim(fmt::format("{} {} {}", view.record->engine, view.record->engine_version,
                         NameOr(view.record->traits.accelerator, "")));
  }
  if (const Cell* cell = view.Find(kInstalledEngineCell)) {
    const Strings& escapes = OrEmpty(cell->finding.documentary.unfixed_escapes);
    if (!escapes.empty()) host.unfixed_escapes[view.id()] = Join(escapes);
  }
  if (const Cell* cell = view.Find(kHostKernelCell)) {
    const Strings& ids = OrEmpty(cell->finding.host_kernel.exploited);
    if (!ids.empty()) host.exploited[view.id()] = Join(ids);
  }
  for (size_t i = 0; i < view.answers.size(); ++i) {
    const Answer& answer = view.answers[i];
    host.answers.push_back({view.id(), i, answer.grade, answer.rule, answer.structurally_unmeasured,
                            ReasonOf(analysis, view, i), ToneOfAnswer(analysis, view, i)});
  }
}

void NoteAnalysis(const Analysis& analysis, FleetHost& host) {
  for (const ProductView& view : analysis.products) NoteProduct(analysis, view, host);
  host.gated_by = GatedBy(analysis);
  for (const Item& gap : ListGateGaps(analysis)) {
    std::string& notice = host.gate_gaps.emplace_back();
    for (const Span& span : gap.text) notice += span.text;
  }
}

std::optional<HostDigest> DigestHost(const Strings& files, const Rubric& rubric) {
  std::optional<RunResults> run = LoadShards(files);
  if (!run) return std::nullopt;
  HostDigest digest{
      {.files = files, .info = run->info, .status = ExitStatus(*run), .partial = IsPartial(*run)}};
  NoteAnalysis(Analyse(*run, rubric), digest.host);
  digest.readings.reserve(run->cells.size());
  for (Cell& cell : run->cells) {
    std::string shown = ShortTextWithKernel(cell);
    std::string failure = ToneOf(cell) == Tone::kBad ? FailureLabel(*run, cell) : "";
    std::string key = fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}", cell.name(), shown, failure,
                                  NameOf(cell.finding.verdict), cell.finding.value.value_or(0),
                                  NameOf(cell.gate.outcome), NameOf(cell.gate.change),
                                  cell.gate.message, Join(cell.finding.items));
    cell.finding.details = Json();
    cell.finding.routes.reset();
    cell.finding.documentary = {};
    digest.readings.emplace_back(std::move(key),
                                 Reading{std::move(cell), std::move(shown), std::move(failure)});
  }
  return digest;
}

// What became of a group of files. Neither is set if they turn out not to be shards.
struct GroupOutcome {
  std::optional<FleetHost> host;
  std::optional<std::string> error;
};

class FleetBuilder {
 public:
  explicit FleetBuilder(const Rubric& rubric) : rubric_(rubric) {}

  // Reads each group of files as one host, several groups at a time.
  std::vector<GroupOutcome> Read(const std::vector<Strings>& groups) {
    const size_t readers = std::min<size_t>(std::thread::hardware_concurrency() + 1, kMostReaders);
    std::vector<GroupOutcome> outcomes;
    std::deque<std::future<std::optional<HostDigest>>> pending;
    for (size_t next = 0; outcomes.size() < groups.size(); pending.pop_front()) {
      while (next < groups.size() && pending.size() < readers) {
        pending.push_back(std::async(std::launch::async, DigestHost, std::cref(groups[next++]),
                                     std::cref(rubric_)));
      }
      const Strings& group = groups[outcomes.size()];
      GroupOutcome& outcome = outcomes.emplace_back();
      try {
        if (auto digest = pending.front().get()) outcome.host = Share(std::move(*digest));
      } catch (const std::exception& error) {
        if (group.size() > 1 || !StandsForAHost(group.front())) throw;
        outcome.error = error.what();
      }
    }
    return outcomes;
  }

  bool ShareNoCell(const std::vector<FleetHost>& runs) const {
    std::set<std::string> names;
    for (const FleetHost& run : runs) {
      for (const uint32_t reading : run.readings) {
        if (!names.insert(readings_[reading].cell.name()).second) return false;
      }
    }
    return true;
  }

  std::vector<Reading> TakeReadings() { return std::move(readings_); }

 private:
  FleetHost Share(HostDigest digest) {
    digest.host.readings.reserve(digest.readings.size());
    for (auto& [key, reading] : digest.readings) {
      const auto [entry, is_new] =
          indices_.try_emplace(std::move(key), static_cast<uint32_t>(readings_.size()));
      if (is_new) readings_.push_back(std::move(reading));
      digest.host.readings.push_back(entry->second);
    }
    return std::move(digest.host);
  }

  const Rubric& rubric_;
  std::unordered_map<std::string, uint32_t> indices_;
  std::vector<Reading> readings_;
};

void NameHosts(std::vector<FleetHost>& hosts) {
  std::stable_sort(hosts.begin(), hosts.end(), [](const FleetHost& a, const FleetHost& b) {
    return std::tie(a.info.host, a.info.date) < std::tie(b.info.host, b.info.date);
  });
  std::map<std::string, int> totals;
  std::map<std::string, int> named;
  for (const FleetHost& host : hosts) ++totals[host.info.host];
  for (FleetHost& host : hosts) {
    const std::string& alias = host.info.host;
    host.name = totals[alias] == 1 ? alias : fmt::format("{} #{}", alias, ++named[alias]);
  }
}

}  // namespace

// Which runs are shards shows only once they are read, so those are read a second time, together.
Fleet LoadFleet(const Strings& files, const Rubric& rubric) {
  FleetBuilder builder(rubric);
  std::vector<Strings> groups;
  for (const std::string& file : files) groups.push_back({file});
  std::map<std::string, std::vector<FleetHost>> alike;
  Fleet fleet;
  std::vector<GroupOutcome> outcomes = builder.Read(groups);
  for (size_t i = 0; i < files.size(); ++i) {
    GroupOutcome& run = outcomes[i];
    if (run.host) alike[ShardIdentity(run.host->info)].push_back(std::move(*run.host));
    if (run.error) fleet.missing.push_back(DescribeMissingHost(files[i], *run.error, files));
  }
  std::ranges::stable_sort(fleet.missing, {}, &MissingHost::name);
  groups.clear();
  for (const auto& [identity, runs] : alike) {
    if (runs.size() == 1 || !builder.ShareNoCell(runs)) continue;
    Strings& shards = groups.emplace_back();
    for (const FleetHost& run : runs) shards.push_back(run.files.front());
  }
  for (const GroupOutcome& merged : builder.Read(groups)) {
    if (merged.host) alike[ShardIdentity(merged.host->info)] = {*merged.host};
  }
  fleet.readings = builder.TakeReadings();
  for (auto& [identity, runs] : alike) {
    std::move(runs.begin(), runs.end(), std::back_inserter(fleet.hosts));
  }
  NameHosts(fleet.hosts);
  return fleet;
}

RunResults LoadHost(const FleetHost& host) {
  std::optional<RunResults> run = LoadShards(host.files);
  if (!run) Fail("{} changed while being read", Join(host.files));
  return std::move(*run);
}

int ExitStatus(const Fleet& fleet) {
  if (!fleet.missing.empty()) return 2;
  int status = 0;
  for (const FleetHost& host : fleet.hosts) {
    if (host.status == 1) return 1;
    status = std::max(status, host.status);
  }
  return status;
}

std::map<std::string, std::vector<Variant>> VariantsOf(const Fleet& fleet) {
  std::vector<Strings> hosts(fleet.readings.size());
  for (const FleetHost& host : fleet.hosts) {
    for (const uint32_t reading : host.readings) hosts[reading].push_back(host.name);
  }
  std::map<std::string, std::vector<Variant>> variants;
  for (size_t i = 0; i < hosts.size(); ++i) {
    const Reading& reading = fleet.readings[i];
    if (!hosts[i].empty()) variants[reading.cell.name()].push_back({&reading, std::move(hosts[i])});
  }
  return variants;
}

std::map<std::string, std::vector<Variant>> FindDisagreements(const Fleet& fleet) {
  std::map<std::string, std::vector<Variant>> disagreements;
  for (const auto& [name, variants] : VariantsOf(fleet)) {
    // Hosts that saw the same agree, whatever their baselines made of it.
    std::map<std::pair<std::string, Strings>, Variant> sides;
    for (const Variant& variant : variants) {
      const Finding& finding = variant.reading->cell.finding;
      if (finding.verdict == Verdict::kSkipped || finding.verdict == Verdict::kError) continue;
      Variant& side = sides[{variant.reading->shown, finding.items}];
      side.reading = variant.reading;
      side.hosts.insert(side.hosts.end(), variant.hosts.begin(), variant.hosts.end());
    }
    if (sides.size() < 2) continue;
    std::vector<Variant>& list = disagreements[name];
    for (auto& [seen, side] : sides) list.push_back(std::move(side));
    std::stable_sort(list.begin(), list.end(), [](const Variant& a, const Variant& b) {
      return a.hosts.size() > b.hosts.size();
    });
  }
  return disagreements;
}

std::vector<Variant> FindFleetFailures(const Fleet& fleet) {
  std::vector<Variant> failures;
  for (const auto& [name, variants] : VariantsOf(fleet)) {
    for (const Variant& variant : variants) {
      if (!variant.reading->failure.empty()) failures.push_back(variant);
    }
  }
  return failures;
}

HostsBy FindFleetProblems(const Fleet& fleet) {
  HostsBy problems;
  for (const FleetHost& host : fleet.hosts) {
    for (const std::string& problem : ProblemsOf(host.info)) problems[problem].push_back(host.name);
  }
  return problems;
}

}  // namespace sm
