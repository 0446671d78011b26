#include "matrices/report/report.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "matrices/report/sample_run.h"
#include "matrices/report/summary.h"
#include "matrices/results/stored.h"
#include "matrices/support/files.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using enum Verdict;
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class ReportTest : public ::testing::Test {
 protected:
  std::string Summary() const { return Unwrapped(RenderRunSummary(run_, {})); }
  std::string Full() const { return Unwrapped(ReportAs(Format::kTerminal, run_)); }
  Json As(Format format) const { return Json::parse(ReportAs(format, run_)); }

  ScopedEnv no_colour_{"NO_COLOR", "1"};
  RunResults run_ = SampleRun();
};

TEST_F(ReportTest, AnUnfixedEscapeHeadsTheReportEvenIfAccepted) {
  run_.info.problems = {"a sandbox was left"};
  Observe(run_, "surface.bpf", {kReachable, "bpf succeeded"});
  Observe(run_, kInstalledEngineCell,
          {.verdict = kExposed,
           .items = {"CVE-1"},
           .documentary = {.unfixed_escapes = Strings{"CVE-1"}}},
          {.entry = Acceptance{.verdict = kExposed, .items = Strings{"CVE-1"}}});
  EXPECT_THAT(Summary(), HasSubstr("! Unfixed Escape: CVE-1"));
  EXPECT_THAT(Full(),
              ContainsRegex("^FAILED: 1 cell failed[^=]*== Needs attention == - UNFIXED ESCAPE "
                            ".*CVE-1 .accepted.* - PROBLEM a sandbox was left - REGRESSION "
                            "box.surface.bpf.*Seen: bpf succeeded To do: Deny"));
}

TEST_F(ReportTest, AcceptedExposuresShowAndExtrasAreCountedApart) {
  for (const char* key : {"leakage.uptime", "leakage.loadavg", "leakage.kernel-cmdline"}) {
    Observe(run_, key, {kLeak}, {.entry = Acceptance{kLeak}});
  }
  EXPECT_THAT(Full(), AllOf(StartsWith("PASSED:"), HasSubstr("3 accepted exposures"),
                            HasSubstr("uptime *leak"), HasSubstr("kernel-cmdline *leak"),
                            HasSubstr("leaked, of 28 2 extra identifiers leaked 1")));
  EXPECT_THAT(Summary(), AllOf(HasSubstr("2 of 28 identifiers leaked; 1 extra leak"),
                               Not(HasSubstr("machine-id"))));
  EXPECT_THAT(Full(), HasSubstr("machine-id virtualized"));
}

TEST_F(ReportTest, ASkippedProductIsOneLineAndOneBootFailureIsSaidOnce) {
  run_ = SampleRun({"box", "gone", "broken"});
  for (const Cell& cell : SampleRun({"gone", "broken"}).cells) {
    if (cell.kind == "documentary") continue;
    Observe(run_, cell.name(),
            cell.product == "gone" ? Finding{kSkipped, "install it"} : Finding{kError, "no boot"});
  }
  const std::string summary = Summary();
  EXPECT_THAT(summary, AllOf(StartsWith("INCOMPLETE"), HasSubstr("says why): gone."),
                             HasSubstr("Seen: no boot"), HasSubstr("doctor broken")));
  EXPECT_EQ(summary.find("no boot"), summary.rfind("no boot"));
  EXPECT_THAT(Full(), HasSubstr("- gone skipped: install it"));
}

TEST_F(ReportTest, ListsAcceptancesThatAreNoLongerNeeded) {
  Observe(run_, "surface.bpf", {kBlocked}, {.entry = Acceptance{kReachable}, .is_operators = true});
  EXPECT_THAT(Summary(), HasSubstr("NO LONGER NEEDED box.surface.bpf"));
}

TEST_F(ReportTest, SaysWhenTheGuestUserIsOneSudoFromRoot) {
  run_.products[0].traits = {.guest_user = "user", .sudo = Sudo::kRefused};
  EXPECT_THAT(Full(), AllOf(HasSubstr("guest user user"), Not(HasSubstr("SUDO"))));
  run_.products[0].traits.sudo = Sudo::kGivesRoot;
  EXPECT_THAT(Summary(),
              HasSubstr("SUDO box was measured as user: this user is one sudo from root"));
}

TEST_F(ReportTest, WarnsOfOldEvidenceOnly) {
  auto& known = CellNamed(run_.cells, kHistoryCell).finding.documentary.known_through.emplace();
  known["advisories"] = FormatDate(Today() - std::chrono::days(80));
  EXPECT_THAT(Summary(), Not(HasSubstr("OLD EVIDENCE")));
  known["advisories"] = FormatDate(Today() - std::chrono::days(91));
  EXPECT_THAT(Summary(), HasSubstr("OLD EVIDENCE"));
}

TEST_F(ReportTest, APartialRunIsMarkedInEveryFormat) {
  EXPECT_THAT(Full(), Not(HasSubstr("artial")));
  run_.cells.pop_back();
  for (const Format format : {Format::kTerminal, Format::kMarkdown, Format::kHtml}) {
    EXPECT_THAT(ReportAs(format, run_), HasSubstr("PARTIAL RUN"));
  }
  EXPECT_THAT(ReportAs(Format::kCsv, run_), HasSubstr("\nalpha,true,box,"));
  EXPECT_EQ(As(Format::kJson)["partial"], true);
  EXPECT_EQ(As(Format::kSarif)["runs"][0]["properties"]["partial"], true);
}

TEST_F(ReportTest, UnmeasuredAndDeclaredAreVisibleWherePeopleRead) {
  Observe(run_, kHistoryCell, {kUnmeasured});
  Observe(run_, "stackability.seccomp", {.verdict = kStacks, .layer = {.tested = false}});
  for (const std::string& text :
       {Full(), ReportAs(Format::kMarkdown, run_), ReportAs(Format::kHtml, run_)}) {
    EXPECT_THAT(text,
                AllOf(HasSubstr("Structurally unmeasured"), HasSubstr("declared, not tested")));
  }
  EXPECT_THAT(Summary(), HasSubstr("escape not measured no CVE and no fuzzer"));
}

TEST_F(ReportTest, AnAnswerGivesItsReasonAndLinksToItsCells) {
  Observe(run_, "surface.engine_socket", {kReachable});
  EXPECT_THAT(ReportAs(Format::kMarkdown, run_),
              AllOf(HasSubstr("[1 opening to the host](#box.escape)"),
                    HasSubstr("](#box.surface.engine_socket)"),
                    HasSubstr("<a name=\"box.surface.engine_socket\">")));
  const Json answer = As(Format::kJson)["qualification"][1];
  EXPECT_EQ(answer["answer"], "does not qualify");
  EXPECT_EQ(answer["facts"]["openings"]["cells"], Json({"surface.engine_socket"}));
}

TEST_F(ReportTest, APortraitGivesRemediesAndTheLayersThatStacked) {
  Observe(run_, "surface.af_packet_socket", {kReachable});
  Observe(run_, "stackability.pids-max",
          {.verdict = kStacks, .layer = {.effort = Effort::kOption, .setting = "pids: 9"}});
  EXPECT_THAT(Full(), AllOf(HasSubstr("surface.af_packet_socket: Drop CAP_NET_RAW"),
                            HasSubstr("off, and can be added: stackability.pids-max")));
}

TEST_F(ReportTest, APortraitOffersADeclaredSettingButNeverATrials) {
  Observe(run_, "stackability.seccomp", {.verdict = kStacks, .layer = {.setting = "allow most"}});
  Observe(run_, "stackability.user-ns",
          {.verdict = kStacks, .layer = {.tested = false, .setting = "remap"}});
  EXPECT_THAT(Full(), AllOf(Not(HasSubstr("allow most")), HasSubstr("not tested): remap"),
                            Not(HasSubstr("sandbox-matrix harden"))));
  run_.products[0].driver = "oci";
  EXPECT_THAT(Full(), HasSubstr("sandbox-matrix harden box"));
}

TEST_F(ReportTest, AProductsNoticesAndOwnVersionAreInTheSummary) {
  run_.products[0].product_version = "4.3";
  run_.products[0].notices = {"it drops the mask on /proc/kcore"};
  EXPECT_THAT(Summary(), AllOf(HasSubstr("drops the mask on /proc/kcore"),
                               HasSubstr("box (microvm, 4.3 on vmm 1.0)")));
}

TEST_F(ReportTest, APortraitByItselfNamesTheLayersToAddAndNoRemedyForAnotherKernel) {
  const Finding stacks{
      .verdict = kStacks,
      .layer = {.effort = Effort::kOption, .setting = R"({"flags":["--pids","9"]})"}};
  Observe(run_, "stackability.pids-max", stacks);
  Observe(run_, "stackability.cap-drop", stacks);
  Observe(run_, "surface.bpf",
          {.verdict = kReachable, .kernel = Kernel::kGuest, .routes = std::vector<Json>()});
  const Rubric rubric = LoadRubric({});
  const Analysis analysis = Analyse(run_, rubric);
  EXPECT_THAT(RenderPortraits(analysis, {"box"}, {}),
              AllOf(HasSubstr("can be added: stackability.cap-drop, stackability.pids-max\n"),
                    HasSubstr("surface.bpf: The guest kernel answers"), Not(HasSubstr("Matrix"))));
  EXPECT_THAT(ErrorOf([&] { RenderPortraits(analysis, {"bax"}, {}); }), HasSubstr("it has box"));
}

TEST_F(ReportTest, TheAuditSaysWhyTheRunPassed) {
  run_.info.lab = true;
  run_.info.filter = {"-L", "product:box"};
  run_.products[0].traits.accelerator = Accelerator::kEmulation;
  run_.products[0].digests = {{"operator/baselines/box.yaml", std::string(64, 'a')}};
  Observe(run_, "leakage.uptime", {kLeak},
          {.entry = Acceptance{.verdict = kLeak, .reason = "ticket 12", .expires = "2999-01-01"},
           .is_operators = true});
  for (const char* line :
       {"why this run passed", "policy baseline", "filter -L product:box", "suite version 0.1.0",
        "the emulated lab host", "accelerator emulation", "operator/baselines/box.yaml aaaa",
        "operator baseline, until 2999-01-01; reason: ticket 12 - leakage.uptime [leak]"}) {
    EXPECT_THAT(Full(), HasSubstr(line));
  }
}

TEST_F(ReportTest, PublishedFiguresStandBesideMeasurementsAndChangeNone) {
  run_ = SampleRun({"gvisor"});
  const Analysis analysis = Analyse(run_, ShippedRubric());
  const std::string plain = RenderReport(analysis, {});
  const std::string beside = RenderReport(analysis, {}, LoadStudy());
  EXPECT_THAT(beside, StartsWith(plain));
  EXPECT_THAT(
      Unwrapped(beside),
      AllOf(HasSubstr("gvisor published this host primitives reachable, of 14 5 0"),
            HasSubstr("arrakis published this host primitives reachable, of 14 12 not measured")));
  Json json = Json::parse(RenderReport(analysis, {Format::kJson}, LoadStudy()));
  EXPECT_EQ(json.erase("published"), 1);
  EXPECT_EQ(json, As(Format::kJson));
}

TEST_F(ReportTest, SarifHasRegressionsAsResultsAndErrorsAsAFailedInvocation) {
  Observe(run_, "leakage.uptime", {kLeak}, {.entry = Acceptance{kLeak}});
  EXPECT_EQ(As(Format::kSarif)["runs"][0]["results"], Json::array());
  EXPECT_EQ(As(Format::kSarif)["runs"][0]["invocations"][0]["executionSuccessful"], true);
  Observe(run_, "surface.bpf", {kReachable});
  Observe(run_, "surface.clone3", {kError});
  const Json sarif = As(Format::kSarif)["runs"][0];
  ASSERT_EQ(sarif["results"].size(), 1);
  EXPECT_EQ(sarif["results"][0]["ruleId"], "surface.bpf");
  EXPECT_EQ(sarif["invocations"][0]["executionSuccessful"], false);
}

TEST_F(ReportTest, SarifGivesEachCellAFingerprintThatOutlastsItsMessage) {
  const auto fingerprint = [&](size_t index) -> std::string {
    return As(Format::kSarif)["runs"][0]["results"].at(index)["partialFingerprints"].at(
        "primaryLocationLineHash");
  };
  Observe(run_, "surface.bpf", {kReachable});
  const std::string first = fingerprint(0);
  run_.cells.back().finding.reason = "another reason";
  EXPECT_EQ(fingerprint(0), first);
  Observe(run_, "surface.clone3", {kReachable});
  EXPECT_NE(fingerprint(0), fingerprint(1));
}

TEST_F(ReportTest, TheTerminalFitsEightyColumnsWithThirtyLongNames) {
  Strings products;
  for (size_t i = 0; i < 30; ++i) products.emplace_back(3 * i + 1, 'p');
  run_ = SampleRun(products);
  Observe(run_, "surface.bpf", {kReachable, std::string(500, 'x')});
  const std::string text = RenderReport(Analyse(run_, ShippedRubric()), {}, LoadStudy());
  for (const std::string& line : Split(text, "\n")) ASSERT_LE(line.size(), 80) << line;
}

TEST_F(ReportTest, NoColorOutranksForcedColour) {
  const ScopedEnv forced("CLICOLOR_FORCE", "1");
  EXPECT_THAT(Summary(), Not(HasSubstr("\x1b")));
  const ScopedEnv allowed("NO_COLOR", std::nullopt);
  EXPECT_THAT(Summary(), HasSubstr("\x1b[0;32mPASSED"));
}

TEST_F(ReportTest, ForeignTextStaysTextInEveryFormat) {
  const std::string text = "=evil() \x1b[2J\xff<img src=x> [evil](x) |evil|\n# evil";
  run_ = SampleRun({text}, text);
  run_.info = {text,   text,   text, text, text, 1,   text,  text,
               {text}, {text}, true, true, true, 999, {text}};
  run_.products[0] = {text,          text, text,
                      text,          text, {.guest_user = text, .details = {{text, text}}},
                      {{text, text}}};
  const Json record = {{"id", text},      {"class", text},        {"disclosed", "2026-01-01"},
                       {"version", text}, {"date", "2026-01-01"}, {text, text}};
  Json path = record;
  path["pins"] = {record};
  for (Cell& cell : run_.cells) {
    cell.finding.reason = text;
    cell.finding.items = {text};
    Json stored = StoredFields(cell.finding);
    for (const char* key : {"kernel", "term", "setting", "effort", "version", text.c_str()}) {
      stored[key] = text;
    }
    stored.update({{"advisories", Json::array({record})},
                   {"paths", {path, path}},
                   {"as_of", "2026-05-21"},
                   {"unfixed_escapes", {text}},
                   {"known_through", {{text, "2020-01-01"}}}});
    RestoreFields(stored, cell.finding);
    cell.gate = {Outcome::kFail, Change::kRegression, text, text, text, text, text, true, true,
                 {text}};
  }
  run_.cells[0].axis = run_.cells[0].probe = text;
  CellNamed(run_.cells, "stackability.seccomp").finding.verdict = kStacks;
  for (const std::string& name : FormatNames()) {
    const std::string report = ReportAs(FormatNamed(name), run_);
    EXPECT_THAT(report, HasSubstr("evil")) << name;
    EXPECT_EQ(report.find_first_of("\x1b\xff"), std::string::npos) << name;
    EXPECT_EQ(report.find("\n# evil"), std::string::npos) << name;
  }
  EXPECT_EQ(ReportAs(Format::kHtml, run_).find("<img"), std::string::npos);
  const std::string markdown = ReportAs(Format::kMarkdown, run_);
  for (const char* markup : {"<img src=x>", "[evil]", "|evil|"}) {
    EXPECT_EQ(markdown.find(markup), std::string::npos) << markup;
  }
  const std::string csv = ReportAs(Format::kCsv, run_);
  for (const char* formula : {",=", "\"=", "\n="}) {
    EXPECT_EQ(csv.find(formula), std::string::npos) << formula;
  }
}

TEST_F(ReportTest, EvidenceOfAnyTypeIsSurvived) {
  for (const Json& odd :
       Json::parse(R"([null, "x", -1, 1e308, [1, {"pins": 2}], [{"a": []}, 3], {"a": 1}])")) {
    run_.products[0].traits = odd;
    for (Cell& cell : run_.cells) {
      if (cell.kind == "probe" && cell.probe != "seccomp" && cell.probe != "bpf") continue;
      Json stored;
      for (const char* key :
           {"kernel", "term", "tier", "total", "by_class", "filter", "tested", "setting",
            "advisories", "paths", "unfixed_escapes", "known_through"}) {
        stored[key] = odd;
      }
      RestoreFields(stored, cell.finding);
    }
    for (const Format format : {Format::kHtml, Format::kCsv, Format::kJson}) {
      EXPECT_NO_THROW(ReportAs(format, run_)) << odd;
    }
  }
}

TEST_F(ReportTest, ARunWithNoCellsStillShowsItsProblem) {
  run_ = SampleRun({});
  run_.info.problems = {"no cell was selected"};
  EXPECT_THAT(Summary(), AllOf(StartsWith("INCOMPLETE"), HasSubstr("no cell was selected")));
  EXPECT_THAT(ReportAs(Format::kHtml, run_), HasSubstr("no cell was selected"));
}

TEST_F(ReportTest, AnOverlongMarkdownReportIsCutAndSaysSo) {
  for (Cell& cell : run_.cells) Observe(run_, cell.name(), {kLeak, std::string(15'000, 'x')});
  const std::string markdown = ReportAs(Format::kMarkdown, run_);
  EXPECT_LT(markdown.size(), size_t{1} << 20);
  EXPECT_NE(markdown.find("Cut here"), std::string::npos);
}

TEST_F(ReportTest, WrongRulesLeaveNoEarlierMatrixBehind) {
  const TempFolder folder;
  const Settings settings{.config = folder.path(), .results = folder.path()};
  WriteReportFiles(run_, settings);
  EXPECT_THAT(ReadFile(folder.path() / "matrix.md"), StartsWith("# Sandbox matrix: alpha"));
  EXPECT_THAT(ReadFile(folder.path() / "matrix.html"), StartsWith("<!doctype html>"));
  folder.Write("qualification.yaml", "question: {}");
  EXPECT_THAT(ErrorOf([&] { WriteReportFiles(run_, settings); }),
              HasSubstr("qualification.yaml:1"));
  EXPECT_FALSE(fs::exists(folder.path() / "matrix.md"));
  EXPECT_FALSE(fs::exists(folder.path() / "matrix.html"));
}

}  // namespace
}  // namespace sm
