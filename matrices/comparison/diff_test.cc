#include "matrices/comparison/diff.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "matrices/report/sample_run.h"

namespace sm {
namespace {

using enum Verdict;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

class DiffTest : public ::testing::Test {
 protected:
  void Alter(const std::string& key, Finding from, Finding to) {
    CellNamed(old_.cells, key).finding = std::move(from);
    CellNamed(new_.cells, key).finding = std::move(to);
  }

  Strings Changes(bool common_only = false) const {
    Strings changes;
    for (const CellDifference& one : DiffRuns(old_, new_, common_only).cells) {
      changes.push_back(fmt::format("{} {}", NameOf(one.kind), one.cell.key()));
    }
    return changes;
  }

  int Status() const { return ExitStatus(DiffRuns(old_, new_)); }
  std::string As(Format format) const {
    return RenderDiff(DiffRuns(old_, new_), ShippedRubric(), {format});
  }

  RunResults old_ = SampleRun();
  RunResults new_ = SampleRun();
};

TEST_F(DiffTest, AnUnchangedExposureIsNoRegression) {
  Alter("surface.bpf", {kReachable}, {kReachable});
  EXPECT_THAT(Changes(), IsEmpty());
  EXPECT_EQ(Status(), 0);
}

TEST_F(DiffTest, SortsChangesIntoKinds) {
  Alter("surface.bpf", {kReachable}, {kBlocked});
  Alter("surface.clone3", {kBlocked}, {kInconclusive});
  Alter("surface.dev_kvm", {kReachable}, {kAbsent});
  Alter("surface.dev_fuse", {kSkipped}, {kBlocked});
  Alter("leakage.uptime", {kVirtualized}, {kLeak});
  EXPECT_THAT(Changes(), ElementsAre("regression leakage.uptime", "lost-coverage surface.clone3",
                                     "improvement surface.bpf", "host-changed surface.dev_kvm",
                                     "other surface.dev_fuse"));
  EXPECT_EQ(Status(), 1);
}

TEST_F(DiffTest, HoldsTheNewRunToAnOperatorsStandard) {
  Alter("stackability.seccomp", {kDefault}, {kStacks});
  Alter("surface.bpf", {.verdict = kReachable, .kernel = Kernel::kGuest},
        {.verdict = kReachable, .kernel = Kernel::kHost});
  EXPECT_THAT(Changes(), ElementsAre("regression stackability.seccomp", "regression surface.bpf"));
}

TEST_F(DiffTest, NamesTheSyscallsThatAFilterGainedAtAnEqualCount) {
  CellNamed(new_.cells, kCeilingCell).finding.items = {"ptrace"};
  EXPECT_THAT(Unwrapped(As(Format::kTerminal)),
              HasSubstr("seccomp-ceiling: 60 -> 60 The filter gained: ptrace No longer: read"));
  EXPECT_EQ(Json::parse(As(Format::kJson))["changes"][0]["gained"], Json({"ptrace"}));
  EXPECT_THAT(As(Format::kCsv), HasSubstr("seccomp-ceiling,regression,60,60,ptrace,read,"));
  EXPECT_EQ(Json::parse(As(Format::kSarif))["runs"][0]["results"].size(), 1);
}

TEST_F(DiffTest, NoiseWithinTheOldBoundPasses) {
  Alter(kHeavyFootprintCell, {kMeasured, "", Json::object(), 30, 36},
        {.verdict = kMeasured, .value = 36});
  EXPECT_EQ(Status(), 0);
  CellNamed(new_.cells, kHeavyFootprintCell).finding.value = 37;
  EXPECT_EQ(Status(), 1);
}

TEST_F(DiffTest, ACellInOneRunOnlyCountsUnlessLeftOut) {
  Alter("surface.bpf", {kBlocked}, {kReachable});
  std::erase_if(old_.cells, [](const Cell& cell) { return cell.probe == "bpf"; });
  std::erase_if(new_.cells, [](const Cell& cell) { return cell.probe == "uptime"; });
  EXPECT_THAT(Changes(), ElementsAre("regression surface.bpf", "lost-coverage leakage.uptime"));
  EXPECT_THAT(Changes(true), IsEmpty());
}

TEST_F(DiffTest, IsNeverGreenForNothing) {
  EXPECT_EQ(ExitStatus(DiffRuns(old_, SampleRun({"other"}), true)), 2);
  Alter("surface.bpf", {kError}, {kError});
  EXPECT_EQ(Status(), 2);
  new_ = old_ = SampleRun();
  new_.info.interrupted = true;
  EXPECT_EQ(Status(), 2);
  EXPECT_THAT(As(Format::kCsv), HasSubstr("error,,,,,the new run was interrupted"));
}

TEST_F(DiffTest, SaysWhatChangedAroundTheCells) {
  new_.info.kernel = "6.8.0";
  new_.products[0].engine_version = "2.0";
  old_.products[0].product_version = "4.3";
  new_.products[0].product_version = "4.4";
  new_.products[0].digests["operator/products/box.yaml"] = "0123456789abcdef";
  EXPECT_THAT(
      As(Format::kTerminal),
      AllOf(HasSubstr("kernel: 6.1.0 -> 6.8.0"), HasSubstr("box engine version: 1.0 -> 2.0"),
            HasSubstr("box product version: 4.3 -> 4.4"),
            HasSubstr("box operator/products/box.yaml: none -> 0123456789ab")));
}

TEST(GatingTest, DiffAllowsForAnOlderReleasesRunAsForItsBaseline) {
  RunResults old = SampleRun();
  RunResults now = SampleRun();
  now.info.probe_revision = 2;
  std::erase_if(old.cells, [](const Cell& cell) { return cell.probe == "bpf"; });
  CellNamed(now.cells, "surface.bpf").finding = {Verdict::kReachable};
  CellNamed(now.cells, "surface.bpf").history = {.added = 2};
  CellNamed(old.cells, "surface.host_folders").finding = {Verdict::kReachable};
  Cell& folders = CellNamed(now.cells, "surface.host_folders");
  folders.finding = {.verdict = Verdict::kReachable, .items = {"/a ro"}};
  folders.history = {.parts = 2};
  const RunDiff diff = DiffRuns(old, now);
  EXPECT_EQ(ExitStatus(diff), 0);
  EXPECT_EQ(diff.cells.at(0).kind, Difference::kPending);
  old.info.probe_revision = 2;
  EXPECT_THAT(RenderDiff(DiffRuns(old, now), ShippedRubric(), {}), HasSubstr("2 regressions"));
}

TEST(GatingTest, ADiffOfTwoFailedRunsDoesNotSayPassed) {
  RunResults run = SampleRun();
  Observe(run, "surface.bpf", {Verdict::kReachable});
  const RunDiff diff = DiffRuns(run, run);
  EXPECT_THAT(Unwrapped(RenderDiff(diff, ShippedRubric(), {})),
              AllOf(HasSubstr("The new run itself did not pass"), Not(HasSubstr("PASSED"))));
  EXPECT_EQ(Json::parse(RenderDiff(diff, ShippedRubric(), {Format::kJson}))["new_status"],
            "failed");
}

}  // namespace
}  // namespace sm
