#include "tools/hooks/results_folder.h"

#include "fixtures/keeper/state.h"
#include "matrices/plan/journal.h"
#include "matrices/report/report.h"
#include "matrices/results/failed_run.h"
#include "matrices/support/files.h"
#include "matrices/support/legible.h"

namespace sm {

int AsNewRun(const fs::path& results, const std::function<int()>& work) {
  try {
    RetireResults(results);
    for (const std::string& id : Journal::RunsIn(results)) {
      if (!RunState(id).IsLive()) Journal(results, id).Remove();
    }
    return work();
  } catch (const std::exception& error) {
    RecordFailedRun(results, error.what());
    throw;
  }
}

std::string PublishResults(RunResults& run, const Settings& settings) {
  std::string summary;
  try {
    summary = RenderRunSummary(run, settings);
    WriteReportFiles(run, settings);
  } catch (const std::exception& error) {
    run.info.problems.push_back(std::string("the reports could not be made: ") + error.what());
    summary = "PROBLEM " + Legible(run.info.problems.back()) + "\n";
  }
  try {
    SaveResults(settings.results / "results.json", run);
  } catch (const std::exception&) {
    RemoveReportFiles(settings.results);
    throw;
  }
  return summary;
}

}  // namespace sm
