#include <memory>

#include "matrices/report/diff.h"
#include "tools/cli/subcommand.h"
#include "tools/report/output.h"

namespace sm {
namespace {

struct DiffArguments {
  std::string before;
  std::string after;
  bool common_only = false;
  Output output;
};

int Diff(const DiffArguments& arguments) {
  const RunResults before = LoadResults(arguments.before);
  const RunResults after = LoadResults(arguments.after);
  const RunDiff diff = DiffRuns(before, after, arguments.common_only);
  return arguments.output.Deliver(
      RenderDiff(diff, LoadMethod(Settings()), arguments.output.presentation()), ExitStatus(diff));
}

void DeclareDiff(Usage& usage) {
  const auto arguments = std::make_shared<DiffArguments>();
  usage.Option("old", arguments->before, "A results file or folder")
      .Option("new", arguments->after, "A results file or folder")
      .Require("old")
      .Require("new")
      .Flag("--common", arguments->common_only, "Compare only the cells that both runs have");
  arguments->output.Declare(usage);
  usage.Footer("Exit status: 1 on a regression or lost coverage.");
  usage.Action([arguments] { return Diff(*arguments); });
}

const Subcommand kDiff("diff", "Show what changed between two runs", DeclareDiff);

}  // namespace
}  // namespace sm
