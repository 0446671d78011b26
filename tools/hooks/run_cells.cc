#include "tools/hooks/run_cells.h"

#include "matrices/declarations/product.h"
#include "matrices/plan/journal.h"
#include "matrices/results/failed_run.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "matrices/support/legible.h"
#include "tools/hooks/ctest_process.h"
#include "tools/hooks/results_folder.h"
#include "tools/hooks/test_list.h"

namespace sm {
namespace {

fs::path MakeCtestFolder(const fs::path& results) {
  fs::path folder = results / "ctest";
  const auto include = [](const char* script) {
    return fmt::format("include({})\n", CmakeQuoted((SuiteFolder() / script).string()));
  };
  WriteFile(folder / "CTestTestfile.cmake", include("sandbox-matrix-discover.cmake"));
  WriteFile(folder / "CTestCustom.cmake", include("sandbox-matrix-finish.cmake"));
  return folder;
}

// CTest runs the tests that match every -L and the -R, so this narrows whatever else is given.
Strings ProductFilter(const CtestArguments& arguments) {
  if (arguments.words.empty()) return {};
  const std::vector<Product> products = LoadProducts(LoadSettings());
  for (const std::string& word : arguments.words) FindProduct(products, word);
  if (arguments.reruns_failed) Fail("--rerun-failed takes no product: CTest would ignore it");
  return {"-L", fmt::format("^product:({})$", Join(arguments.words, "|"))};
}

Strings CtestCommand(const CtestArguments& arguments, CtestFolder folder, const fs::path& results) {
  const auto ctest = FindProgram("ctest");
  if (!ctest) Fail("ctest is not installed; it is in the package cmake");
  const bool in_build = folder == CtestFolder::kBuild;
  Strings command =
      Concatenate({*ctest, "--test-dir", in_build ? SuiteFolder() : MakeCtestFolder(results)},
                  ProductFilter(arguments));
  for (const std::string& option : arguments.options) {
    // ctest would take a relative path from its own folder.
    const bool is_path = Contains(Strings{"--output-junit", "-O", "--output-log"}, command.back());
    command.push_back(is_path && !in_build ? fs::absolute(option).string() : option);
  }
  return command;
}

void ExplainMissingResults(const ExecResult& ctest, const fs::path& results) {
  if (IsFailureRecorded(results)) return;
  if (Journal::RunsIn(results).empty()) Fail("ctest {} before it began a run", Describe(ctest));
  fmt::print(stderr, "sandbox-matrix: ctest {} before the run was over\n", Describe(ctest));
}

// The results decide, not ctest, which may end with 0 without having called the hooks.
CtestRun RunAndCollect(const CtestArguments& arguments, CtestFolder folder,
                       const fs::path& results) {
  const Strings command = CtestCommand(arguments, folder, results);
  const fs::path log = results / kCtestLog;
  const bool is_aloud = arguments.sets_output;
  std::error_code ignored;
  if (is_aloud) fs::remove(log, ignored);
  CtestRun run{.ctest = is_aloud ? RunCtestAloud(command) : RunCtestIntoLog(command, log),
               .has_printed_summary = is_aloud};
  if (!fs::exists(results / "results.json")) {
    if (!is_aloud) fmt::print(stderr, "{}", LegibleLines(ReadCtestRemarks(log)));
    ExplainMissingResults(run.ctest, results);
    return run;
  }
  RunResults& found = run.results.emplace(LoadResults(results));
  if (!run.ctest.ok() && ExitStatus(found) == 0) {
    found.info.problems.push_back(
        fmt::format("ctest {}, although no cell failed", Describe(run.ctest)));
    PublishResults(found, LoadSettings());
    run.has_printed_summary = false;
  }
  return run;
}

}  // namespace

CtestRun RunCtest(const CtestArguments& arguments, CtestFolder folder) {
  AnchorPathVariables(fs::current_path());
  const fs::path results = ResultsFolder();
  setenv("SANDBOX_MATRIX_RESULTS", results.c_str(), 1);
  if (arguments.only_lists) return {RunCtestAloud(CtestCommand(arguments, folder, results))};
  CtestRun run;
  AsNewRun(results, [&] { run = RunAndCollect(arguments, folder, results); });
  return run;
}

RunResults RunCells(const Strings& arguments) {
  CtestRun run = RunCtest(ReadCtestArguments(arguments), CtestFolder::kInResults);
  if (!run.results) Fail("the run left no results");
  return std::move(*run.results);
}

}  // namespace sm
