// `sandbox-matrix run`: ctest without a build folder, and with a short output.
#include <memory>

#include <fmt/format.h>

#include "tools/cli/subcommand.h"
#include "tools/hooks/results_folder.h"
#include "tools/hooks/run_cells.h"

namespace sm {
namespace {

// For tools/measure, it is ctest in the build folder, with ctest's exit status.
int RunAndSummarise(const Strings& given, CtestFolder folder) {
  const CtestArguments arguments = ReadCtestArguments(given);
  const CtestRun run = RunCtest(arguments, folder);
  if (run.results && !run.has_printed_summary) {
    fmt::print("{}", SummaryOfRun(*run.results, LoadSettings()));
  }
  const ExecResult& ctest = run.ctest;
  if (folder == CtestFolder::kBuild && !ctest.ok() && ctest.end == ExecResult::End::kExited) {
    return ctest.status;
  }
  if (run.results) return ExitStatus(*run.results);
  return arguments.only_lists && ctest.ok() ? kExitFine : kExitCouldNot;
}

const Subcommand kRun(
    "run", "Run the cells; the arguments are products, and ctest's", [](Usage& usage) {
      auto arguments = std::make_shared<Strings>();
      usage.Rest(*arguments)
          .Footer(
              "Example: sandbox-matrix run gvisor runc -j2 -L axis:surface\n"
              "ctest's output goes into ctest.log in the results folder; -V prints it.")
          .Action([arguments] { return RunAndSummarise(*arguments, CtestFolder::kInResults); });
    });

const Subcommand kCtestRun("ctest-run", "", [](Usage& usage) {
  auto arguments = std::make_shared<Strings>();
  usage.Rest(*arguments).Action([arguments] {
    return RunAndSummarise(*arguments, CtestFolder::kBuild);
  });
});

}  // namespace
}  // namespace sm
