#include "tools/harden/suite_bench.h"

#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "tools/harden/hardened_file.h"
#include "tools/try/scratch_run.h"

namespace sm {

Cells MeasureOriginal(const Product& product) {
  const RunResults run = RunCellsAtOnce({product.id});
  for (const Cell& cell : run.cells) {
    if (cell.finding.unavailable) throw Unavailable(cell.finding.reason);
  }
  if (const std::string why = WhyUnmeasured(run); !why.empty()) throw Error(why);
  return run.cells;
}

Strings SuiteBench::Stage(const std::vector<RemedyTrial>& trials) const {
  constexpr std::string_view kPrefix = "harden-trial-";
  for (const fs::path& earlier : ListFolder(*settings_.drafts)) {
    if (earlier.filename().string().starts_with(kPrefix)) fs::remove(earlier);
  }
  Strings ids;
  for (const RemedyTrial& trial : trials) {
    ids.push_back(fmt::format("{}{}", kPrefix, ids.size() + 1));
    WriteFile(*settings_.drafts / (ids.back() + ".yaml"),
              FormatKeys(settings_, original_, Apply(trial.choice).document));
  }
  return ids;
}

Product SuiteBench::Loaded(const Choice& choice) const {
  const std::string id = Stage({{choice}}).front();
  return FindProduct(LoadProducts(settings_), id);
}

Cells SuiteBench::MeasureAll(const Choice& choice) {
  const RunResults run = RunCellsAtOnce(Stage({{choice}}));
  work_.HandOverNewFiles();
  if (const Strings problems = ProblemsOf(run.info); !problems.empty())
    throw Error(problems.front());
  return run.cells;
}

std::vector<Cells> SuiteBench::Measure(const std::vector<RemedyTrial>& trials) {
  if (trials.empty()) return {};
  const Strings ids = Stage(trials);
  Strings names;
  for (size_t i = 0; i < trials.size(); ++i) {
    for (const std::string& key : trials[i].cells) names.push_back(ids[i] + "." + key);
  }
  const RunResults run = RunCellsAtOnce({"-R", fmt::format("^({})$", Join(names, "|"))});
  std::vector<Cells> measured(trials.size());
  for (const Cell& cell : run.cells)
    measured.at(std::ranges::find(ids, cell.product) - ids.begin()).push_back(cell);
  return measured;
}

std::optional<Objection> SuiteBench::TryWork(const Choice& choice) {
  return work_.TryIn(Loaded(choice));
}

Strings SuiteBench::TraceWork(const Choice& choice) { return work_.TraceIn(Loaded(choice)); }

}  // namespace sm
