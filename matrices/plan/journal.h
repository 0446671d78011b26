// What a run has found so far: a file in the results folder to which every cell appends. It
// becomes results.json when the run ends, and is what remains of an interrupted run.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "matrices/declarations/settings.h"
#include "matrices/plan/plan.h"
#include "matrices/results/run.h"

namespace sm {

class Journal {
 public:
  Journal(const std::filesystem::path& results, const std::string& run_id);

  // Opens the journal with the run, every declared product, and the cells' keys in order. Each
  // of `unless_recorded` stands for its cell if that never gets a record.
  void Begin(const RunResults& run, const Strings& cell_keys,
             const std::vector<Cell>& unless_recorded = {}) const;

  // A later record with the same `attempt` replaces the earlier. `engine` may hold the product's
  // "engine_version", "product_version", "notices" and "facts".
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

Cell CellInError(const PlannedCell& planned, const std::string& reason);

// results.json or, if the last run was interrupted, its journal. Throws if it left neither.
RunResults LoadLastRun(const Settings& settings);

}  // namespace sm
