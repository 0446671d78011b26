#include <memory>
#include <set>

#include "matrices/comparison/diff.h"
#include "tools/cli/subcommand.h"
#include "tools/subcommands/output.h"

namespace sm {
namespace {

struct DiffArguments {
  std::string before;
  std::string after;
  bool common_only = false;
  bool unless_accepted = false;
  Output output;
};

// The shipped baselines do not count: they accept what a hardened product had closed.
void ForgiveAccepted(const RunResults& after, RunDiff& diff) {
  std::set<std::string> accepted;
  for (const Cell& cell : after.cells) {
    if (cell.gate.baseline == "operator" && cell.gate.outcome == Outcome::kPass)
      accepted.insert(cell.name());
  }
  for (CellDifference& difference : diff.cells) {
    if (difference.kind == Difference::kRegression && accepted.contains(difference.cell.name())) {
      difference.kind = Difference::kOther;
    }
  }
  std::ranges::stable_sort(diff.cells, {}, &CellDifference::kind);
}

int Diff(const DiffArguments& arguments) {
  const RunResults before = LoadResults(arguments.before);
  const RunResults after = LoadResults(arguments.after);
  RunDiff diff = DiffRuns(before, after, arguments.common_only);
  if (arguments.unless_accepted) ForgiveAccepted(after, diff);
  return arguments.output.Deliver(
      RenderDiff(diff, LoadRubric(Settings()), arguments.output.presentation()), ExitStatus(diff));
}

void DeclareDiff(Usage& usage) {
  const auto arguments = std::make_shared<DiffArguments>();
  usage.Option("old", arguments->before, "A results file or folder")
      .Option("new", arguments->after, "A results file or folder")
      .Require("old")
      .Require("new")
      .Flag("--common", arguments->common_only, "Compare only the cells that both runs have")
      .Flag("--unless-accepted", arguments->unless_accepted,
            "What your baseline accepted in the new run is no regression");
  arguments->output.Declare(usage);
  usage.Footer("Exit status: 1 on a regression or lost coverage.");
  usage.Action([arguments] { return Diff(*arguments); });
}

const Subcommand kDiff("diff", "Show what changed between two runs", DeclareDiff);

}  // namespace
}  // namespace sm
