#include "tools/evidence/importer.h"

#include <algorithm>
#include <fstream>
#include <set>
#include <utility>

#include "matrices/evidence/future.h"
#include "matrices/evidence/store.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "tools/evidence/record.h"

namespace sm {
namespace {

constexpr int kMaxRecordDepth = 64;

bool IsRecordFile(const fs::path& file) {
  // The CVE list's own checkout keeps two change logs among its records.
  return Lowered(file.extension()) == ".json" && file.stem() != "delta" &&
         file.stem() != "deltaLog";
}

// The kernel CNA's repository keeps such files beside each record, and made-up records for its
// tests.
bool IsKernelCnasOwn(const fs::path& entry) {
  const std::string name = entry.filename();
  if (name == "testing") return fs::exists(entry.parent_path() / "published");
  return name.starts_with("CVE-") && fs::is_regular_file(entry) &&
         Contains(Strings{"", ".dyad", ".mbox", ".sha1", ".cvss", ".message", ".vulnerable",
                          ".reference", ".diff", ".rejected"},
                  entry.extension());
}

// GitHub's advisories have a `vulnerabilities` list too, but of packages.
bool IsAffectedPackage(const Json& element) {
  return !IsAdvisoryRecord(element) &&
         (element.contains("package") || element.contains("vulnerable_version_range"));
}

// An older revision never replaces a newer one, whatever the order of import.
void KeepNewer(std::vector<Advisory> entries, std::vector<Advisory>& kept) {
  if (!kept.empty() && IsNewerRevision(kept.front().modified, entries.front().modified)) return;
  for (Advisory& entry : entries) {
    // Somebody may have set a class here, in place of their own file.
    for (const Advisory& old : kept) {
      if (old.operator_class.empty()) continue;
      if (old.id == entry.id || kept.front().id == kept.back().id)
        entry.operator_class = old.operator_class;
    }
  }
  kept = std::move(entries);
}

// The flaws that count, by id and by alias.
std::map<std::string, std::string> CountedFlaws(const Settings& settings,
                                                const std::string& engine) {
  std::map<std::string, std::string> flaws;
  const Body body = LoadBody(settings, "advisories", engine).value();
  for (const Advisory& advisory : body.advisories) {
    if (advisory.second_hand || !advisory.withdrawn.empty()) continue;
    flaws[advisory.id] = advisory.id;
    for (const std::string& alias : advisory.aliases) flaws.emplace(alias, advisory.id);
  }
  return flaws;
}

void ListMissing(const std::string& engine, const std::map<std::string, std::string>& flaws,
                 const std::map<std::string, std::string>& others, Strings& list) {
  for (const auto& [name, id] : flaws) {
    if (name == id && !others.contains(id)) list.push_back(engine + ": " + id);
  }
}

}  // namespace

Fd LockEvidence(const Settings& settings) {
  if (!settings.config)
    Fail("set SANDBOX_MATRIX_CONFIG to the folder that is to hold the evidence");
  return LockFolder(*settings.config);
}

bool MeansKernel(const Settings& settings, const std::string& engine) {
  return engine == kLinux && !BodyNames(settings, "advisories").contains(engine);
}

Importer::Importer(const Settings& settings, const std::string& only_engine)
    : settings_(settings),
      lock_(LockEvidence(settings)),
      engines_(LoadKnownEngines(settings)),
      is_linux_an_engine_(!MeansKernel(settings, kLinux)),
      reads_kernel_(only_engine.empty() || MeansKernel(settings, only_engine)),
      kernel_(settings, MeansKernel(settings, only_engine)) {
  if (MeansKernel(settings, only_engine)) engines_.clear();
  if (reads_kernel_) return;
  engines_ = {FindEngine(engines_, only_engine)};
  engines_.front().takes_all = true;
}

// False if the record may also be about an engine.
bool Importer::AddToKernel(const Json& record, const fs::path& file) {
  using enum KernelRecord::Kind;
  std::optional<KernelRecord> read = reads_kernel_ ? ReadKernelRecord(record, file) : std::nullopt;
  if (!read) return false;
  const bool is_done = read->kind == kKev || (read->only_kernel && !is_linux_an_engine_);
  const bool is_kernels = read->only_kernel || read->kind == kVersions || read->kind == kUbuntu;
  kernel_records_ += is_done || is_kernels ? 1 : 0;
  summary_.records += is_done ? 1 : 0;
  summary_.withdrawn += is_done && read->kind == kRejection ? 1 : 0;
  summary_.unrelated += is_done && !is_kernels ? 1 : 0;
  kernel_.Add(std::move(*read));
  return is_done;
}

void Importer::Add(const Json& record, const std::string& origin, const fs::path& file) {
  try {
    const int kernel_records = kernel_records_;
    if (AddToKernel(record, file)) return;
    AdvisoryRecord read = ReadAdvisoryRecord(record, engines_);
    for (const auto& [engine, entries] : read.entries) {
      for (const Advisory& entry : entries) Validate(entry);
    }
    ++summary_.records;
    if (!read.common.withdrawn.empty()) {
      ++summary_.withdrawn;
      withdrawals_.push_back(read.common);
    } else if (read.entries.empty() && kernel_records == kernel_records_) {
      ++summary_.unrelated;
    }
    for (auto& [engine, entries] : read.entries) {
      KeepNewer(std::move(entries), arrivals_[engine][read.common.record]);
    }
  } catch (const Error& error) {
    AddFault(fmt::format("{}: {}", origin, error.what()));
  }
}

// The records of an envelope or a list are taken one by one, so a whole feed is never in memory.
void Importer::AddFile(const fs::path& file) {
  using Event = Json::parse_event_t;
  const std::string origin = Printable(file.string());
  std::ifstream stream(file);
  if (!stream) FailErrno("cannot read it");
  int record_depth = -1;
  int count = 0;
  bool is_collection = false;
  bool has_packages = false;
  const Json rest = Json::parse(stream, [&](int depth, Event event, Json& parsed) {
    if (depth > kMaxRecordDepth) Fail("nested more than {} levels deep", kMaxRecordDepth);
    if (depth == 0 && event == Event::array_start) record_depth = 1;
    if (depth == 1 && event == Event::key) {
      const bool is_list =
          parsed == "vulnerabilities" || parsed == "vulns" || parsed == "cve_items";
      record_depth = is_list ? 2 : -1;
    }
    is_collection = is_collection || (event == Event::array_start && depth == record_depth - 1);
    const bool is_whole =
        event == Event::object_end || event == Event::array_end || event == Event::value;
    if (depth != record_depth || !is_whole) return true;
    if (depth > 1 && IsAffectedPackage(parsed)) {
      has_packages = true;
      return true;
    }
    const auto add = [&](const Json& one) {
      Add(one, fmt::format("{}, record {}", origin, ++count), file);
    };
    // Pages that were saved together are a list of lists.
    if (parsed.is_array()) {
      std::for_each(parsed.begin(), parsed.end(), add);
    } else {
      add(parsed);
    }
    return false;
  });
  if (!is_collection || has_packages || IsAdvisoryRecord(rest)) Add(rest, origin, file);
}

void Importer::AddPath(const fs::path& path) {
  try {
    if (!fs::is_directory(path)) return AddFile(path);
    for (const fs::path& entry : ListFolder(path)) {
      if (entry.filename().string().starts_with('.') || IsKernelCnasOwn(entry)) continue;
      const bool is_folder = fs::is_directory(fs::symlink_status(entry));
      // A link that leads nowhere becomes a fault; a pipe would never end.
      if (is_folder ||
          (IsRecordFile(entry) && (fs::is_regular_file(entry) || !fs::exists(entry)))) {
        AddPath(entry);
      } else {
        summary_.unread.push_back(Printable(entry.string()));
      }
    }
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    AddFault(fmt::format("{}: not valid JSON: {}", Printable(path.string()),
                         Printable(what.substr(what.find("] ") + 2), 200)));
  } catch (const std::exception& error) {
    AddFault(Printable(path.string()) + ": " + Printable(error.what()));
  }
}

void Importer::SetKnownThrough(const std::string& engine, const std::string& day) {
  known_through_[engine] = day;
}

void Importer::SaveEngine(const std::string& engine) {
  const auto before = CountedFlaws(settings_, engine);
  Body body = LoadImported(settings_, "advisories", engine);
  const bool is_first = body.document.is_null();
  EntriesByRecord records;
  for (Advisory& entry : std::exchange(body.advisories, {})) {
    std::vector<Advisory>& entries = records[entry.record];
    entries.push_back(std::move(entry));
  }
  std::set<std::string> imported_ids;
  for (auto& [record, entries] : arrivals_[engine]) {
    imported_ids.insert(entries.front().id);
    KeepNewer(std::move(entries), records[record]);
  }
  for (const Advisory& withdrawal : withdrawals_) {
    // A rejected CVE is gone, whoever else lists it. Another database withdraws only its own entry,
    // often as a duplicate of one that stands.
    const bool is_rejection =
        withdrawal.record.starts_with("cve5:") || withdrawal.record.starts_with("nvd:");
    const auto known = records.find(withdrawal.record);
    if (is_rejection && (before.contains(withdrawal.id) || imported_ids.contains(withdrawal.id))) {
      KeepNewer({withdrawal}, records[withdrawal.record]);
    } else if (!is_rejection && known != records.end() &&
               known->second.front().modified <=
                   std::max(withdrawal.modified, withdrawal.withdrawn + "T00:00:00")) {
      records.erase(known);
    }
  }
  for (auto& [record, entries] : records) {
    std::move(entries.begin(), entries.end(), std::back_inserter(body.advisories));
  }
  if (known_through_.contains(engine)) {
    const std::string earlier = is_first ? "" : body.document.value("known_through", "");
    body.document["known_through"] = LaterKnownThrough(earlier, known_through_[engine]);
  }
  if (body.document.is_null() && body.advisories.empty()) return;
  if (!SaveImported(settings_, "advisories", engine, body)) return;
  summary_.written.push_back(ImportedFile(settings_, "advisories", engine));
  const auto after = CountedFlaws(settings_, engine);
  ListMissing(engine, after, before, summary_.added);
  ListMissing(engine, before, after, summary_.dropped);
}

ImportSummary Importer::Save() {
  for (const KnownEngine& engine : engines_) SaveEngine(engine.id);
  kernel_.Save(summary_);
  return summary_;
}

}  // namespace sm
