#include "tools/evidence/record.h"

#include <algorithm>
#include <cctype>
#include <optional>

#include "matrices/support/date.h"
#include "matrices/support/error.h"
#include "matrices/support/legible.h"
#include "tools/evidence/claims.h"

namespace sm {
namespace {

std::string Summary(const std::string& text) { return Legible(Trim(text), 160); }

const Json& ObjectIn(const Json& object, const char* key) {
  static const Json none = Json::object();
  const auto member = object.find(key);
  if (member == object.end() || member->is_null()) return none;
  if (!member->is_object()) Fail("'{}' is not an object", key);
  return *member;
}

// Ids end up in baselines and on terminals, so they may hold nothing odd.
std::string CheckedId(const std::string& id) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || Contains(std::string_view("-_.:"), c);
  };
  if (id.empty() || id.size() > 80 || !std::all_of(id.begin(), id.end(), is_plain)) {
    Fail("'{}' is not an advisory id", Printable(id, 80));
  }
  return id;
}

// The day of a timestamp; empty if it is missing or a placeholder, such as Go's 0001-01-01.
std::string DayIn(const Json& object, const char* key) {
  const std::string time = TextIn(object, key);
  if (time.empty()) return "";
  const auto day = ParseDate(std::string_view(time).substr(0, 10));
  // The newest evidence sets the as-of date, and a wild one would empty the window.
  if (!day || *day > Today() + std::chrono::days(366)) {
    Fail("'{}' is not a plausible date: {}", key, Printable(time, 40));
  }
  return time < "1971" ? "" : FormatDate(*day);
}

std::string RevisionIn(const Json& object, const char* key) {
  return DayIn(object, key).empty() ? "" : Printable(TextIn(object, key).substr(0, 19));
}

std::string WithdrawalIn(const Json& object, const char* key) {
  const std::string day = DayIn(object, key);
  return day.empty() ? FormatDate(Today()) : day;
}

std::string Description(const Json& holder) {
  for (const Json& description : ListIn(holder, "descriptions")) {
    if (TextIn(description, "lang").starts_with("en")) return TextIn(description, "value");
  }
  return "";
}

bool CreditsFuzzer(const Json& holder) {
  const std::string credits = Lowered(DumpJson(ListIn(holder, "credits")));
  const auto has = [&](const char* word) { return credits.find(word) != std::string::npos; };
  return has("fuzz") || has("syzbot") || has("syzkaller");
}

bool RefersToRepository(const Json& holder, const KnownEngine& engine) {
  const Json& references = ListIn(holder, "references");
  return std::any_of(references.begin(), references.end(),
                     [&](const Json& one) { return engine.IsInRepository(TextIn(one, "url")); });
}

// Records also cite their sibling advisories, so only a lone one is taken for an alias.
Strings LoneGhsa(const Json& holder, const KnownEngine& engine) {
  Strings ids;
  for (const Json& reference : ListIn(holder, "references")) {
    const std::string url = TextIn(reference, "url");
    const size_t at = url.find("/security/advisories/GHSA-");
    if (at == std::string::npos || !engine.IsInRepository(url)) continue;
    const std::string id = Split(url.substr(at), "/#? ").at(2);
    if (!Contains(ids, id)) ids.push_back(CheckedId(id));
  }
  return ids.size() == 1 ? ids : Strings();
}

// How a record that lists products stands to one engine.
struct Mention {
  Claims claims;
  bool names_engine = false;
  bool names_a_product = false;

  void AddCveProducts(const Json& products, const KnownEngine& engine) {
    for (const Json& product : products) {
      const Strings names = {TextIn(product, "product"), TextIn(product, "packageName"),
                             TextIn(product, "repo")};
      for (const std::string& name : names) {
        names_a_product = names_a_product || !(name.empty() || name == "n/a");
      }
      const auto is_engine = [&](const std::string& name) { return engine.IsCalled(name); };
      const bool is_cleared =
          ListIn(product, "versions").empty() && TextIn(product, "defaultStatus") == "unaffected";
      if (is_cleared || std::none_of(names.begin(), names.end(), is_engine)) continue;
      names_engine = true;
      claims.AddCveProduct(product);
    }
  }

  void AddCpe(const Json& match, const KnownEngine& engine) {
    // cpe:2.3:part:vendor:product:version:update:...
    const Strings cpe = Split(TextIn(match, "criteria"), ":");
    if (cpe.size() < 7 || match.value("vulnerable", Json(true)) == false) return;
    names_a_product = true;
    if (!engine.IsCalled(cpe[4])) return;
    names_engine = true;
    std::string bounds;
    for (const auto& [key, comparison] :
         {std::pair("versionStartIncluding", ">="), std::pair("versionStartExcluding", ">"),
          std::pair("versionEndIncluding", "<="), std::pair("versionEndExcluding", "<")}) {
      if (match.contains(key)) bounds += fmt::format("{}{} ", comparison, TextIn(match, key));
    }
    const std::string exact = cpe[6] == "*" || cpe[6] == "-" ? cpe[5] : cpe[5] + "-" + cpe[6];
    claims.AddAffected(ParseRange(bounds.empty() ? exact : bounds));
  }

  // References decide only where no product is named: other projects' records cite engines too.
  bool Concerns(const Json& holder, const KnownEngine& engine) const {
    return names_engine || engine.takes_all ||
           (!names_a_product && RefersToRepository(holder, engine));
  }
};

void AddEntry(const KnownEngine& engine, const Claims& claims, const Strings& aliases,
              AdvisoryRecord& record) {
  Advisory entry = record.common;
  entry.aliases = aliases;
  claims.WriteTo(entry);
  record.entries[engine.id].push_back(std::move(entry));
}

std::optional<double> BaseScore(const Json& cvss) {
  const auto score = cvss.find("baseScore");
  return score != cvss.end() && score->is_number() ? std::optional<double>(*score) : std::nullopt;
}

void ReadCve5(const Json& json, const std::vector<KnownEngine>& engines, AdvisoryRecord& record) {
  const Json& metadata = ObjectIn(json, "cveMetadata");
  Advisory& common = record.common;
  common.id = CheckedId(TextIn(metadata, "cveId"));
  common.record = "cve5:" + common.id;
  common.modified = RevisionIn(metadata, "dateUpdated");
  common.sources = {"https://www.cve.org/CVERecord?id=" + common.id};
  if (TextIn(metadata, "state") == "REJECTED") {
    common.withdrawn = WithdrawalIn(metadata, "dateRejected");
    return;
  }
  const Json& containers = ObjectIn(json, "containers");
  const Json& cna = ObjectIn(containers, "cna");
  if (cna.empty()) Fail("it has no containers.cna");
  common.published = DayIn(metadata, "datePublished");
  common.disclosed = DayIn(cna, "datePublic");
  const std::string title = TextIn(cna, "title");
  common.summary = Summary(title.empty() ? Description(cna) : title);
  common.found_by_fuzzer = CreditsFuzzer(cna);
  for (const char* version : {"cvssV4_0", "cvssV3_1", "cvssV3_0"}) {
    for (const Json& metric : ListIn(cna, "metrics")) {
      if (!common.cvss) common.cvss = BaseScore(ObjectIn(metric, version));
    }
  }
  const Json own = ObjectIn(cna, "source").value("advisory", Json());
  const bool has_ghsa = own.is_string() && own.get<std::string>().starts_with("GHSA-");
  for (const KnownEngine& engine : engines) {
    Mention mention;
    mention.AddCveProducts(ListIn(cna, "affected"), engine);
    for (const Json& adp : ListIn(containers, "adp")) {
      if (!mention.names_engine) mention.AddCveProducts(ListIn(adp, "affected"), engine);
    }
    if (!mention.Concerns(cna, engine)) continue;
    AddEntry(engine, mention.claims, has_ghsa ? Strings{CheckedId(own)} : LoneGhsa(cna, engine),
             record);
  }
}

void ReadNvd(const Json& json, const std::vector<KnownEngine>& engines, AdvisoryRecord& record) {
  Advisory& common = record.common;
  common.id = CheckedId(TextIn(json, "id"));
  common.record = "nvd:" + common.id;
  common.modified = RevisionIn(json, "lastModified");
  common.sources = {"https://nvd.nist.gov/vuln/detail/" + common.id};
  if (TextIn(json, "vulnStatus") == "Rejected") {
    common.withdrawn = WithdrawalIn(json, "lastModified");
    return;
  }
  common.published = DayIn(json, "published");
  common.summary = Summary(Description(json));
  for (const char* version : {"cvssMetricV40", "cvssMetricV31", "cvssMetricV30"}) {
    for (const Json& metric : ListIn(ObjectIn(json, "metrics"), version)) {
      if (!common.cvss) common.cvss = BaseScore(ObjectIn(metric, "cvssData"));
    }
  }
  for (const KnownEngine& engine : engines) {
    Mention mention;
    for (const Json& source : ListIn(json, "affected")) {
      mention.AddCveProducts(ListIn(source, "affectedData"), engine);
    }
    for (const Json& configuration : ListIn(json, "configurations")) {
      for (const Json& node : ListIn(configuration, "nodes")) {
        for (const Json& match : ListIn(node, "cpeMatch")) mention.AddCpe(match, engine);
      }
    }
    if (mention.Concerns(json, engine)) {
      AddEntry(engine, mention.claims, LoneGhsa(json, engine), record);
    }
  }
}

void AddOsvPackage(const Json& affected, const KnownEngine& engine, Mention& mention) {
  const Json& package = ObjectIn(affected, "package");
  const Json& ranges = ListIn(affected, "ranges");
  const auto is_repository = [&](const Json& one) { return engine.IsCalled(TextIn(one, "repo")); };
  mention.names_a_product = true;
  if (!engine.IsCalled(TextIn(package, "name")) &&
      std::none_of(ranges.begin(), ranges.end(), is_repository)) {
    return;
  }
  mention.names_engine = true;
  // A distribution's fixed version says nothing of upstream's, nor of another distribution's.
  if (!Contains(Strings{"", "Go", "crates.io", "GIT", "OSS-Fuzz"}, TextIn(package, "ecosystem"))) {
    return;
  }
  for (const Json& range : ranges) {
    if (TextIn(range, "type") != "GIT") mention.claims.AddOsvRange(range);
  }
  if (!mention.claims.empty()) return;
  for (const Json& tag : ListIn(affected, "versions")) {
    const auto version = ParseRelease(tag.get<std::string>());
    if (version) mention.claims.AddAffected(Range{version, version, true, true});
  }
}

void ReadOsv(const Json& json, const std::vector<KnownEngine>& engines, AdvisoryRecord& record) {
  Advisory& common = record.common;
  const std::string id = CheckedId(TextIn(json, "id"));
  common.id = id;
  common.record = "osv:" + id;
  common.modified = RevisionIn(json, "modified");
  common.sources = {"https://osv.dev/vulnerability/" + id};
  if (!TextIn(json, "withdrawn").empty()) {
    common.withdrawn = WithdrawalIn(json, "withdrawn");
    return;
  }
  common.published = DayIn(json, "published");
  const std::string summary = TextIn(json, "summary");
  common.summary = Summary(summary.empty() ? TextIn(json, "details") : summary);
  common.found_by_fuzzer = CreditsFuzzer(json);
  Strings cves;
  Strings others;
  (IsCveId(id) ? cves : others).push_back(id);
  for (const char* key : {"aliases", "upstream"}) {
    for (const Json& alias : ListIn(json, key)) {
      const std::string name = CheckedId(alias.get<std::string>());
      Strings& list = IsCveId(name) ? cves : others;
      if (!Contains(list, name)) list.push_back(name);
    }
  }
  for (const KnownEngine& engine : engines) {
    Mention mention;
    for (const Json& affected : ListIn(json, "affected")) AddOsvPackage(affected, engine, mention);
    if (!mention.Concerns(json, engine)) continue;
    for (const std::string& name : cves.empty() ? Strings{id} : cves) {
      Strings aliases = cves.size() > 1 ? Strings() : others;
      std::erase(aliases, name);
      AddEntry(engine, mention.claims, aliases, record);
      record.entries[engine.id].back().id = name;
    }
  }
}

}  // namespace

AdvisoryRecord ReadAdvisoryRecord(const Json& json, const std::vector<KnownEngine>& engines) {
  AdvisoryRecord record;
  try {
    if (json.contains("cveMetadata")) {
      ReadCve5(json, engines, record);
    } else if (json.contains("cve")) {
      ReadNvd(json["cve"], engines, record);
    } else if (json.contains("lastModified") || json.contains("descriptions")) {
      ReadNvd(json, engines, record);
    } else if (json.contains("modified") || json.contains("affected")) {
      ReadOsv(json, engines, record);
    } else {
      Fail("not a record of CVE JSON 5, OSV or NVD 2.0");
    }
  } catch (const std::exception& error) {
    Fail("{}{}{}", record.common.id, record.common.id.empty() ? "" : ": ", Printable(error.what()));
  }
  return record;
}

}  // namespace sm
