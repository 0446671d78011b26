// The plan as a run's processes share it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "matrices/plan/plan.h"

namespace sm {

// Stores the plan so that a cell's process can read its own entry, and parse no YAML. A product's
// declaration may hold a key, so `folder` must be private.
void SavePlan(const Plan& plan, const std::filesystem::path& folder);
PlannedCell LoadPlannedCell(const std::filesystem::path& folder, const std::string& name);

// Stores which of a saved plan's cells the run is to measure. Those made by `for_each` are left
// out.
void SaveSelection(const std::vector<const PlannedCell*>& selected,
                   const std::filesystem::path& folder);

// The probes of the product's selected cells in one suite; none if no selection was saved.
std::vector<Probe> LoadSelectedProbes(const std::filesystem::path& folder,
                                      const std::string& product, const std::string& suite);

}  // namespace sm
