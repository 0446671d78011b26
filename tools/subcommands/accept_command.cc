// `sandbox-matrix accept`: the only thing that changes a baseline.
#include <fnmatch.h>

#include <map>
#include <memory>

#include "matrices/declarations/catalogue.h"
#include "matrices/declarations/product.h"
#include "matrices/gate/accept.h"
#include "matrices/plan/journal.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "tools/cli/subcommand.h"

namespace sm {
namespace {

struct AcceptOptions {
  std::string from;
  bool dry_run = false;
  AcceptRequest request;
};

// A name, a product, a product and axis, or a shell pattern.
bool Names(const std::string& pattern, const Cell& cell) {
  return cell.name().starts_with(pattern + ".") ||
         fnmatch(pattern.c_str(), cell.name().c_str(), 0) == 0;
}

std::map<std::string, std::vector<Cell>> ChosenByProduct(const RunResults& run,
                                                         const Strings& patterns) {
  Strings names;
  for (const Cell& cell : run.cells) names.push_back(cell.name());
  if (names.empty()) Fail("the last run has no cells, so there is nothing to accept");
  for (const std::string& pattern : patterns) {
    if (std::none_of(run.cells.begin(), run.cells.end(),
                     [&](const Cell& cell) { return Names(pattern, cell); })) {
      Fail("the last run has no cell '{}'; did you mean '{}'?", Printable(pattern),
           Printable(Nearest(pattern, names)));
    }
  }
  std::map<std::string, std::vector<Cell>> chosen;
  for (const Cell& cell : run.cells) {
    const auto names_cell = [&](const std::string& pattern) { return Names(pattern, cell); };
    if (patterns.empty() || std::any_of(patterns.begin(), patterns.end(), names_cell)) {
      chosen[cell.product].push_back(cell);
    }
  }
  return chosen;
}

void CheckExpiry(const std::string& expires) {
  if (expires.empty()) return;
  const auto date = ParseDate(expires);
  if (!date) Fail("--expires: '{}' is not a date; write it as YYYY-MM-DD", Printable(expires));
  if (*date < Today()) Fail("--expires: {} has already passed", expires);
}

std::map<std::string, ProbeHistory> HistoriesOf(const Product& product,
                                                const std::vector<Probe>& catalogue) {
  std::map<std::string, ProbeHistory> histories;
  for (const Probe& probe : ProbesFor(product, catalogue)) {
    histories[probe.axis + "." + probe.id] = probe.history;
  }
  return histories;
}

int AcceptRun(AcceptOptions options) {
  const Settings settings = LoadSettings();
  if (!settings.config) {
    Fail("set SANDBOX_MATRIX_CONFIG to your configuration folder; baselines are kept there");
  }
  CheckExpiry(options.request.expires);
  const RunResults run = options.from.empty() ? LoadLastRun(settings) : LoadResults(options.from);
  options.request.revision = run.info.probe_revision;
  const std::vector<Product> products = LoadProducts(settings);
  const std::vector<Probe> catalogue = LoadCatalogue();

  const Fd turn = LockFolder(*settings.config);  // Against another `accept`.
  // Everything is read before anything is written, so that a wrong file changes no other.
  std::map<fs::path, std::string> changed;
  bool has_errors = false;
  for (const auto& [product, cells] : ChosenByProduct(run, options.request.chosen)) {
    const auto histories = HistoriesOf(FindProduct(products, product), catalogue);
    Baseline baseline = LoadOperatorBaseline(settings, product);
    // Set first, so that new versions alone rewrite no file.
    baseline.recorded.kernel = run.info.kernel;
    const std::string& engine = run.FindProduct(product)->engine_version;
    if (!engine.empty()) baseline.recorded.engine = engine;
    auto before = FormatBaselineFiles(baseline, settings, product);
    for (const std::string& note : Accept(cells, options.request, baseline)) {
      fmt::print("{}\n", Printable(note, 4000));
    }
    MarkReviewed(cells, histories, options.request.revision, baseline);
    for (const Cell& cell : cells) has_errors |= cell.finding.verdict == Verdict::kError;
    for (const auto& [file, content] : FormatBaselineFiles(baseline, settings, product)) {
      if (content != before[file]) changed[file] = content;
    }
  }
  for (const auto& [file, content] : changed) {
    if (!options.dry_run) WriteFile(file, content, Durability::kSynced);
    fmt::print("{} {}\n", options.dry_run ? "would write" : "wrote", file.string());
  }
  if (changed.empty()) fmt::print("no baseline changed\n");
  return has_errors ? kExitCouldNot : kExitFine;
}

const Subcommand kAccept("accept", "Take the last run into your baselines", [](Usage& usage) {
  auto options = std::make_shared<AcceptOptions>();
  usage
      .Option("cells", options->request.chosen,
              "Only these: a cell, a product, or a pattern with *")
      .Option("--reason", options->request.reason, "Why the exposures are accepted")
      .Option("--expires", options->request.expires, "Their last day, YYYY-MM-DD")
      .Option("--from", options->from, "A results.json to take instead of the last run")
      .Flag("--dry-run", options->dry_run, "Say what would change, and write nothing")
      .Action([options] { return AcceptRun(*options); });
});

}  // namespace
}  // namespace sm
