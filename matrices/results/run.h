// One ctest run: the content of results.json.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "matrices/results/cell.h"
#include "matrices/results/traits.h"
#include "matrices/support/json.h"

namespace sm {

inline constexpr int kResultsSchema = 1;

// A product that had a cell in the run.
struct ProductRecord {
  std::string id;
  std::string engine_class;
  std::string engine;
  std::string driver;
  std::string engine_version;  // Empty if unknown, or if no sandbox was booted.
  SandboxTraits traits;
  // SHA-256 of each product and baseline file, by "shipped/<path>" or "operator/<path>".
  std::map<std::string, std::string> digests;
  int declared_cells = 0;  // More than the run has of it means a partial run.
  // Those of its declared cells that not every product has, as "<axis>.<probe>".
  Strings optional_cells;
  // Of what is built on the engine, such as Podman on runc. Empty if unknown.
  std::string product_version;
  // Sentences on what its file does that its author may not have meant. They fail nothing.
  Strings notices;
};

struct RunInfo {
  std::string id;
  std::string host;  // An alias, never the host name.
  std::string kernel;
  std::string date;  // YYYY-MM-DDThh:mm:ssZ
  std::string suite_version;
  int probe_revision = kFirstRevision;
  std::string policy;
  std::string as_of;  // Empty unless the operator set it.
  Strings filter;     // The ctest arguments that select cells.
  Strings required;
  bool lab = false;
  bool root = false;
  bool interrupted = false;
  int declared_cells = 0;  // More than the run has means a partial run.
  Strings problems;        // What fails the run as a whole.
};

struct RunResults {
  RunInfo info;
  std::vector<ProductRecord> products;
  std::vector<Cell> cells;

  // Null if the run has none.
  const ProductRecord* FindProduct(const std::string& id) const;
};

void to_json(Json& json, const ProductRecord& product);
void from_json(const Json& json, ProductRecord& product);
void to_json(Json& json, const RunInfo& info);
void from_json(const Json& json, RunInfo& info);
void to_json(Json& json, const RunResults& run);

// Reads a results.json, or the one in a folder. A truncated, foreign or newer file throws, and
// so does one that a failed run has outdated.
RunResults LoadResults(const std::filesystem::path& path);
void SaveResults(const std::filesystem::path& file, const RunResults& run);

// Why the run fails whatever its cells say.
Strings ProblemsOf(const RunInfo& info);

// The command's exit status: 0 fine, 1 regression or lost coverage, 2 could not do it.
int ExitStatus(const RunResults& run);

}  // namespace sm
