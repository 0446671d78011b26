// The one screen that a run ends with.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "matrices/declarations/settings.h"
#include "matrices/results/run.h"

namespace sm {

// A summary gives up detail to stay within this, but never a grave finding or a notice.
inline constexpr size_t kSummaryLines = 60;

// The gate, what changed, each product's answers and worst findings, and the next command. Failures
// that do not fit stand whole before it. `command` is how the reader starts this program.
std::string RenderRunSummary(const RunResults& run, const Settings& settings,
                             const std::string& command = "sandbox-matrix");

// A command to type, and what for.
struct NextStep {
  std::string purpose;
  std::string command;
};

// The same for a run that no baseline judges, so that only errors are failures.
std::string RenderTrySummary(const RunResults& run, const Settings& settings,
                             const std::vector<NextStep>& next_steps);

// Relative to the folder in which the reader typed, if it lies there.
std::filesystem::path PathForReader(const std::filesystem::path& path);

}  // namespace sm
