#include "matrices/gate/accept.h"

#include <gmock/gmock.h>

#include "matrices/testing/helpers.h"

namespace sm {
namespace {

Cell SurfaceCell(const std::string& probe, const Finding& finding) {
  return {.product = "p", .axis = "surface", .probe = probe, .finding = finding};
}

TEST(AcceptTest, RecordsWhatWasSeenAndKeepsTheRest) {
  Baseline baseline{.cells = {{"surface.closed", {.verdict = Verdict::kReachable, .reason = "old"}},
                              {"surface.open", {.verdict = Verdict::kReachable, .reason = "old"}},
                              {"surface.left-out", {Verdict::kBlocked}},
                              {"surface.skipped", {Verdict::kBlocked}},
                              {"surface.broken", {Verdict::kBlocked}}}};
  Accept({SurfaceCell("closed", {Verdict::kBlocked}), SurfaceCell("open", {Verdict::kReachable}),
          SurfaceCell("new", {Verdict::kReachable}), SurfaceCell("skipped", {Verdict::kSkipped}),
          SurfaceCell("broken", {Verdict::kError}), SurfaceCell("never", {Verdict::kInconclusive})},
         {.reason = "fresh"}, baseline);
  std::map<std::string, std::string> entries;
  for (const auto& [key, entry] : baseline.cells)
    entries[key] = Describe(entry) + "/" + entry.reason;
  EXPECT_EQ(entries, (std::map<std::string, std::string>{{"surface.closed", "blocked/"},
                                                         {"surface.open", "reachable/old"},
                                                         {"surface.new", "reachable/fresh"},
                                                         {"surface.left-out", "blocked/"},
                                                         {"surface.skipped", "blocked/"},
                                                         {"surface.broken", "blocked/"}}));
}

TEST(AcceptTest, CoverageIsGivenUpOnlyByName) {
  Baseline baseline{
      .cells = {{"surface.a", {Verdict::kBlocked}}, {"surface.b", {Verdict::kBlocked}}}};
  Accept({SurfaceCell("a", {Verdict::kSkipped}), SurfaceCell("b", {Verdict::kError})},
         {.chosen = {"p.surface.a", "p.surface.b"}}, baseline);
  EXPECT_FALSE(baseline.cells.contains("surface.a"));
  EXPECT_TRUE(baseline.cells.contains("surface.b"));
}

TEST(AcceptTest, ChoosingAProductOrAPatternGivesUpNoCoverage) {
  for (const Strings& chosen : {Strings{}, Strings{"p"}, Strings{"p.*"}, Strings{"p.surface"}}) {
    Baseline baseline{.cells = {{"surface.a", {Verdict::kBlocked}},
                                {"surface.b", {Verdict::kBlocked}},
                                {"surface.c", {Verdict::kReachable}}}};
    const Json before = baseline.cells;
    Accept({SurfaceCell("a", {Verdict::kSkipped}), SurfaceCell("b", {Verdict::kAbsent}),
            SurfaceCell("c", {Verdict::kInconclusive})},
           {.chosen = chosen}, baseline);
    EXPECT_EQ(Json(baseline.cells), before) << Join(chosen);
  }
}

TEST(AcceptTest, AnOlderReleasesRunDoesNotTakeThePartsOutOfAnEntry) {
  Baseline baseline{
      .cells = {{"surface.a",
                 {.verdict = Verdict::kReachable, .items = Strings{"clone"}, .reviewed = 2}}}};
  const Json before = baseline.cells;
  EXPECT_THAT(Join(Accept({SurfaceCell("a", {Verdict::kReachable})}, {.revision = 1}, baseline)),
              ::testing::HasSubstr("older release"));
  EXPECT_EQ(Json(baseline.cells), before);
}

TEST(AcceptTest, ABaselineHasReviewedARevisionOnceAllThatChangedWasSeen) {
  const std::map<std::string, ProbeHistory> histories = {
      {"surface.same", {}}, {"surface.parts", {.parts = 2}}, {"surface.new", {.added = 2}}};
  Baseline baseline{
      .cells = {{"surface.same", {Verdict::kBlocked}}, {"surface.parts", {Verdict::kReachable}}},
      .files = {"p.yaml"}};
  const auto accept = [&](const std::string& probe, const Finding& finding) {
    Accept({SurfaceCell(probe, finding)}, {.revision = 2}, baseline);
    MarkReviewed({SurfaceCell(probe, finding)}, histories, 2, baseline);
    return baseline.reviewed;
  };
  EXPECT_EQ(accept("parts", {.verdict = Verdict::kReachable, .items = {"clone"}}), 1);
  EXPECT_EQ(baseline.cells["surface.parts"].reviewed, 2);
  EXPECT_EQ(accept("new", {.verdict = Verdict::kSkipped, .unavailable = true}), 1);
  EXPECT_EQ(accept("new", {Verdict::kError}), 1);
  EXPECT_EQ(accept("new", {Verdict::kInconclusive}), 2);
  EXPECT_EQ(baseline.cells["surface.same"].reviewed, 2);
}

TEST(AcceptTest, ANoisyBoundDoesNotCreep) {
  Baseline baseline;
  const auto bound_after = [&](double value) {
    Accept({SurfaceCell("m", {.verdict = Verdict::kMeasured, .value = value, .bound = value + 5})},
           {}, baseline);
    return baseline.cells["surface.m"].max;
  };
  EXPECT_EQ(bound_after(20), 25);
  EXPECT_EQ(bound_after(23), 25);
  EXPECT_EQ(bound_after(26), 31);
  EXPECT_EQ(bound_after(10), 15);
}

TEST(BaselineTest, ReadsBackWhatItWrote) {
  const Baseline written{
      .recorded = {"6.10", "1.10"},
      .cells = {{"surface.a", {Verdict::kReachable, Kernel::kHost, {}, {}, "null", "2030-01-01"}},
                {"surface.b", {.verdict = Verdict::kMeasured, .max = 84, .items = Strings{}}},
                {"cve.c", {Verdict::kExposed, {}, {}, Strings{"a: b", "#c", "1.0"}, "x, {y}\nz"}}}};
  for (const Baseline& baseline : {written, Baseline()}) {
    const TempFolder config;
    config.Write("baselines/p.yaml", FormatBaseline(baseline));
    const Baseline read = LoadOperatorBaseline({.config = config.path()}, "p");
    EXPECT_EQ(Json(read.cells), Json(baseline.cells));
    EXPECT_EQ(read.recorded.engine, baseline.recorded.engine);
  }
}

TEST(BaselineTest, MayBeAFolderAndIsWrittenBackInPlace) {
  const TempFolder config;
  const Settings settings{.config = config.path()};
  const auto probes =
      config.Write("baselines/p/probes.yml", "schema: 1\ncells: {surface.a: {verdict: blocked}}");
  const auto leakage =
      config.Write("baselines/p/leakage.yaml", "schema: 1\ncells: {leakage.b: {verdict: leak}}");
  Baseline baseline = LoadOperatorBaseline(settings, "p");
  baseline.cells["surface.c"] = {Verdict::kBlocked};
  baseline.cells["cve.d"] = {Verdict::kClear};
  using ::testing::AllOf, ::testing::HasSubstr, ::testing::Not, ::testing::Pair;
  EXPECT_THAT(FormatBaselineFiles(baseline, settings, "p"),
              ::testing::ElementsAre(
                  Pair(config.path() / "baselines/p/cve.yaml", HasSubstr("cve.d")),
                  Pair(leakage, AllOf(HasSubstr("leakage.b"), Not(HasSubstr("surface")))),
                  Pair(probes, AllOf(HasSubstr("surface.a"), HasSubstr("surface.c")))));

  config.Write("baselines/p.yaml", "schema: 1\ncells: {leakage.b: {verdict: virtualized}}");
  EXPECT_THAT(ErrorOf([&] { LoadOperatorBaseline(settings, "p"); }),
              HasSubstr("p.yaml has this cell too"));
}

}  // namespace
}  // namespace sm
