// One host's report, in every format.
#pragma once

#include <optional>
#include <string>

#include "matrices/declarations/settings.h"
#include "matrices/document/format.h"
#include "matrices/qualification/analysis.h"
#include "matrices/qualification/study.h"
#include "matrices/results/run.h"

namespace sm {

// With `study`, its published figures follow in a part of their own; CSV and SARIF have none.
std::string RenderReport(const Analysis& analysis, const Presentation& presentation,
                         const std::optional<Study>& study = std::nullopt);

// Only these products' portraits, under the headline of the whole run.
std::string RenderPortraits(const Analysis& analysis, const Strings& products,
                            const Presentation& presentation);

// Writes matrix.md and matrix.html into the results folder, each in one step. If that fails, no
// earlier run's files are left in their place.
void WriteReportFiles(const RunResults& run, const Settings& settings);
void RemoveReportFiles(const std::filesystem::path& results);

}  // namespace sm
