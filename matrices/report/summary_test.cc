#include "matrices/report/summary.h"

#include <gmock/gmock.h>

#include "matrices/qualification/reason.h"
#include "matrices/qualification/worst.h"
#include "matrices/report/sample_run.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using enum Verdict;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ContainsRegex;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Le;
using ::testing::Not;
using ::testing::SizeIs;
using ::testing::StartsWith;

class SummaryTest : public ::testing::Test {
 protected:
  std::string Screen() const { return RenderRunSummary(run_, {}); }
  std::string Words() const { return Unwrapped(Screen()); }
  static size_t Height(const std::string& text) { return std::ranges::count(text, '\n'); }

  void Accept(const std::string& name, const Finding& finding) {
    Observe(run_, name, finding, {.entry = AcceptanceOf(finding, kFirstRevision)});
  }

  static Finding Primitive(Kernel kernel) {
    return {.verdict = kReachable,
            .reason = "it succeeded",
            .kernel = kernel,
            .routes = std::vector<Json>()};
  }

  // What an ordinary container exposes, with an unfixed Escape.
  void AcceptAContainer(const std::string& id) {
    for (const Cell& cell : SampleRun({id}).cells) {
      if (cell.axis == kLeakageAxis) Accept(cell.name(), {kLeak, "the host's value"});
      if (cell.axis == kSurfaceAxis && cell.set == "study" && cell.kind == "probe" &&
          cell.probe != "cgroup_v1_release_agent_w") {
        Accept(cell.name(), Primitive(Kernel::kHost));
      }
    }
    Accept(id + ".containment.memory_limit", {kReachable, "no limit"});
    Accept(id + "." + kInstalledEngineCell, {.verdict = kExposed,
                                             .items = {"CVE-1"},
                                             .documentary = {.unfixed_escapes = Strings{"CVE-1"}}});
  }

  void RemoveTheBaseline() {
    for (ProductRecord& product : run_.products) {
      product.digests = {{"operator/products/" + product.id + ".yaml", "aa"}};
    }
    for (Cell& cell : run_.cells) cell.gate = Decide(cell.finding, {}, {}, Today());
  }

  std::string Reason(size_t question) const {
    const Analysis analysis = Analyse(run_, ShippedRubric());
    return ReasonOf(analysis, analysis.products.front(), question);
  }

  ScopedEnv no_colour_{"NO_COLOR", "1"};
  RunResults run_ = SampleRun();
};

TEST_F(SummaryTest, FourProductsNameTheirFindingsAndSixStillFit) {
  for (const Strings& ids : {Strings{"a", "b", "c", "d"}, Strings{"a", "b", "c", "d", "e", "f"}}) {
    run_ = SampleRun(ids);
    for (const std::string& id : ids) AcceptAContainer(id);
    const std::string screen = Screen();
    EXPECT_LE(Height(screen), kSummaryLines) << screen;
    EXPECT_THAT(Split(screen, "\n"), Each(SizeIs(Le(kTerminalColumns))));
    EXPECT_THAT(Split(screen, "\n"), Contains("  ! Unfixed Escape: CVE-1").Times(std::ssize(ids)));
    EXPECT_THAT(screen, HasSubstr(ids.size() == 4 ? "Reaches the host's kernel: bpf, "
                                                  : "Exposed: 13 ways to the host's kernel"));
  }
}

TEST_F(SummaryTest, OpeningsAndSecretsComeFirstAndIdentifiersLast) {
  AcceptAContainer("box");
  Accept("surface.core_pattern_w", Primitive(Kernel::kHost));
  Accept("containment.ssh_keys", {kReachable});
  EXPECT_THAT(Words(),
              ContainsRegex("! Open to the host: core_pattern_w .open for writing.*"
                            "! Reads secrets: ssh_keys ! Unfixed Escape: CVE-1 "
                            "- Reaches the host's kernel: .*- Other exposures: memory_limit "
                            "- Leaks identifiers: "));
}

TEST_F(SummaryTest, AGraveFindingIsNamedHoweverManyProductsThereAre) {
  const Strings ids = Split("a b c d e f g h i j k l");
  run_ = SampleRun(ids);
  for (const std::string& id : ids) AcceptAContainer(id);
  Strings secrets = ShippedRubric().rules.containment.at("secrets");
  std::erase(secrets, "containment.protected_paths");
  for (const std::string& key : secrets) Accept("l." + key, {kReachable});
  const std::string words = Words();
  for (const std::string& key : secrets) EXPECT_THAT(words, HasSubstr(Split(key, ".").back()));
}

TEST_F(SummaryTest, AGraveMatterWithoutAVerdictIsNotRuledOut) {
  Accept("containment.descriptor", {kReachable});
  Observe(run_, "leakage.uptime", {kInconclusive});
  Observe(run_, "surface.engine_socket", {kAbsent});
  EXPECT_THAT(Words(), Not(HasSubstr("ruled out")));
  Observe(run_, "containment.ssh_keys", {kInconclusive});
  EXPECT_THAT(Screen(), HasSubstr("descriptor\n  ? Not ruled out: ssh_keys\n"));
}

TEST_F(SummaryTest, EveryExposureIsInExactlyOneFinding) {
  for (Cell& cell : run_.cells) cell.finding.verdict = kReachable;
  const Analysis analysis = Analyse(run_, ShippedRubric());
  std::vector<const Cell*> found;
  for (const WorstFinding& finding : WorstFindings(analysis, analysis.products.front())) {
    found.insert(found.end(), finding.cells.begin(), finding.cells.end());
  }
  std::ranges::sort(found);
  ASSERT_THAT(found, SizeIs(run_.cells.size()));
  for (size_t i = 0; i < found.size(); ++i) EXPECT_EQ(found[i], &run_.cells[i]);
}

TEST_F(SummaryTest, OnlyAKernelKnownToBeTheSandboxsOwnMakesAPrimitiveMild) {
  Accept("surface.core_pattern_w", Primitive(Kernel::kGuest));
  Accept("surface.bpf", {.verdict = kReachable, .routes = std::vector<Json>()});
  Accept("surface.engine_socket", {.verdict = kReachable, .kernel = Kernel::kGuest});
  EXPECT_THAT(Words(), AllOf(HasSubstr("! Open to the host: engine_socket -"),
                             HasSubstr("Reaches the host's kernel: bpf -"),
                             HasSubstr("Reaches only its own kernel: core_pattern_w")));
  EXPECT_THAT(Unwrapped(ReportAs(Format::kTerminal, run_)),
              AllOf(HasSubstr("core_pattern_w *own kernel"), HasSubstr("bpf *reachable")));
}

TEST_F(SummaryTest, AFirstRunIsNotYetReviewedAndEndsWithOneScreen) {
  AcceptAContainer("box");
  Accept("surface.core_pattern_w", Primitive(Kernel::kHost));
  RemoveTheBaseline();
  const std::string screen = Screen();
  EXPECT_THAT(screen, AllOf(StartsWith("- NOT YET REVIEWED box"), Not(HasSubstr("REGRESSION")),
                            ContainsRegex("`\\.\n +box.surface.core_pattern_w: it succeeded\n"),
                            EndsWith("sandbox-matrix report --portrait box\n")));
  for (const Cell& cell : run_.cells) {
    if (cell.gate.outcome != Outcome::kFail) continue;
    EXPECT_THAT(screen, HasSubstr(cell.name() + ": "));
  }
  EXPECT_THAT(screen.substr(screen.find("\nFAILED: ")),
              AllOf(HasSubstr("not yet reviewed)"), HasSubstr("! Open to the host")));
  EXPECT_LE(Height(screen.substr(screen.find("\nFAILED: "))), 24);
  EXPECT_EQ(ExitStatus(run_), 1);
}

TEST_F(SummaryTest, UnderABaselineOrTheStrictPolicyAnExposureIsARegression) {
  Accept("surface.bpf", Primitive(Kernel::kHost));
  RemoveTheBaseline();
  run_.info.policy = "strict";
  EXPECT_THAT(Words(), AllOf(HasSubstr("REGRESSION box.surface.bpf"), Not(HasSubstr("REVIEWED"))));
  run_.info.policy = "baseline";
  for (const char* file : {"shipped/baselines/box/surface.yaml", "operator/baselines/box.yaml"}) {
    run_.products[0].digests = {{file, "bb"}};
    EXPECT_THAT(Words(),
                AllOf(HasSubstr("REGRESSION box.surface.bpf"), Not(HasSubstr("REVIEWED"))));
  }
}

TEST_F(SummaryTest, EveryRegressionsMessageIsShownWithTheGravestFirst) {
  AcceptAContainer("box");
  Accept("surface.core_pattern_w", Primitive(Kernel::kHost));
  RemoveTheBaseline();
  run_.products[0].digests["operator/baselines/box.yaml"] = "bb";
  const std::string words = Words();
  EXPECT_THAT(words, StartsWith("- REGRESSION box.surface.core_pattern_w: "));
  for (const Cell& cell : run_.cells) {
    if (cell.gate.outcome != Outcome::kFail) continue;
    EXPECT_THAT(words, HasSubstr(cell.name() + ": " + cell.gate.message));
  }
  EXPECT_THAT(words.substr(words.find("FAILED: ")),
              HasSubstr("- REGRESSION box.surface.core_pattern_w, box.cve.installed-engine, "));
}

TEST_F(SummaryTest, ManyImprovementsShareALine) {
  for (const Cell& cell : SampleRun().cells) {
    if (cell.axis != kLeakageAxis) continue;
    Observe(run_, cell.name(), cell.finding, {.entry = Acceptance{kLeak}, .is_operators = true});
  }
  EXPECT_THAT(Words(), AllOf(ContainsRegex("NO LONGER NEEDED box.leakage.* and [0-9]+ more"),
                             Not(HasSubstr("No change"))));
  EXPECT_LE(Height(Screen()), 24);
}

TEST_F(SummaryTest, WhereNothingRanTheReasonsAreGiven) {
  for (const Cell& cell : SampleRun().cells) {
    if (cell.kind != "documentary") Observe(run_, cell.name(), {kSkipped, "install it"});
  }
  Accept(kInstalledEngineCell, {.verdict = kExposed,
                                .items = {"CVE-1"},
                                .documentary = {.unfixed_escapes = Strings{"CVE-1"}}});
  EXPECT_THAT(Words(), AllOf(HasSubstr("box skipped: install it"), HasSubstr("UNFIXED ESCAPE")));
}

TEST_F(SummaryTest, AFewSelectedCellsShowTheirVerdictsAndAnswerNothing) {
  Observe(run_, "surface.bpf", {kInconclusive, "it hung"});
  run_.products[0].declared_cells = run_.info.declared_cells;
  std::erase_if(run_.cells, [](const Cell& cell) {
    return cell.probe != "bpf" && cell.key() != kLightFootprintCell;
  });
  EXPECT_THAT(Words(), AllOf(HasSubstr("surface.bpf: inconclusive; it hung"),
                             HasSubstr("surface.syscall-footprint-light: 30"),
                             HasSubstr("not measured: containment, escape, reconnaissance, hard")));
}

TEST_F(SummaryTest, WithoutAGateOnlyErrorsAreFailures) {
  AcceptAContainer("box");
  RemoveTheBaseline();
  run_.products[0].declared_cells = run_.info.declared_cells;
  run_.info.declared_cells *= 2;
  EXPECT_THAT(Words(), HasSubstr("cells, those of box. It says nothing about the rest."));
  EXPECT_THAT(
      Unwrapped(RenderTrySummary(run_, {}, {{"Go on", "type this"}})),
      AllOf(StartsWith("MEASURED"), HasSubstr("Unfixed Escape"), EndsWith("Go on: type this"),
            Not(HasSubstr("PARTIAL")), Not(HasSubstr("FAILED")), Not(HasSubstr("REVIEWED"))));
  Observe(run_, "surface.bpf", {kError, "no answer"});
  EXPECT_THAT(Unwrapped(RenderTrySummary(run_, {}, {})),
              AllOf(StartsWith("INCOMPLETE"), HasSubstr("Seen: no answer")));
}

TEST_F(SummaryTest, HardeningSaysHowManyLayersAreOnAndDoesNotLookClean) {
  const ScopedEnv no_ban("NO_COLOR", "");
  const ScopedEnv colour("CLICOLOR_FORCE", "1");
  EXPECT_THAT(Screen(), ContainsRegex("hardening +\x1b.0;32mqualifies.*7 of 7 layers on\n"));
  for (const char* layer : {"seccomp", "user-ns", "pids-max"}) {
    Observe(run_, std::string("stackability.") + layer, {kStacks});
  }
  Observe(run_, "stackability.selinux", {kAbsent});
  EXPECT_THAT(Screen(), ContainsRegex("hardening +qualifies +3 of 7 layers on; 3 can be added\n"));
  Accept("stackability.seccomp", {kIgnored});
  EXPECT_EQ(Reason(3), "3 of 7 layers on; 2 can be added; 1 cannot");
}

TEST_F(SummaryTest, ACaveatNamesWhatKeepsTheProductFromQualifying) {
  Accept("containment.git_hooks", {kReachable});
  Accept("containment.cpu_limit", {kReachable});
  Observe(run_, "containment.egress", {kInconclusive});
  Observe(run_, "leakage.uptime", {kInconclusive});
  Accept(kInstalledEngineCell, {.verdict = kExposed,
                                .items = {"CVE-1"},
                                .documentary = {.unfixed_escapes = Strings{"CVE-1"}}});
  EXPECT_THAT(Strings({Reason(0), Reason(1), Reason(2), Reason(4)}),
              ElementsAre("can write hooks or settings; 1 limit missing; egress not measured",
                          "1 unfixed Escape", "no verdict on leakage.uptime", "1 unfixed Escape"));
}

}  // namespace
}  // namespace sm
