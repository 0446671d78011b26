// What a run does to the results folder as it begins and ends.
#pragma once

#include <filesystem>
#include <functional>

#include "matrices/declarations/settings.h"
#include "matrices/results/run.h"

namespace sm {

// Retires the earlier runs, so that nothing of theirs can be taken for this one's however it ends,
// and calls `work`. What either throws is recorded as the run's failure, and thrown on.
int AsNewRun(const std::filesystem::path& results, const std::function<int()>& work);

// Writes the reports and results.json, and returns the summary. A report that cannot be made
// becomes one of the run's problems.
std::string PublishResults(RunResults& run, const Settings& settings);

}  // namespace sm
