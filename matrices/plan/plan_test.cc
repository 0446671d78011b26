#include "matrices/plan/plan.h"

#include <gmock/gmock.h>

#include "matrices/plan/saved_plan.h"
#include "matrices/support/files.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

class PlanTest : public ::testing::Test {
 protected:
  Plan Make() const { return MakePlan({.config = config_.path()}); }

  // By way of the stored form, which is all that a cell sees.
  PlannedCell Planned(const std::string& name) const {
    const TempFolder folder;
    SavePlan(Make(), folder.path());
    return LoadPlannedCell(folder.path(), name);
  }

  TempFolder config_;
};

TEST_F(PlanTest, ShippedBaselinesNameOnlyRealCells) {
  const Plan plan = Make();
  EXPECT_EQ(plan.problems, Strings());
  for (const PlannedProduct& product : plan.products) {
    Strings keys;
    for (const PlannedCell& cell : product.cells) keys.push_back(cell.key());
    for (const auto& [key, entry] : LoadShippedBaseline(product.product.id).cells) {
      EXPECT_TRUE(Contains(keys, key)) << product.product.id << "." << key;
    }
  }
}

TEST_F(PlanTest, TheOperatorsEntryReplacesTheShippedOneCellByCell) {
  config_.Write("baselines/runc.yaml", "schema: 1\ncells: {surface.clone3: {verdict: blocked}}");
  const Expectation covered = Planned("runc.surface.clone3").expectation;
  EXPECT_TRUE(covered.is_operators);
  EXPECT_EQ(covered.entry->verdict, Verdict::kBlocked);
  const Expectation other = Planned("runc.surface.ptrace_traceme").expectation;
  EXPECT_FALSE(other.is_operators);
  EXPECT_EQ(other.entry->verdict, Verdict::kReachable);
}

TEST_F(PlanTest, OnlyTheSelectedProbesOfOneProductAndSuiteAreLoaded) {
  const Plan plan = Make();
  const TempFolder folder;
  SavePlan(plan, folder.path());
  EXPECT_THAT(LoadSelectedProbes(folder.path(), "runc", "primitive"), ::testing::IsEmpty());

  const Strings names = {"runc.surface.bpf", "runc.surface.dev_fuse", "runc.leakage.uptime",
                         "gvisor.surface.clone3"};
  std::vector<const PlannedCell*> selected;
  for (const PlannedProduct& product : plan.products) {
    for (const PlannedCell& cell : product.cells) {
      if (Contains(names, cell.name())) selected.push_back(&cell);
    }
  }
  SaveSelection(selected, folder.path());
  const std::vector<Probe> probes = LoadSelectedProbes(folder.path(), "runc", "primitive");
  ASSERT_EQ(probes.size(), 2);
  EXPECT_EQ(probes[0].id, "bpf");
  EXPECT_EQ(probes[1].needs.module, (ModuleNeed{"fuse", "/proc/misc", "fuse", true}));
}

TEST_F(PlanTest, TheCellsOfAProductShareIt) {
  for (const PlannedProduct& planned : Make().products) {
    EXPECT_EQ(planned.cells.front().product, planned.cells.back().product);
  }
}

TEST_F(PlanTest, AWorkloadsNameIsNoPath) {
  const Strings names = {"a", "a/b", "c/", "/../../outside", std::string(300, 'x')};
  Json product = {{"extends", "runc"}};
  for (const std::string& name : names) product["workloads"][name]["command"] = {name};
  config_.Write("products/mine.yaml", DumpJson(product));
  const TempFolder state;
  const fs::path folder = state.path() / "plan";
  SavePlan(Make(), folder);
  EXPECT_THAT(ListFolder(state.path()), ::testing::ElementsAre(folder));
  for (const std::string& name : names) {
    const PlannedCell cell = LoadPlannedCell(folder, "mine.surface.syscall-footprint-of-" + name);
    EXPECT_EQ(cell.probe.id, "syscall-footprint-of-" + name);
  }
}

TEST_F(PlanTest, ExtendsInheritsNoBaseline) {
  config_.Write("products/mine.yaml", "extends: runc");
  EXPECT_FALSE(Planned("mine.surface.clone3").expectation.entry);
}

TEST_F(PlanTest, AWrongBaselineIsAProblemAndItsProductStays) {
  config_.Write("baselines/runc.yaml", "schema: 1\ncells:\n  surface.clone4: {verdict: blocked}");
  config_.Write("baselines/gvizor.yaml", "schema: 1\ncells: {}");
  EXPECT_THAT(Planned("runc.surface.bpf").product->problem,
              ::testing::ContainsRegex("runc.yaml:3: .* did you mean 'surface.clone3'"));
  EXPECT_THAT(Join(Make().problems), ::testing::HasSubstr("'gvizor'; did you mean 'gvisor'?"));
}

TEST_F(PlanTest, EvidenceThatNoCellWouldReadIsAProblem) {
  config_.Write("products/mine.yaml", "{extends: runc, engine: crun}");
  for (const std::string read :
       {"advisories/crun", "advisories/gvisor", "pins/mine", "fuzzing/other"}) {
    config_.Write("evidence/" + read + ".yaml", "schema: 1");
  }
  EXPECT_EQ(Make().problems, Strings());
  config_.Write("evidence/advisories/gVisor.yaml", "schema: 1");
  config_.Write("evidence/pins/crun.yaml", "schema: 1");
  EXPECT_THAT(Make().problems,
              ::testing::ElementsAre(::testing::HasSubstr("'gVisor'; did you mean 'gvisor'?"),
                                     ::testing::HasSubstr("no product has the id 'crun'")));
}

TEST_F(PlanTest, AnUnknownRequiredProductIsAnError) {
  EXPECT_THAT(ErrorOf([] { MakePlan({.required = {"runk"}}); }),
              ::testing::HasSubstr("SANDBOX_MATRIX_REQUIRE: unknown product 'runk'"));
}

}  // namespace
}  // namespace sm
