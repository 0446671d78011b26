#include "tools/try/scratch_run.h"

#include <unistd.h>

#include <thread>

#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "tools/hooks/run_cells.h"

namespace sm {
namespace {

Fd TakeResultsFolder(const fs::path& results) {
  std::error_code error;
  fs::create_directories(results, error);
  if (error || access(results.c_str(), W_OK) != 0) {
    Fail("cannot write in {}; set SANDBOX_MATRIX_RESULTS to a folder of yours", results.string());
  }
  setenv("SANDBOX_MATRIX_RESULTS", results.c_str(), 1);
  return LockFolder(results);
}

}  // namespace

Settings SettingsWithoutGate() {
  unsetenv("SANDBOX_MATRIX_POLICY");
  unsetenv("SANDBOX_MATRIX_REQUIRE");
  AnchorPathVariables(fs::current_path());
  return LoadSettings();
}

ScratchRun::ScratchRun(const fs::path& results)
    : turn_(TakeResultsFolder(results)), state_(RunState::Create(getpid())) {}

ScratchRun::~ScratchRun() {
  try {
    state_.RemoveIfEmpty();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
}

RunResults RunCellsAtOnce(const Strings& arguments) {
  // CTest would start with what failed in the last run, instead of with the slow cells.
  fs::remove_all(ResultsFolder() / "ctest");
  // One more than there are processors, since a cell may spend seconds waiting for a process to
  // end.
  const unsigned jobs = std::max(std::thread::hardware_concurrency(), 2U) + 1;
  return RunCells(Concatenate(arguments, {fmt::format("-j{}", jobs)}));
}

std::string WhyUnmeasured(const RunResults& run) {
  const Strings problems = ProblemsOf(run.info);
  if (!problems.empty()) return problems.front();
  const auto is_error = [](const Cell& cell) { return cell.finding.verdict == Verdict::kError; };
  const auto first = std::ranges::find_if(run.cells, is_error);
  if (first == run.cells.end()) return "";
  return fmt::format("{} of {} cells could not be measured; {}: {}",
                     std::ranges::count_if(run.cells, is_error), run.cells.size(), first->key(),
                     first->finding.reason);
}

}  // namespace sm
