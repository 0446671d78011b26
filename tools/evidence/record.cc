#include "tools/evidence/record.h"

#include <algorithm>

#include "matrices/support/error.h"
#include "tools/evidence/fields.h"
#include "tools/evidence/formats.h"

namespace sm {
namespace {

using FormatReader = void (*)(const Json&, const std::vector<KnownEngine>&, AdvisoryRecord&);

void ReadWrappedNvd(const Json& json, const std::vector<KnownEngine>& engines,
                    AdvisoryRecord& record) {
  ReadNvd(json["cve"], engines, record);
}

FormatReader ReaderOf(const Json& json) {
  if (json.contains("cveMetadata")) return ReadCve5;
  if (json.contains("ghsa_id")) return ReadGithub;
  if (json.contains("cve")) return ReadWrappedNvd;
  for (const char* key : {"lastModified", "descriptions", "configurations"}) {
    if (json.contains(key)) return ReadNvd;
  }
  return json.contains("modified") || json.contains("affected") ? ReadOsv : nullptr;
}

}  // namespace

Advisory& AddEntry(const KnownEngine& engine, const Claims& claims, const Strings& aliases,
                   AdvisoryRecord& record) {
  Advisory& entry = record.entries[engine.id].emplace_back(record.common);
  entry.aliases = aliases;
  claims.WriteTo(entry);
  return entry;
}

Strings LinksIn(const Json& holder) {
  Strings links;
  for (const Json& reference : ListIn(holder, "references")) {
    links.push_back(reference.is_string() ? reference.get<std::string>()
                                          : TextIn(reference, "url"));
  }
  return links;
}

bool CitesAsOwn(const KnownEngine& engine, const Strings& links, const std::string& description) {
  bool cites_engine = false;
  bool cites_foreign_advisory = false;
  for (const std::string& link : links) {
    const bool is_advisory = link.find("/security/advisories/GHSA-") != std::string::npos;
    const bool is_own = engine.IsInRepository(link);
    if (is_own && is_advisory) return true;
    cites_engine = cites_engine || is_own;
    cites_foreign_advisory = cites_foreign_advisory || is_advisory;
  }
  // Another project's advisory may cite a pull request that helped with its own flaw.
  return cites_engine && (!cites_foreign_advisory || engine.IsNamedIn(description));
}

bool IsAdvisoryRecord(const Json& json) { return ReaderOf(json) != nullptr; }

AdvisoryRecord ReadAdvisoryRecord(const Json& json, const std::vector<KnownEngine>& engines) {
  AdvisoryRecord record;
  try {
    const FormatReader read = ReaderOf(json);
    if (read == nullptr) Fail("not a record of CVE JSON 5, OSV, NVD 2.0 or GitHub's REST API");
    read(json, engines, record);
  } catch (const std::exception& error) {
    Fail("{}{}{}", record.common.id, record.common.id.empty() ? "" : ": ", Printable(error.what()));
  }
  return record;
}

}  // namespace sm
