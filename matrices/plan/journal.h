// What a run has found so far: a file in the results folder to which every cell appends. It
// becomes results.json when the run ends, and is what remains of an interrupted run.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "matrices/declarations/settings.h"
#include "matrices/results/run.h"

namespace sm {

class Journal {
 public:
  Journal(const std::filesystem::path& results, const std::string& run_id);

  // Opens the journal with the run, every declared product, and the cells' keys in order.
  void Begin(const RunResults& run, const Strings& cell_keys) const;

  // A later record with the same `attempt` replaces the earlier. `engine` may hold the product's
  // "engine_version" and "facts".
  void Record(const std::string& attempt, const Cell& cell, const Json& engine) const;

  // The cells in the order of the catalogue, each with its worst attempt, and the products that
  // have one.
  RunResults Gather() const;

  void Remove() const;

  // The runs that have a journal in the folder, oldest first.
  static Strings RunsIn(const std::filesystem::path& results);

 private:
  std::filesystem::path file_;
};

// results.json or, if the last run was interrupted, what that run finished. Throws if neither.
RunResults LoadLastRun(const Settings& settings);

}  // namespace sm
