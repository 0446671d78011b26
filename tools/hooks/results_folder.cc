#include "tools/hooks/results_folder.h"

#include "fixtures/keeper/state.h"
#include "fixtures/process/child.h"
#include "matrices/plan/journal.h"
#include "matrices/report/report.h"
#include "matrices/report/summary.h"
#include "matrices/results/failed_run.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "matrices/support/legible.h"

namespace sm {

void AsNewRun(const fs::path& results, const std::function<void()>& work) {
  try {
    RetireResults(results);
    for (const std::string& id : Journal::RunsIn(results)) {
      if (!RunState(id).IsLive()) Journal(results, id).Remove();
    }
    work();
  } catch (const std::exception& error) {
    RecordFailedRun(results, error.what());
    throw;
  }
}

void PublishResults(RunResults& run, const Settings& settings) {
  try {
    WriteReportFiles(run, settings);
  } catch (const std::exception& error) {
    run.info.problems.push_back(std::string("the reports could not be made: ") + error.what());
  }
  try {
    SaveResults(settings.results / "results.json", run);
  } catch (const std::exception&) {
    RemoveReportFiles(settings.results);
    throw;
  }
}

std::string SummaryOfRun(const RunResults& run, const Settings& settings) {
  try {
    return RenderRunSummary(run, settings, CommandAsTyped());
  } catch (const std::exception& error) {
    std::string text;
    const Strings& problems = run.info.problems;
    for (const std::string& problem : problems.empty() ? Strings{error.what()} : problems) {
      text += "PROBLEM " + Legible(problem) + "\n";
    }
    return text;
  }
}

std::string CommandAsTyped() {
  std::error_code ignored;
  const fs::path on_path = FindProgram("sandbox-matrix").value_or("");
  if (fs::equivalent(on_path, CommandProgram(), ignored)) return "sandbox-matrix";
  const fs::path path = PathForReader(CommandProgram());
  return path.has_parent_path() ? path : "." / path;
}

}  // namespace sm
