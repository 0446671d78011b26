#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "matrices/declarations/settings.h"
#include "matrices/evidence/advisory.h"
#include "matrices/support/fd.h"
#include "tools/evidence/engine.h"
#include "tools/evidence/import_summary.h"
#include "tools/evidence/kernel_importer.h"

namespace sm {

// Keeps other writers of the operator's evidence waiting. Throws if the operator has no folder.
[[nodiscard]] Fd LockEvidence(const Settings& settings);

// Whether `--engine` names the kernel's list.
bool MeansKernel(const Settings& settings, const std::string& engine);

// Gathers records, and writes them to the imported layer at the end, a file in one step. That
// layer holds each record apart, so that a later revision replaces just its own claims.
class Importer {
 public:
  // With `only_engine`, every record is taken to be about it. For "linux", which is no engine, each
  // record of the kernel goes on its list.
  explicit Importer(const Settings& settings, const std::string& only_engine = "");

  const std::vector<KnownEngine>& engines() const { return engines_; }
  KernelImporter& kernel() { return kernel_; }
  bool has_only_kernel_records() const { return kernel_records_ == summary_.records; }
  size_t fault_count() const { return summary_.faults.size(); }
  bool is_empty() const { return summary_.records == 0 && summary_.faults.empty(); }

  // A malformed record or file becomes a fault, and the rest is still read.
  void Add(const Json& record, const std::string& origin, const std::filesystem::path& file = {});
  void AddPath(const std::filesystem::path& path);
  void AddFault(const std::string& fault) { summary_.faults.push_back(fault); }

  // Says that every advisory of the engine up to this day has been given.
  void SetKnownThrough(const std::string& engine, const std::string& day);

  ImportSummary Save();

 private:
  using EntriesByRecord = std::map<std::string, std::vector<Advisory>>;

  bool AddToKernel(const Json& record, const std::filesystem::path& file);
  void AddFile(const std::filesystem::path& file);
  void SaveEngine(const std::string& engine);

  Settings settings_;
  Fd lock_;
  std::vector<KnownEngine> engines_;
  bool is_linux_an_engine_;  // The operator may have given an engine that name.
  bool reads_kernel_;
  KernelImporter kernel_;
  int kernel_records_ = 0;
  std::map<std::string, EntriesByRecord> arrivals_;  // By engine.
  std::vector<Advisory> withdrawals_;
  std::map<std::string, std::string> known_through_;
  ImportSummary summary_;
};

}  // namespace sm
