// GitHub's REST API: its global advisories, and those of one repository.
#include <algorithm>

#include "tools/evidence/fields.h"
#include "tools/evidence/formats.h"

namespace sm {
namespace {

// One version, as text or in an object, or a typed list such as "1.2.8, >= 1.3.3".
std::vector<Version> PatchedVersions(const Json& vulnerability) {
  const Json first = vulnerability.value("first_patched_version", Json());
  const std::string text = first.is_object() ? TextIn(first, "identifier")
                                             : TextIn(vulnerability, "first_patched_version");
  std::vector<Version> fixes;
  for (const std::string& part :
       Split(text + "," + TextIn(vulnerability, "patched_versions"), ",")) {
    const auto range = ParseRange(part);
    if (range && range->lower && range->includes_lower && LowerBound(*range->lower)) {
      fixes.push_back(*range->lower);
    }
  }
  return fixes;
}

void AddGithubVulnerability(const Json& vulnerability, Claims& claims) {
  const std::vector<Version> fixes = PatchedVersions(vulnerability);
  for (const Version& fix : fixes) claims.AddFix(fix);
  const auto last_fix = std::max_element(fixes.begin(), fixes.end());
  std::optional<Range> range = ParseRange(TextIn(vulnerability, "vulnerable_version_range"));
  if (!range) {
    if (fixes.empty()) return claims.AddUnread();
    return claims.AddDoubtful({.upper = *last_fix});
  }
  if (range->lower && !range->is_single()) range->lower = LowerBound(*range->lower);
  // ">= 1.0" beside a patched version means up to that version.
  if (!range->upper && !fixes.empty() && range->lower < *last_fix) range->upper = *last_fix;
  claims.AddTyped(*range);
}

std::optional<double> GithubScore(const Json& json) {
  const Json& severities = ObjectIn(json, "cvss_severities");
  for (const Json* cvss : {&ObjectIn(severities, "cvss_v4"), &ObjectIn(severities, "cvss_v3"),
                           &ObjectIn(json, "cvss")}) {
    // A score that was never given is 0.
    if (const auto score = ScoreIn(*cvss, "score"); score > 0) return score;
  }
  return std::nullopt;
}

void AddGithubEntry(const Json& json, const KnownEngine& engine, const Strings& aliases,
                    AdvisoryRecord& record) {
  const bool is_own = engine.IsInRepository(TextIn(json, "html_url")) ||
                      engine.IsInRepository(TextIn(json, "source_code_location"));
  Claims claims;
  bool names_engine = false;
  bool names_a_product = false;
  for (const Json& vulnerability : ListIn(json, "vulnerabilities")) {
    const Json& package = ObjectIn(vulnerability, "package");
    const std::string name = TextIn(package, "name");
    names_a_product = names_a_product || !name.empty();
    const bool is_engine =
        engine.IsCalled(name) &&
        (is_own || engine.takes_all || engine.IsUpstreamEcosystem(TextIn(package, "ecosystem")));
    if (!is_engine && !(name.empty() && (is_own || engine.takes_all))) continue;
    names_engine = true;
    AddGithubVulnerability(vulnerability, claims);
  }
  // A reviewed advisory is what GitHub also publishes as OSV, whose ranges are complete.
  if (TextIn(json, "type") == "reviewed") claims.SetRest(Claims::Rest::kUnaffected);
  const std::string text = TextIn(json, "summary") + " " + TextIn(json, "description");
  if (names_engine || is_own || engine.takes_all ||
      (!names_a_product && CitesAsOwn(engine, LinksIn(json), text))) {
    AddEntry(engine, claims, aliases, record);
  }
}

}  // namespace

void ReadGithub(const Json& json, const std::vector<KnownEngine>& engines, AdvisoryRecord& record) {
  Advisory& common = record.common;
  const std::string ghsa = CheckedId(TextIn(json, "ghsa_id"));
  const std::string cve = TextIn(json, "cve_id");
  common.id = cve.empty() ? ghsa : CheckedId(cve);
  // A repository's advisory and the global one of the same id are revised apart.
  common.record = (json.contains("state") ? "github-repository:" : "github:") + ghsa;
  common.modified = TimeIn(json, "updated_at");
  const std::string page = TextIn(json, "html_url");
  common.sources = {page.empty() ? "https://github.com/advisories/" + ghsa : Printable(page)};
  if (!TextIn(json, "withdrawn_at").empty() ||
      Contains(Strings{"withdrawn", "closed"}, TextIn(json, "state"))) {
    common.withdrawn = WithdrawalIn(json, "withdrawn_at");
    return;
  }
  common.published = DayIn(json, "published_at");
  common.summary = AsSummary(TextIn(json, "summary"));
  common.cvss = GithubScore(json);
  for (const KnownEngine& engine : engines) {
    AddGithubEntry(json, engine, cve.empty() ? Strings() : Strings{ghsa}, record);
  }
}

}  // namespace sm
