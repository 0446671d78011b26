// https://ossf.github.io/osv-schema/
#include <algorithm>
#include <utility>

#include "tools/evidence/fields.h"
#include "tools/evidence/formats.h"

namespace sm {
namespace {

// In the order in which events at one version take effect.
enum class OsvEvent { kFixed, kIntroduced, kLastAffected, kLimit };

std::vector<std::pair<std::string, OsvEvent>> OsvEvents(const Json& range) {
  using enum OsvEvent;
  std::vector<std::pair<std::string, OsvEvent>> events;
  for (const Json& event : ListIn(range, "events")) {
    for (const auto& [key, kind] :
         {std::pair("fixed", kFixed), std::pair("introduced", kIntroduced),
          std::pair("last_affected", kLastAffected), std::pair("limit", kLimit)}) {
      if (event.contains(key)) events.emplace_back(TextIn(event, key), kind);
    }
  }
  return events;
}

void AddOsvRange(const Json& range, Claims& claims) {
  using enum OsvEvent;
  std::vector<std::pair<std::optional<Version>, OsvEvent>> events;
  Range limit;
  bool is_unlimited = false;
  for (const auto& [text, kind] : OsvEvents(range)) {
    const auto version = ParseRelease(text);
    if (kind == kLimit) {
      is_unlimited = is_unlimited || !version;
      limit.upper = std::max(limit.upper, version);
    } else if (version) {
      events.emplace_back(kind == kIntroduced ? LowerBound(*version) : version, kind);
    } else {
      return claims.AddUnread();
    }
  }
  if (events.empty()) return claims.AddUnread();
  const auto add = [&](const Range& whole) {
    const auto part = Intersection(whole, is_unlimited ? Range() : limit);
    if (part) claims.AddAffected(*part, part->upper == whole.upper);
  };
  std::sort(events.begin(), events.end());
  std::optional<Range> open;
  for (const auto& [version, kind] : events) {
    if (kind == kIntroduced) {
      if (!open) open = Range{.lower = version};
    } else if (open) {
      add({open->lower, version, true, kind == kLastAffected});
      open.reset();
    } else {
      // An end with no beginning: a second branch's fix, whose start the record leaves out.
      claims.AddDoubtful({.upper = version, .includes_upper = kind == kLastAffected});
      if (kind == kFixed) claims.AddFix(*version);
    }
  }
  if (open) add(*open);
}

// A version is affected if a range holds it or `versions` lists it, and otherwise it is not.
void AddOsvUpstream(const Json& affected, Claims& claims) {
  using enum Claims::Rest;
  bool has_numbers = false;
  bool has_commits = false;
  bool commits_end = true;
  for (const Json& range : ListIn(affected, "ranges")) {
    if (TextIn(range, "type") != "GIT") {
      has_numbers = true;
      AddOsvRange(range, claims);
      continue;
    }
    const auto events = OsvEvents(range);
    has_commits = true;
    commits_end = commits_end && !events.empty() && events.back().second != OsvEvent::kIntroduced;
  }
  const Json& tags = ListIn(affected, "versions");
  for (const Json& tag : tags) {
    const auto version = ParseRelease(tag.get<std::string>());
    // A repository has tags that are no versions.
    if (!version && !has_commits && !has_numbers) claims.AddUnread();
    if (version && !claims.Affects(*version)) claims.AddAffected({version, version, true, true});
  }
  if (has_numbers || !has_commits) {
    claims.SetRest(kUnaffected);
  } else if (!tags.empty()) {
    // The list has the tags of its day, and a flaw with no fix is in later ones too.
    claims.SetRest(commits_end ? kUnaffectedBeyond : kUnstated);
  }
}

struct OsvMention {
  Claims claims;
  std::vector<PackageRange> packages;
  bool names_upstream = false;

  void Add(const Json& affected, const KnownEngine& engine) {
    const Json& package = ObjectIn(affected, "package");
    const Json& ranges = ListIn(affected, "ranges");
    const auto is_own = [&](const Json& range) { return engine.IsCalled(TextIn(range, "repo")); };
    if (!engine.IsCalled(TextIn(package, "name")) &&
        std::none_of(ranges.begin(), ranges.end(), is_own)) {
      return;
    }
    const std::string ecosystem = TextIn(package, "ecosystem");
    if (!engine.IsUpstreamEcosystem(ecosystem)) {
      return AddOsvDistribution(affected, ecosystem, packages);
    }
    names_upstream = true;
    AddOsvUpstream(affected, claims);
  }
};

// The CVEs that the record is about, and its other names.
std::pair<Strings, Strings> OsvNames(const Json& json, const std::string& id, bool is_packagers) {
  Strings cves;
  Strings others;
  const auto add = [&](const std::string& name) {
    Strings& list = IsCveId(name) ? cves : others;
    if (!Contains(list, name)) list.push_back(CheckedId(name));
  };
  add(id);
  for (const char* key : {"aliases", "upstream"}) {
    for (const Json& alias : ListIn(json, key)) add(alias.get<std::string>());
  }
  if (!cves.empty() || !is_packagers) return {cves, others};
  // Before the schema had `upstream`, distributions put their CVEs under `related`.
  if (const size_t at = id.find("-CVE-"); at != std::string::npos)
    return {{id.substr(at + 1)}, others};
  for (const Json& related : ListIn(json, "related")) {
    if (IsCveId(related.get<std::string>())) add(related.get<std::string>());
  }
  return {cves, others};
}

}  // namespace

void AddOsvDistribution(const Json& affected, const std::string& ecosystem,
                        std::vector<PackageRange>& packages) {
  std::vector<PackageRange> ranges;
  for (const Json& range : ListIn(affected, "ranges")) {
    if (TextIn(range, "type") == "GIT") continue;
    auto events = OsvEvents(range);
    std::erase_if(events, [](const auto& event) { return event.second == OsvEvent::kLimit; });
    for (auto& [version, kind] : events) {
      if (kind == OsvEvent::kIntroduced && version == "0") version = "0~~";  // Before any other.
    }
    std::sort(events.begin(), events.end(), [](const auto& a, const auto& b) {
      const auto order = CompareDebianVersions(a.first, b.first);
      return order == 0 ? a.second < b.second : order < 0;
    });
    bool is_open = false;
    for (const auto& [version, kind] : events) {
      const bool begins = kind == OsvEvent::kIntroduced;
      if (!is_open) ranges.push_back({ecosystem, begins && version != "0~~" ? version : ""});
      if (kind == OsvEvent::kFixed) ranges.back().fixed = version;
      if (kind == OsvEvent::kLastAffected) ranges.back().last_affected = version;
      is_open = begins;
    }
  }
  const size_t first = packages.size();
  packages.insert(packages.end(), ranges.begin(), ranges.end());
  for (const Json& listed : ListIn(affected, "versions")) {
    const std::string version = listed;
    const auto holds = [&](const PackageRange& range) { return range.Holds(version); };
    if (std::none_of(ranges.begin(), ranges.end(), holds)) {
      packages.push_back({ecosystem, version, "", version});
    }
  }
  if (packages.size() == first) packages.push_back({ecosystem});
}

void ReadOsv(const Json& json, const std::vector<KnownEngine>& engines, AdvisoryRecord& record) {
  Advisory& common = record.common;
  const std::string id = CheckedId(TextIn(json, "id"));
  common.id = id;
  common.record = "osv:" + id;
  common.modified = TimeIn(json, "modified");
  common.sources = {"https://osv.dev/vulnerability/" + id};
  if (!TextIn(json, "withdrawn").empty()) {
    common.withdrawn = WithdrawalIn(json, "withdrawn");
    return;
  }
  common.published = DayIn(json, "published");
  const std::string summary = TextIn(json, "summary");
  const std::string details = TextIn(json, "details");
  common.summary = AsSummary(summary.empty() ? details : summary);
  common.found_by_fuzzer = CreditsFuzzer(json);
  for (const Json& severity : ListIn(json, "severity")) {
    if (!common.cvss) common.cvss = ScoreIn(severity, "score");
  }
  const Json& affected = ListIn(json, "affected");
  for (const KnownEngine& engine : engines) {
    OsvMention mention;
    for (const Json& package : affected) mention.Add(package, engine);
    const bool is_packagers = !mention.names_upstream && !mention.packages.empty();
    if (!mention.names_upstream && !is_packagers && !engine.takes_all &&
        !(affected.empty() && CitesAsOwn(engine, LinksIn(json), summary + " " + details))) {
      continue;
    }
    const auto [cves, others] = OsvNames(json, id, is_packagers);
    for (const std::string& name : cves.empty() ? Strings{id} : cves) {
      Strings aliases = cves.size() > 1 ? Strings() : others;
      std::erase(aliases, name);
      Advisory& entry = AddEntry(engine, mention.claims, aliases, record);
      entry.id = name;
      entry.packages = mention.packages;
      entry.packages_only = is_packagers;
    }
  }
}

}  // namespace sm
