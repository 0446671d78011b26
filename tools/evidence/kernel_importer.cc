#include "tools/evidence/kernel_importer.h"

#include <algorithm>
#include <ranges>

#include "matrices/evidence/future.h"
#include "matrices/kernel/upstream.h"
#include "matrices/support/error.h"

namespace sm {
namespace {

bool IsRejection(const KernelRecord& record) {
  return record.kind == KernelRecord::Kind::kRejection;
}

// The CNA's own repository gives no dates, so there the record that came last stands.
bool IsOutdatedBy(const std::string& date, const std::string& other) {
  return !date.empty() && IsNewerRevision(other, date);
}

void KeepNewest(KernelRecord record, std::map<std::string, KernelRecord>& kept) {
  KernelRecord& place = kept[record.id];
  if (!IsOutdatedBy(record.date, place.date)) place = std::move(record);
}

Json LoadImportedCves(const Settings& settings, const std::string& kind, const std::string& name) {
  Json document = LoadImported(settings, kind, name).document;
  Json& cves = document["cves"];
  if (cves.is_null()) cves = Json::object();
  if (!cves.is_object() || !std::all_of(cves.begin(), cves.end(), std::mem_fn(&Json::is_object))) {
    Fail("{}: `cves` is malformed; delete the file and import again",
         ImportedFile(settings, kind, name).string());
  }
  return document;
}

std::set<std::string> IdsOf(const KernelCveList& list) {
  std::set<std::string> ids;
  for (const KernelCve& cve : list.cves) ids.insert(cve.id);
  return ids;
}

}  // namespace

const KernelCveList& KernelImporter::before() {
  if (!before_) before_ = LoadKernelCves(settings_);
  return *before_;
}

bool KernelImporter::Lists(const std::string& id) {
  return Contains(before().cves | std::views::transform(&KernelCve::id), id);
}

void KernelImporter::Add(KernelRecord record) {
  if (record.kind == KernelRecord::Kind::kKev) return KeepNewest(std::move(record), kev_);
  if (record.kind != KernelRecord::Kind::kUbuntu) return KeepNewest(std::move(record), records_);
  if (lists_all_ || kev_.contains(record.id) || Lists(record.id)) {
    return KeepNewest(std::move(record), ubuntu_);
  }
  passed_over_.insert(record.id);
}

// An entry under another vendor's name counts if the CVE is known to be the kernel's.
bool KernelImporter::IsKernelsKevEntry(const KernelRecord& entry, const Json& stored) {
  if (Lists(entry.id)) return true;
  return (entry.only_kernel || stored.contains(entry.id)) &&
         YearOfCve(entry.id) >= before().first_year;
}

std::set<std::string> KernelImporter::ListedIds() {
  std::set<std::string> ids = IdsOf(before());
  const Json stored = LoadImportedCves(settings_, kKernelRecordsKind, "cna")["cves"];
  for (const auto& [id, entry] : kev_) {
    if (IsKernelsKevEntry(entry, stored)) ids.insert(id);
  }
  return ids;
}

void KernelImporter::SetKnownThrough(const std::string& day, const std::vector<Version>& releases) {
  known_through_ = day;
  releases_out_ = releases;
}

void KernelImporter::MergeRecords(Json& stored) {
  for (const auto& [id, record] : records_) {
    const bool is_stored = stored.contains(id);
    if (is_stored && IsOutdatedBy(record.date, stored[id].value("modified", ""))) continue;
    // Most rejections in the CVE list are of other software.
    if (IsRejection(record) && !record.only_kernel && !is_stored && !Lists(id)) continue;
    Json& entry = stored[id] = record.facts.is_null() ? Json::object() : record.facts;
    if (IsRejection(record)) entry["rejected"] = true;
    if (!record.date.empty()) entry["modified"] = record.date;
  }
}

void KernelImporter::MergeList(const Json& stored, Json& list, ImportSummary& summary) {
  for (const auto& [id, entry] : kev_) {
    if (IsKernelsKevEntry(entry, stored)) {
      list[id]["kev"] = entry.date;
    } else if (entry.only_kernel) {
      ++summary.kernel_too_old;
    }
  }
  for (const auto& [id, record] : stored.items()) {
    const bool is_given = records_.contains(id) && !record.contains("rejected");
    if (!list.contains(id) && !Lists(id) && !(lists_all_ && is_given)) {
      summary.kernel_unlisted += is_given ? 1 : 0;
      continue;
    }
    Json& entry = list[id];
    if (entry.is_null()) entry = Json::object();
    entry.erase("rejected");
    entry.erase("record");
    if (record.contains("rejected")) entry["rejected"] = true;
    if (record.contains("introduced")) entry["record"] = record;
  }
}

// A release is within the evidence if it was out when the records were complete.
void KernelImporter::NoteReach(Json& document) {
  std::vector<Version> releases = releases_out_;
  for (const auto& [id, record] : records_) {
    if (!record.only_kernel || !record.facts.contains("fixed")) continue;
    for (const std::string text : record.facts["fixed"])
      releases.push_back(ParseRelease(text).value());
  }
  std::erase_if(releases,
                [&](const Version& release) { return !NewestKnownBefore(before(), release); });
  for (const std::string& text : document.value("also_reaches", Strings())) {
    releases.push_back(ParseRelease(text).value());
  }
  std::ranges::sort(releases, std::greater());
  releases.erase(std::unique(releases.begin(), releases.end(), SameBranch), releases.end());
  document["also_reaches"] = Json::array();
  for (const Version& release : releases) document["also_reaches"].push_back(release.text);
}

void KernelImporter::Write(const std::string& kind, const std::string& name, Json document,
                           ImportSummary& summary) {
  if (document["cves"].empty() && !document.contains("known_through")) return;
  if (SaveImported(settings_, kind, name, {.document = std::move(document)})) {
    summary.written.push_back(ImportedFile(settings_, kind, name));
  }
}

void KernelImporter::SaveUbuntu(ImportSummary& summary) {
  if (ubuntu_.empty()) return;
  Json document = LoadImportedCves(settings_, kKernelRecordsKind, "ubuntu");
  for (auto& [id, record] : ubuntu_) {
    Json& entry = document["cves"][id];
    if (!entry.is_null() && IsOutdatedBy(record.date, entry.value("modified", ""))) continue;
    entry = {{"modified", record.date},
             {"packages", record.facts.is_null() ? Json::object() : std::move(record.facts)}};
  }
  Write(kKernelRecordsKind, "ubuntu", std::move(document), summary);
}

void KernelImporter::Save(ImportSummary& summary) {
  if (records_.empty() && kev_.empty() && ubuntu_.empty() && passed_over_.empty()) return;
  const std::set<std::string> old_ids = IdsOf(before());
  Json stored = LoadImportedCves(settings_, kKernelRecordsKind, "cna");
  Json list = LoadImportedCves(settings_, kKernelKind, kLinux);
  MergeRecords(stored["cves"]);
  MergeList(stored["cves"], list["cves"], summary);
  if (!known_through_.empty()) {
    list["known_through"] = LaterKnownThrough(list.value("known_through", ""), known_through_);
    NoteReach(list);
  }
  Write(kKernelRecordsKind, "cna", std::move(stored), summary);
  SaveUbuntu(summary);
  Write(kKernelKind, kLinux, std::move(list), summary);

  const KernelCveList after = LoadKernelCves(settings_);
  for (const KernelCve& cve : after.cves) {
    if (old_ids.contains(cve.id)) continue;
    summary.kernel_added.push_back(
        fmt::format("linux: {}{}{}", cve.id, cve.imported.empty() ? "; import its CVE record" : "",
                    passed_over_.contains(cve.id) ? "; import Ubuntu's record again" : ""));
  }
  const std::set<std::string> new_ids = IdsOf(after);
  for (const std::string& id : old_ids) {
    if (!new_ids.contains(id)) summary.dropped.push_back("linux: " + id);
  }
  summary.kernel_unlisted += static_cast<int>(passed_over_.size());
}

}  // namespace sm
