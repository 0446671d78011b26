// What a run does to the results folder as it begins and ends.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "matrices/declarations/settings.h"
#include "matrices/results/run.h"

namespace sm {

inline constexpr const char* kCtestLog = "ctest.log";

// Retires the earlier runs, so that nothing of theirs can be taken for this one's however it ends,
// and calls `work`. What either throws is recorded as the run's failure, and thrown on.
void AsNewRun(const std::filesystem::path& results, const std::function<void()>& work);

// Writes the reports and results.json. A report that cannot be made becomes one of the run's
// problems.
void PublishResults(RunResults& run, const Settings& settings);

// The summary of a published run or, if none can be made, its problems.
std::string SummaryOfRun(const RunResults& run, const Settings& settings);

// What the reader types to start this program.
std::string CommandAsTyped();

}  // namespace sm
