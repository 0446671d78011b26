// CVE JSON 5 and NVD 2.0, which share their ways of naming products.
#include <algorithm>

#include "matrices/support/error.h"
#include "tools/evidence/fields.h"
#include "tools/evidence/formats.h"

namespace sm {
namespace {

std::string Description(const Json& holder) {
  for (const Json& description : ListIn(holder, "descriptions")) {
    if (TextIn(description, "lang").starts_with("en")) return TextIn(description, "value");
  }
  return "";
}

// Records also cite their sibling advisories, so only a lone one is taken for an alias.
Strings LoneGhsa(const Json& holder, const KnownEngine& engine) {
  Strings ids;
  for (const std::string& url : LinksIn(holder)) {
    const size_t at = url.find("/security/advisories/GHSA-");
    if (at == std::string::npos || !engine.IsInRepository(url)) continue;
    const std::string id = Split(url.substr(at), "/#? ").at(2);
    if (!Contains(ids, id)) ids.push_back(CheckedId(id));
  }
  return ids.size() == 1 ? ids : Strings();
}

// As in {"product": "Red Hat Enterprise Linux 9", "packageName": "runc"}, with no upstream version.
bool IsDistributionsProduct(const Json& product, const KnownEngine& engine) {
  const Json& versions = ListIn(product, "versions");
  const bool is_packaged = std::all_of(versions.begin(), versions.end(), [](const Json& entry) {
    return Contains(Strings{"rpm", "deb"}, TextIn(entry, "versionType"));
  });
  const std::string name = TextIn(product, "product");
  return is_packaged && (!versions.empty() || (!name.empty() && !engine.IsCalled(name)));
}

// How a record stands to one engine. Its products and its CPEs have different authors, so they are
// two sources.
class CveMention {
 public:
  explicit CveMention(const KnownEngine& engine) : engine_(engine) {}

  bool names_engine() const { return names_engine_; }

  void AddProducts(const Json& products) {
    for (const Json& product : products) {
      const Strings names = {TextIn(product, "product"), TextIn(product, "packageName"),
                             TextIn(product, "repo")};
      for (const std::string& name : names) {
        names_a_product_ = names_a_product_ || !(name.empty() || name == "n/a");
      }
      const auto is_engine = [&](const std::string& name) { return engine_.IsCalled(name); };
      const bool is_cleared =
          ListIn(product, "versions").empty() && TextIn(product, "defaultStatus") == "unaffected";
      if (is_cleared || std::none_of(names.begin(), names.end(), is_engine)) continue;
      names_engine_ = true;
      // The CVE is still upstream's, though this says nothing of upstream's versions.
      if (!IsDistributionsProduct(product, engine_)) AddCveProduct(product, by_products_);
    }
  }

  void AddConfigurations(const Json& configurations) {
    for (const Json& configuration : configurations) {
      for (const Json& node : ListIn(configuration, "nodes")) {
        const bool is_negated =
            node.value("negate", Json()) == true || configuration.value("negate", Json()) == true;
        for (const Json& match : ListIn(node, "cpeMatch")) AddCpe(match, is_negated);
      }
    }
  }

  // References decide only where no product is named: other projects' records cite engines too.
  void AddEntries(const Json& holder, const Strings& aliases, AdvisoryRecord& record) {
    const std::string description = Description(holder);
    if (!names_engine_ && !engine_.takes_all &&
        (names_a_product_ || !CitesAsOwn(engine_, LinksIn(holder), description))) {
      return;
    }
    AddRumouredFixes(description);
    const Strings names = aliases.empty() ? LoneGhsa(holder, engine_) : aliases;
    if (!by_products_.empty() || by_cpes_.empty()) AddEntry(engine_, by_products_, names, record);
    if (!by_cpes_.empty()) AddEntry(engine_, by_cpes_, names, record);
  }

 private:
  void AddCpe(const Json& match, bool is_negated) {
    // cpe:2.3:part:vendor:product:version:update:...
    const Strings cpe = Split(TextIn(match, "criteria"), ":");
    if (cpe.size() < 7 || match.value("vulnerable", Json(true)) == false) return;
    names_a_product_ = true;
    if (!engine_.IsCalled(cpe[4])) return;
    names_engine_ = true;
    if (is_negated) return by_cpes_.AddUnread();
    AddCpeMatch(match, cpe, by_cpes_);
  }

  // NVD has "up to 0.1.1" where the description has "Bubblewrap before 0.1.3".
  void AddRumouredFixes(const std::string& description) {
    if (by_cpes_.empty()) return;
    const Strings words = Split(description, " ,;\n");
    for (size_t i = 1; i + 1 < words.size(); ++i) {
      if (words[i] != "before" || !engine_.IsCalled(words[i - 1])) continue;
      if (const auto fix = ParseRelease(words[i + 1])) by_cpes_.AddRumouredFix(*fix);
    }
  }

  const KnownEngine& engine_;
  Claims by_products_;
  Claims by_cpes_;
  bool names_engine_ = false;
  bool names_a_product_ = false;
};

}  // namespace

void ReadCve5(const Json& json, const std::vector<KnownEngine>& engines, AdvisoryRecord& record) {
  const Json& metadata = ObjectIn(json, "cveMetadata");
  Advisory& common = record.common;
  common.id = CheckedId(TextIn(metadata, "cveId"));
  common.record = "cve5:" + common.id;
  common.modified = TimeIn(metadata, "dateUpdated");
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
  common.summary = AsSummary(title.empty() ? Description(cna) : title);
  common.found_by_fuzzer = CreditsFuzzer(cna);
  for (const char* version : {"cvssV4_0", "cvssV3_1", "cvssV3_0"}) {
    for (const Json& metric : ListIn(cna, "metrics")) {
      if (!common.cvss) common.cvss = ScoreIn(ObjectIn(metric, version), "baseScore");
    }
  }
  const Json own = ObjectIn(cna, "source").value("advisory", Json());
  const bool has_ghsa = own.is_string() && own.get<std::string>().starts_with("GHSA-");
  const Strings aliases = has_ghsa ? Strings{CheckedId(own)} : Strings();
  for (const KnownEngine& engine : engines) {
    CveMention mention(engine);
    mention.AddProducts(ListIn(cna, "affected"));
    for (const Json& adp : ListIn(containers, "adp")) {
      if (!mention.names_engine()) mention.AddProducts(ListIn(adp, "affected"));
    }
    mention.AddConfigurations(ListIn(cna, "cpeApplicability"));
    mention.AddEntries(cna, aliases, record);
  }
}

void ReadNvd(const Json& json, const std::vector<KnownEngine>& engines, AdvisoryRecord& record) {
  Advisory& common = record.common;
  common.id = CheckedId(TextIn(json, "id"));
  common.record = "nvd:" + common.id;
  common.modified = TimeIn(json, "lastModified");
  common.sources = {"https://nvd.nist.gov/vuln/detail/" + common.id};
  if (TextIn(json, "vulnStatus") == "Rejected") {
    common.withdrawn = WithdrawalIn(json, "lastModified");
    return;
  }
  common.published = DayIn(json, "published");
  common.summary = AsSummary(Description(json));
  for (const char* version : {"cvssMetricV40", "cvssMetricV31", "cvssMetricV30"}) {
    for (const Json& metric : ListIn(ObjectIn(json, "metrics"), version)) {
      if (!common.cvss) common.cvss = ScoreIn(ObjectIn(metric, "cvssData"), "baseScore");
    }
  }
  for (const KnownEngine& engine : engines) {
    CveMention mention(engine);
    for (const Json& source : ListIn(json, "affected")) {
      mention.AddProducts(ListIn(source, "affectedData"));
    }
    mention.AddConfigurations(ListIn(json, "configurations"));
    mention.AddEntries(json, {}, record);
  }
}

}  // namespace sm
