#include <gmock/gmock.h>

#include "matrices/report/sample_run.h"
#include "matrices/report/summary.h"

namespace sm {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

std::string SummaryOf(const RunResults& run) { return Unwrapped(RenderRunSummary(run, {})); }

TEST(GatingTest, EverySummarySaysWhichBaselinesGatedTheRun) {
  RunResults run = SampleRun({"a", "b", "c"});
  EXPECT_THAT(SummaryOf(run), HasSubstr("Baselines: none of your own. None for a, b, c."));
  run.products[0].digests["operator/baselines/a/leakage.yaml"] = "0";
  run.products[1].digests["shipped/baselines/b/probes.yaml"] = "0";
  for (Cell& cell : run.cells) {
    if (cell.product == "a" && cell.probe != "bpf") cell.gate.baseline = "operator";
  }
  const std::string said =
      "Baselines: your baselines/a/leakage.yaml (no entry for 1 cell). Shipped ones for b. None "
      "for c.";
  EXPECT_THAT(SummaryOf(run), HasSubstr(said));
  EXPECT_THAT(Unwrapped(ReportAs(Format::kTerminal, run)), HasSubstr(said));
  for (const Format format : {Format::kMarkdown, Format::kHtml}) {
    EXPECT_THAT(ReportAs(format, run), HasSubstr("Shipped ones for b"));
  }
}

TEST(GatingTest, ARequiredProductThatWasNotSelectedIsSaidFirstAndFailsNothing) {
  RunResults run = SampleRun();
  run.info.required = {"box", "runc"};
  EXPECT_THAT(SummaryOf(run),
              AllOf(HasSubstr("them. - REQUIRED, NOT RUN runc is required, but this run has "
                              "none of its cells."),
                    Not(HasSubstr("box is required"))));
  std::erase_if(run.cells, [](const Cell& cell) { return cell.kind != "documentary"; });
  EXPECT_THAT(SummaryOf(run), HasSubstr("box is required, but this run has none of its sandbox"));
  EXPECT_EQ(ExitStatus(run), 0);
}

TEST(GatingTest, WhatIsPendingOrAcceptedOnlyInPartIsListedWithItsCommand) {
  RunResults run = SampleRun();
  Observe(run, "surface.bpf", {Verdict::kReachable}, {.history = {.added = 2}, .reviewed = 1});
  Observe(
      run, "surface.host_folders", {.verdict = Verdict::kReachable, .items = {"/a ro"}},
      {.entry = Acceptance{Verdict::kReachable}, .is_operators = true, .history = {.parts = 2}});
  Observe(run, "surface.devices", {.verdict = Verdict::kMeasured, .value = 9},
          {.entry = Acceptance{Verdict::kMeasured}, .is_operators = true});
  Observe(run, "stackability.seccomp", {.verdict = Verdict::kStacks, .layer = {.tested = false}});
  EXPECT_THAT(SummaryOf(run),
              AllOf(HasSubstr("(1 accepted exposure among them), 0 without a verdict, 1 declared "
                              "and not tested, 1 pending."),
                    ContainsRegex("PENDING .* accept box`. box: surface.bpf - ACCEPT AGAIN .* box: "
                                  "surface.host_folders - NO BOUND .* box: surface.devices")));
  EXPECT_THAT(Unwrapped(RenderPortraits(Analyse(run, ShippedRubric()), {"box"}, {})),
              AllOf(HasSubstr("surface.host_folders: /a ro"), HasSubstr("Baselines: ")));
}

}  // namespace
}  // namespace sm
