#include "matrices/comparison/fleet.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "matrices/report/sample_run.h"
#include "matrices/support/files.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using enum Verdict;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Field;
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

TEST_F(FleetTest, NamesTheHostsWhoseKernelHasAnExploitedFlawWithinReach) {
  Add(SampleRun({"box"}, "patched"));
  RunResults behind = SampleRun({"box"}, "behind");
  const Finding finding{.verdict = kExposed,
                        .items = {"CVE-1"},
                        .host_kernel = {.within_reach = 1, .exploited = Strings{"CVE-1"}}};
  Observe(behind, kHostKernelCell, finding, {.entry = AcceptanceOf(finding, 7)});
  Add(behind);
  EXPECT_THAT(Unwrapped(As(Format::kTerminal)),
              testing::ContainsRegex("EXPLOITED box reaches [^-]*CVE-1[^-]*behind"));
}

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
  RunResults second = Shard("alpha", false);
  second.products[0].notices = {"seen at a boot"};
  Add(second);
  ASSERT_THAT(Hosts(), ElementsAre("alpha"));
  const RunResults whole = LoadHost(Load().hosts[0]);
  EXPECT_THAT(whole.products[0].notices, ElementsAre("seen at a boot"));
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

TEST_F(FleetTest, ShardsOfDifferentProductVersionsStayApart) {
  for (const bool of_leakage : {true, false}) {
    RunResults shard = Shard("alpha", of_leakage);
    shard.products[0].product_version = of_leakage ? "4.3" : "4.4";
    Add(shard);
  }
  EXPECT_EQ(Hosts().size(), 2);
}

TEST_F(FleetTest, LayersThatCanOnlyBeAddedDoNotReadAsHardened) {
  RunResults bare = SampleRun({"box"}, "beta");
  for (Cell& cell : bare.cells) {
    if (cell.finding.verdict == kDefault) cell.finding.verdict = kStacks;
  }
  Add(bare);
  EXPECT_THAT(Unwrapped(As(Format::kTerminal)),
              AllOf(HasSubstr("hardening: qualifies (0 of 7 layers on; 7 can be added)"),
                    Not(HasSubstr("all-layers-hold"))));
  EXPECT_THAT(Load().hosts[0].answers,
              ::testing::Contains(AllOf(Field(&FleetAnswer::rule, "all-layers-hold"),
                                        Field(&FleetAnswer::tone, Not(Tone::kGood)))));
}

TEST_F(FleetTest, ProductsThatRanOnNoHostShareOneLine) {
  RunResults run = SampleRun({"box", "crate", "tin"});
  for (Cell& cell : run.cells) {
    if (cell.product != "box") cell.finding = {kSkipped};
  }
  Add(run);
  EXPECT_THAT(As(Format::kTerminal),
              AllOf(HasSubstr("Ran on no host: crate, tin"), Not(HasSubstr("not measured"))));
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
  EXPECT_THAT(
      Unwrapped(As(Format::kTerminal)),
      AllOf(
          HasSubstr("REGRESSION box.leakage.uptime"),
          HasSubstr("virtualized on 2 hosts: alpha, beta leak on 1 host: gamma"),
          HasSubstr("60 (+ptrace, -read) on 1 host: gamma"),
          HasSubstr("containment (ours): qualifies"),
          HasSubstr("reconnaissance: with caveats (1 of 28 identifiers leaked) on 1 host: gamma")));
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

class MissingHostTest : public FleetTest {
 protected:
  void AddFolder(const std::string& name, const std::string& file, const std::string& content) {
    files_.push_back(folder_.Write(name + "/" + file, content).parent_path());
  }

  Strings Missing() const {
    Strings lines;
    for (const MissingHost& host : Load().missing) lines.push_back(host.name + ": " + host.cause);
    return lines;
  }
};

TEST_F(MissingHostTest, IsNamedWithItsCauseInEveryFormat) {
  Add(SampleRun({"box"}, "alpha"));
  AddFolder("gamma", "failed.txt", "no route\r\nto it\r\n");
  EXPECT_EQ(ExitStatus(Load()), 2);
  for (const Format format : {Format::kTerminal, Format::kMarkdown, Format::kHtml}) {
    EXPECT_THAT(Unwrapped(As(format)),
                AllOf(HasSubstr("INCOMPLETE"), HasSubstr("of 2 hosts, 1 without results, 0 failed"),
                      HasSubstr("gamma: no route to it"), Not(HasSubstr("on every host"))));
  }
  EXPECT_THAT(As(Format::kCsv), HasSubstr("gamma,true,,,,error,no results: no route to it,fail,"));
  const Json json = Json::parse(As(Format::kJson));
  EXPECT_EQ(json["status"], "incomplete");
  EXPECT_EQ(json["hosts"].size(), 1);
  EXPECT_EQ(json["missing_hosts"][0],
            Json({{"name", "gamma"}, {"folder", files_[1]}, {"cause", "no route to it"}}));
  const Json invocation = Json::parse(As(Format::kSarif))["runs"][0]["invocations"][0];
  EXPECT_EQ(invocation["executionSuccessful"], false);
  EXPECT_EQ(invocation["toolExecutionNotifications"][0]["message"]["text"],
            "gamma has no results: no route to it");
}

TEST_F(MissingHostTest, IsAnyFolderWithoutUsableResults) {
  AddFolder("cut", "results.json", DumpJson(SampleRun()).substr(0, 500));
  AddFolder("empty", "notes.txt", "");
  AddFolder("mute", "failed.txt", "");
  AddFolder("unfinished", "results.previous.json", DumpJson(SampleRun()));
  files_.push_back(folder_.path() / "absent/");
  EXPECT_THAT(Missing(), ElementsAre(HasSubstr("absent: there is no folder"),
                                     HasSubstr("cut/results.json: not valid JSON"),
                                     HasSubstr("empty/results.json: No such file"),
                                     HasSubstr("failed before it had results"),
                                     HasSubstr("has left no results")));
  EXPECT_THAT(Unwrapped(As(Format::kTerminal)), HasSubstr("of 5 hosts, 5 without results"));
}

TEST_F(MissingHostTest, DoesNotHideAnotherHostsRegression) {
  RunResults worse = SampleRun({"box"}, "alpha");
  Observe(worse, "leakage.uptime", {kLeak});
  AddFolder("alpha", "results.json", DumpJson(worse));
  EXPECT_EQ(ExitStatus(Load()), 1);
  AddFolder("gamma", "failed.txt", "down");
  EXPECT_EQ(ExitStatus(Load()), 2);
  EXPECT_THAT(Unwrapped(As(Format::kTerminal)), AllOf(HasSubstr("1 without results, 1 failed"),
                                                      HasSubstr("REGRESSION box.leakage.uptime")));
}

TEST_F(MissingHostTest, ANoteOutdatesTheResultsBesideItUnlessTheyAreNewer) {
  AddFolder("alpha", "results.json", DumpJson(SampleRun()));
  const fs::path note = folder_.Write("alpha/failed.txt", "down");
  EXPECT_THAT(Missing(), ElementsAre("alpha: down"));
  fs::last_write_time(note, fs::last_write_time(note) - std::chrono::hours(1));
  EXPECT_THAT(Missing(), ElementsAre());
}

TEST_F(MissingHostTest, HasItsFoldersNameUnlessThatIsAmbiguous) {
  AddFolder("%2E.%2Fup 100%", "failed.txt", "down");
  AddFolder("a/results", "failed.txt", "down");
  AddFolder("b/results", "results.json", DumpJson(SampleRun()));
  EXPECT_THAT(Missing(), ElementsAre("../up 100%: down", files_[1] + ": down"));
}

TEST_F(MissingHostTest, ItsNameAndCauseStayText) {
  AddFolder("=<i>%1B", "failed.txt", "<script>\x1b[2J\xff [a](b)" + std::string(100'000, 'x'));
  for (const Format format : {Format::kMarkdown, Format::kHtml}) {
    EXPECT_THAT(As(format), AllOf(Not(HasSubstr("=<i>")), Not(HasSubstr(": <script>"))));
  }
  EXPECT_THAT(As(Format::kTerminal), Not(HasSubstr("\x1b")));
  EXPECT_THAT(As(Format::kCsv), HasSubstr("\n'=<i>\\x1b,true,"));
  EXPECT_LT(Json::parse(As(Format::kJson)).dump().size(), 3000);
}

}  // namespace
}  // namespace sm
