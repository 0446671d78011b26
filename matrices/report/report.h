// What every ctest run ends with.
#pragma once

#include <string>

#include "matrices/declarations/settings.h"
#include "matrices/results/run.h"

namespace sm {

// Writes matrix.md and matrix.html into the results folder, each in one step.
void WriteReportFiles(const RunResults& run, const Settings& settings);

// The terminal matrix, which opens with what needs attention.
std::string RenderRunSummary(const RunResults& run, const Settings& settings);

}  // namespace sm
