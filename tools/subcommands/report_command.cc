#include <memory>

#include "matrices/comparison/fleet.h"
#include "matrices/plan/journal.h"
#include "matrices/report/report.h"
#include "matrices/support/error.h"
#include "tools/cli/subcommand.h"
#include "tools/subcommands/output.h"

namespace sm {
namespace {

struct ReportArguments {
  Strings results;
  Strings portraits;
  bool study = false;
  Output output;
};

int ReportOnHost(const RunResults& run, const Rubric& rubric, const ReportArguments& arguments) {
  const Analysis analysis = Analyse(run, rubric);
  const Presentation presentation = arguments.output.presentation();
  const auto study = arguments.study ? std::optional(LoadStudy()) : std::nullopt;
  return arguments.output.Deliver(
      arguments.portraits.empty() ? RenderReport(analysis, presentation, study)
                                  : RenderPortraits(analysis, arguments.portraits, presentation),
      ExitStatus(run));
}

int Report(const ReportArguments& arguments) {
  const Presentation presentation = arguments.output.presentation();
  if (arguments.study &&
      (presentation.format == Format::kCsv || presentation.format == Format::kSarif)) {
    Fail(
        "--study needs terminal, markdown, html or json: published figures are never mixed "
        "into rows of measurements");
  }
  if (arguments.study && !arguments.portraits.empty()) Fail("give --study or --portrait, not both");
  const Settings settings = LoadSettings();
  const Rubric rubric = LoadRubric(settings);
  const Strings& results = arguments.results;
  if (results.empty()) return ReportOnHost(LoadLastRun(settings), rubric, arguments);
  if (results.size() == 1) return ReportOnHost(LoadResults(results.front()), rubric, arguments);

  const Fleet fleet = LoadFleet(results, rubric);
  if (fleet.hosts.size() == 1) return ReportOnHost(LoadHost(fleet.hosts[0]), rubric, arguments);
  if (arguments.study || !arguments.portraits.empty()) {
    Fail("{} is for one host, and these results are of {}",
         arguments.study ? "--study" : "--portrait", fleet.hosts.size());
  }
  return arguments.output.Deliver(RenderFleet(fleet, rubric, presentation), ExitStatus(fleet));
}

void DeclareReport(Usage& usage) {
  const auto arguments = std::make_shared<ReportArguments>();
  usage.Option("results", arguments->results, "Results files or folders; default: the last run")
      .Option("--portrait", arguments->portraits,
              "Only this product's exposures and remedies; repeatable")
      .Flag("--study", arguments->study, "Set the study's published figures beside this host's");
  arguments->output.Declare(usage);
  usage.Footer(
      "Shards of one host are merged, and different hosts are compared.\n"
      "Exit status: that of the runs, so 1 if one had a regression.");
  usage.Action([arguments] { return Report(*arguments); });
}

const Subcommand kReport("report", "Show the matrix of the last run, or combine several runs",
                         DeclareReport);

}  // namespace
}  // namespace sm
