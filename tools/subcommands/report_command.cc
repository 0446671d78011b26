#include <memory>

#include "matrices/comparison/fleet.h"
#include "matrices/plan/journal.h"
#include "matrices/report/report.h"
#include "matrices/support/error.h"
#include "matrices/support/legible.h"
#include "tools/cli/subcommand.h"
#include "tools/subcommands/output.h"

namespace sm {
namespace {

struct ReportArguments {
  Strings results;
  Strings portraits;
  bool study = false;
  bool as_fleet = false;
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

int ReportOnFleet(const Fleet& fleet, const Rubric& rubric, const ReportArguments& arguments) {
  for (const MissingHost& host : fleet.missing) {
    fmt::print(stderr, "sandbox-matrix: no results in {}: {}\n", Legible(host.folder), host.cause);
  }
  if (arguments.study || !arguments.portraits.empty()) {
    Fail("{} is for one host, and these results are of {}",
         arguments.study ? "--study" : "--portrait", fleet.size());
  }
  const int status = arguments.output.Deliver(
      RenderFleet(fleet, rubric, arguments.output.presentation()), ExitStatus(fleet));
  // --exit-zero forgives what results say, and not their absence.
  return fleet.missing.empty() ? status : kExitCouldNot;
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
  if (arguments.as_fleet && (arguments.study || !arguments.portraits.empty())) {
    Fail("--fleet goes with neither --study nor --portrait");
  }
  if (arguments.as_fleet && arguments.results.empty()) Fail("--fleet needs a folder for each host");
  const Settings settings = LoadSettings();
  const Rubric rubric = LoadRubric(settings);
  const Strings& results = arguments.results;
  if (arguments.as_fleet) return ReportOnFleet(LoadFleet(results, rubric), rubric, arguments);
  if (results.empty()) return ReportOnHost(LoadLastRun(settings), rubric, arguments);
  if (results.size() == 1) return ReportOnHost(LoadResults(results.front()), rubric, arguments);

  const Fleet fleet = LoadFleet(results, rubric);
  if (fleet.size() == 1) return ReportOnHost(LoadHost(fleet.hosts.at(0)), rubric, arguments);
  return ReportOnFleet(fleet, rubric, arguments);
}

void DeclareReport(Usage& usage) {
  const auto arguments = std::make_shared<ReportArguments>();
  usage.Option("results", arguments->results, "Results files or folders; default: the last run")
      .Option("--portrait", arguments->portraits,
              "Only this product's exposures and remedies; repeatable")
      .Flag("--study", arguments->study, "Set the study's published figures beside this host's")
      .Flag("--fleet", arguments->as_fleet, "Write the report on many hosts, even for one");
  arguments->output.Declare(usage);
  usage.Footer(
      "Shards of one host are merged, and different hosts are compared.\n"
      "Among several, a folder without results is named as a missing host.\n"
      "Exit status: 2 if a host is missing, else that of the runs.");
  usage.Action([arguments] { return Report(*arguments); });
}

const Subcommand kReport("report", "Show the matrix of the last run, or combine several runs",
                         DeclareReport);

}  // namespace
}  // namespace sm
