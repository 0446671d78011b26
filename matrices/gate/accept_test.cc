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
         {.named = true}, baseline);
  EXPECT_FALSE(baseline.cells.contains("surface.a"));
  EXPECT_TRUE(baseline.cells.contains("surface.b"));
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
      .cells = {{"surface.a", {Verdict::kReachable, "host", {}, {}, "null", "2030-01-01"}},
                {"surface.b", {.verdict = Verdict::kMeasured, .max = 84, .items = Strings{}}},
                {"cve.c", {Verdict::kExposed, "", {}, Strings{"a: b", "#c", "1.0"}, "x, {y}\nz"}}}};
  for (const Baseline& baseline : {written, Baseline()}) {
    const TempFolder config;
    config.Write("baselines/p.yaml", FormatBaseline(baseline));
    const Baseline read = LoadOperatorBaseline({.config = config.path()}, "p");
    EXPECT_EQ(Json(read.cells), Json(baseline.cells));
    EXPECT_EQ(read.recorded.engine, baseline.recorded.engine);
  }
}

}  // namespace
}  // namespace sm
