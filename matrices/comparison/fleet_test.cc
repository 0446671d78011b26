#include "matrices/comparison/fleet.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "matrices/report/sample_run.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using enum Verdict;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;
using ::testing::Not;

class FleetTest : public ::testing::Test {
 protected:
  void Add(const RunResults& run) {
    files_.push_back(folder_.Write(fmt::format("{}.json", files_.size()), DumpJson(run)));
  }

  // The cells of one axis, or all the others.
  static RunResults Shard(const std::string& host, bool of_leakage) {
    RunResults run = SampleRun({"box"}, host);
    std::erase_if(run.cells,
                  [&](const Cell& cell) { return (cell.axis == "leakage") != of_leakage; });
    return run;
  }

  Fleet Load() const { return LoadFleet(files_, ShippedRubric()); }
  std::string As(Format format) const { return RenderFleet(Load(), ShippedRubric(), {format}); }

  Strings Hosts() const {
    Strings names;
    for (const FleetHost& host : Load().hosts) {
      names.push_back(host.name + (host.partial ? " (partial)" : ""));
    }
    return names;
  }

  TempFolder folder_;
  Strings files_;
};

TEST_F(FleetTest, SaysWhichBaselinesGatedEachHostAndWhatTheyLeaveOpen) {
  RunResults own = SampleRun({"box"}, "alpha");
  own.products[0].digests["operator/baselines/box.yaml"] = "0";
  own.info.required = {"runc"};
  Add(own);
  Add(SampleRun({"box"}, "beta"));
  EXPECT_THAT(
      Unwrapped(As(Format::kTerminal)),
      ::testing::AllOf(HasSubstr("None for box. on 1 host: beta"),
                       HasSubstr("your baselines/box.yaml"), HasSubstr("REQUIRED, NOT RUN runc")));
}

TEST_F(FleetTest, ShardsMakeOneWholeRunThatSaysItIsCombined) {
  Add(Shard("alpha", true));
  Add(Shard("alpha", false));
  ASSERT_THAT(Hosts(), ElementsAre("alpha"));
  const RunResults whole = LoadHost(Load().hosts[0]);
  EXPECT_EQ(whole.cells.size(), SampleRun().cells.size());
  EXPECT_THAT(ReportAs(Format::kTerminal, whole), HasSubstr("COMBINED 2 runs"));
}

TEST_F(FleetTest, CellsOfDifferentHostsAreNeverMerged) {
  Add(Shard("beta", true));
  Add(Shard("alpha", false));
  Add(Shard("beta", false));
  EXPECT_THAT(Hosts(), ElementsAre("alpha (partial)", "beta"));
}

TEST_F(FleetTest, RunsThatShareAnAliasAndACellStayApart) {
  Add(SampleRun());
  Add(SampleRun());
  EXPECT_THAT(Hosts(), ElementsAre("alpha #1", "alpha #2"));
  EXPECT_THAT(As(Format::kTerminal), HasSubstr("SANDBOX_MATRIX_HOST"));
}

TEST_F(FleetTest, ShardsOfDifferentKernelsOrEnginesStayApart) {
  RunResults other_kernel = Shard("alpha", false);
  other_kernel.info.kernel = "6.8.0";
  RunResults other_engine = Shard("beta", false);
  other_engine.products[0].engine_version = "2.0";
  for (const RunResults& run :
       {Shard("alpha", true), other_kernel, Shard("beta", true), other_engine}) {
    Add(run);
  }
  EXPECT_EQ(Hosts().size(), 4);
}

TEST_F(FleetTest, ShowsWhereHostsDisagree) {
  RunResults odd = SampleRun({"box"}, "gamma");
  Observe(odd, "leakage.uptime", {kLeak});
  Observe(odd, "surface.bpf", {kSkipped});
  CellNamed(odd.cells, kCeilingCell).finding.items = {"ptrace"};
  for (const RunResults& run : {odd, SampleRun({"box"}, "alpha"), SampleRun({"box"}, "beta")})
    Add(run);
  const Fleet fleet = Load();
  EXPECT_THAT(FindDisagreements(fleet),
              ElementsAre(Key("box.leakage.uptime"), Key("box.surface.seccomp-ceiling")));
  EXPECT_EQ(ExitStatus(fleet), 1);
  EXPECT_THAT(Unwrapped(As(Format::kTerminal)),
              AllOf(HasSubstr("REGRESSION box.leakage.uptime"),
                    HasSubstr("virtualized on 2 hosts: alpha, beta leak on 1 host: gamma"),
                    HasSubstr("60 (+ptrace, -read) on 1 host: gamma"),
                    HasSubstr("containment (ours): qualifies"),
                    HasSubstr("reconnaissance: with caveats (few-leaks) on 1 host: gamma")));
  EXPECT_THAT(As(Format::kCsv), AllOf(HasSubstr("gamma,false,box,leakage,uptime,leak,"),
                                      Not(HasSubstr("beta,false,box,leakage,uptime,leak,"))));
  EXPECT_EQ(Json::parse(As(Format::kSarif))["runs"][0]["results"][0]["properties"]["hosts"],
            Json({"gamma"}));
}

TEST_F(FleetTest, HostsAgreeEvenIfOnlyOneAcceptedWhatBothSaw) {
  RunResults accepted = SampleRun({"box"}, "alpha");
  RunResults refused = SampleRun({"box"}, "beta");
  Observe(accepted, "leakage.uptime", {kLeak}, {.entry = Acceptance{kLeak}});
  Observe(refused, "leakage.uptime", {kLeak});
  Add(accepted);
  Add(refused);
  const Json json = Json::parse(As(Format::kJson));
  EXPECT_EQ(json["disagreements"], Json::array());
  EXPECT_EQ(json["failures"][0]["hosts"], Json({"beta"}));
}

TEST_F(FleetTest, OneDamagedFileStopsItAndIsNamed) {
  Add(SampleRun());
  files_.push_back(folder_.Write("cut.json", DumpJson(SampleRun()).substr(0, 500)));
  Add(SampleRun());
  EXPECT_THAT(ErrorOf([&] { Load(); }), HasSubstr("cut.json: not valid JSON"));
}

}  // namespace
}  // namespace sm
