// What changed between two runs. The gate decides, with the old run as the operator's baseline.
#pragma once

#include <string>
#include <vector>

#include "matrices/document/format.h"
#include "matrices/qualification/analysis.h"
#include "matrices/results/run.h"

namespace sm {

enum class Difference {
  kRegression,
  kLostCoverage,
  kError,
  kPending,  // An exposure in a cell that the old run's release did not have.
  kImprovement,
  kHostChanged,
  kOther,  // The gate does not mind: a measurement within its bound, or new coverage.
};

std::string_view NameOf(Difference difference);

struct CellDifference {
  Difference kind = Difference::kOther;
  Cell cell;           // The new one, or a skipped one in its place; its gate is the diff's.
  std::string before;  // In short, or "not run".
  std::string after;
  Strings gained;  // Parts: mounts, limits, syscalls that a filter now lets through, CVE ids.
  Strings lost;
};

// Something around the cells: the kernel, an engine's version, a file's digest.
struct ContextChange {
  std::string product;  // Empty for the run as a whole.
  std::string what;
  std::string before;
  std::string after;
};

struct RunDiff {
  RunInfo before;
  RunInfo after;
  bool before_is_partial = false;
  bool after_is_partial = false;
  int after_status = 0;  // Under its own baselines.
  size_t compared = 0;
  std::vector<CellDifference> cells;  // By kind, then by name.
  std::vector<ContextChange> context;
  Strings problems;  // Why the comparison cannot be trusted.
};

// A cell that only the old run has is lost coverage, and an exposure that only the new run has is
// a regression. With `common_only`, neither is looked at.
RunDiff DiffRuns(const RunResults& before, const RunResults& after, bool common_only = false);

// 1 on a regression or lost coverage, else 2 on an error or a problem, else 0.
int ExitStatus(const RunDiff& diff);

std::string RenderDiff(const RunDiff& diff, const Rubric& rubric, const Presentation& presentation);

}  // namespace sm
