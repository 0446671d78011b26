#pragma once

#include <map>
#include <set>
#include <string>

#include "tools/evidence/import_summary.h"
#include "tools/evidence/kernel_record.h"

namespace sm {

// Gathers the kernel's records. KEV puts a CVE on the list, and the other records only say where a
// listed one is fixed. The versions of all CVEs are kept, in case KEV lists one later.
class KernelImporter {
 public:
  // With `lists_all`, each CVE whose record is given goes on the list.
  KernelImporter(Settings settings, bool lists_all)
      : settings_(std::move(settings)), lists_all_(lists_all) {}

  void Add(KernelRecord record);

  // The ids that the list would have if it were saved now.
  std::set<std::string> ListedIds();

  // Whether both the catalogue and some CVE records were given.
  bool has_both_sources() const { return !kev_.empty() && !records_.empty(); }

  // Says that the records are complete up to this day, on which these releases were out.
  void SetKnownThrough(const std::string& day, const std::vector<Version>& releases = {});

  void Save(ImportSummary& summary);

 private:
  const KernelCveList& before();
  bool Lists(const std::string& id);
  bool IsKernelsKevEntry(const KernelRecord& entry, const Json& stored);
  void MergeRecords(Json& stored);
  void MergeList(const Json& stored, Json& list, ImportSummary& summary);
  void NoteReach(Json& document);
  void SaveUbuntu(ImportSummary& summary);
  void Write(const std::string& kind, const std::string& name, Json document,
             ImportSummary& summary);

  Settings settings_;
  bool lists_all_;
  std::optional<KernelCveList> before_;
  std::map<std::string, KernelRecord> records_;  // With the rejections.
  std::map<std::string, KernelRecord> kev_;
  std::map<std::string, KernelRecord> ubuntu_;
  std::set<std::string> passed_over_;  // Ubuntu's records of unlisted CVEs are too large to keep.
  std::string known_through_;
  std::vector<Version> releases_out_;
};

}  // namespace sm
