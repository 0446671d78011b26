#include "matrices/report/page.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "matrices/report/sample_run.h"

namespace sm {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// From the first `from` up to the next `to`.
std::string CutFromPage(const std::string& html, const std::string& from, const std::string& to) {
  const size_t start = html.find(from);
  if (start == std::string::npos) Fail("the page has no {}", from);
  return html.substr(start, html.find(to, start) - start);
}

Finding PrimitiveOn(std::optional<Kernel> kernel) {
  return {.verdict = Verdict::kReachable, .kernel = kernel, .routes = std::vector<Json>()};
}

// "box" and "vm" ran, and "away" has only its documentary cells.
class PageTest : public ::testing::Test {
 protected:
  PageTest() {
    for (Cell& cell : run_.cells) {
      if (cell.product != "away" || cell.kind == "documentary") continue;
      cell.finding = {Verdict::kSkipped, "away is not installed"};
      cell.gate = {Outcome::kSkip};
    }
  }

  void Accept(const std::string& name, Finding finding) {
    Observe(run_, name, std::move(finding)).gate = {Outcome::kPass};
  }

  std::string Page() const { return RenderPageBody(Analyse(run_, ShippedRubric()), std::nullopt); }

  std::string Section(const std::string& id) const {
    return CutFromPage(Page(), "<section id=\"" + id + "\"", "</section>");
  }

  // The cell of the map, with its attributes.
  std::string MapCell(const std::string& name) const {
    const std::string map = CutFromPage(Page(), "<table id=\"map\"", "</table>");
    return CutFromPage(map.substr(map.rfind("<td", map.find("\"#" + name + "\""))), "<td", "</td>");
  }

  Strings Folded() const {
    Strings ids;
    const Folding folding = FoldProducts(Analyse(run_, ShippedRubric()));
    ids.reserve(folding.folded.products.size());
    for (const ProductView& view : folding.folded.products) ids.push_back(view.id());
    return ids;
  }

  RunResults run_ = SampleRun({"box", "vm", "away"});
};

TEST_F(PageTest, AGraveMatterWithoutAVerdictIsNotRuledOut) {
  EXPECT_THAT(Section("findings"), Not(HasSubstr("Not ruled out")));
  Observe(run_, "box.containment.ssh_keys", {Verdict::kInconclusive});
  EXPECT_THAT(CutFromPage(Section("findings"), "Not ruled out", "</p>"),
              HasSubstr("#box.containment.ssh_keys"));
}

TEST_F(PageTest, OpensOnTheGateTheAnswersAndTheWorstFindings) {
  const std::string page = Page();
  size_t last = 0;
  for (const char* id : {"gate", "answers", "findings", "compare", "matrix", "portraits"}) {
    const size_t place = page.find(std::string("<section id=\"") + id);
    ASSERT_NE(place, std::string::npos) << id;
    EXPECT_GT(place, last) << id;
    last = place;
  }
}

TEST_F(PageTest, AProductThatDidNotRunIsOnlyInTheFolds) {
  for (const char* id : {"answers", "findings", "portraits", "gaps"}) {
    const std::string section = Section(id);
    const size_t fold = section.find("1 product that did not run</summary>");
    ASSERT_NE(fold, std::string::npos) << id;
    EXPECT_THAT(section.substr(0, fold), Not(HasSubstr("away"))) << id;
    EXPECT_THAT(section.substr(fold), HasSubstr("away")) << id;
  }
  EXPECT_THAT(MapCell("away.cve.history"), HasSubstr(" hidden"));
  EXPECT_THAT(MapCell("box.cve.history"), Not(HasSubstr(" hidden")));
  EXPECT_THAT(Page(), HasSubstr("<article id=\"away.cve.history\">"));
}

TEST_F(PageTest, ARequiredProductIsNeverFolded) {
  EXPECT_THAT(Folded(), ElementsAre("away"));
  run_.info.required = {"away"};
  EXPECT_THAT(Folded(), IsEmpty());
  EXPECT_THAT(Section("answers"), HasSubstr("microvm, did not run"));
}

TEST_F(PageTest, AProductWithAFailedOrPendingCellIsNeverFolded) {
  Cell& cell = CellNamed(run_.cells, "away.cve.history");
  for (const Decision& gate : {Decision{Outcome::kFail, Change::kLostCoverage},
                               Decision{Outcome::kFail, Change::kRegression},
                               Decision{Outcome::kSkip, Change::kPending}}) {
    cell.gate = gate;
    EXPECT_THAT(Folded(), IsEmpty()) << NameOf(gate.change);
  }
  Observe(run_, cell.name(), {Verdict::kError, "the evidence is unreadable"});
  EXPECT_THAT(Folded(), IsEmpty());
  EXPECT_THAT(Section("gate"), HasSubstr("the evidence is unreadable"));
}

TEST_F(PageTest, NothingIsFoldedIfNothingRan) {
  std::erase_if(run_.cells, [](const Cell& cell) { return cell.kind != "documentary"; });
  EXPECT_THAT(Folded(), IsEmpty());
}

TEST_F(PageTest, AnOwnKernelDiffersFromTheHostsInWordsAndInTheCounts) {
  Accept("box.surface.bpf", PrimitiveOn(Kernel::kHost));
  Accept("vm.surface.bpf", PrimitiveOn(Kernel::kGuest));
  Accept("vm.surface.clone3", PrimitiveOn(Kernel::kGuest));
  EXPECT_THAT(MapCell("box.surface.bpf"),
              AllOf(HasSubstr("\"exposed\""), HasSubstr("▲"), HasSubstr("reaches host kernel")));
  EXPECT_THAT(MapCell("vm.surface.bpf"),
              AllOf(HasSubstr("\"exposed own\""), HasSubstr("◇"), HasSubstr("own kernel only")));
  EXPECT_THAT(CutFromPage(Page(), "class=\"legend\"", "</p>"), HasSubstr("◇ accepted exposure"));
  EXPECT_THAT(Section("matrix"), AllOf(HasSubstr("s kernel</span></th><td>1</td><td>0</td>"),
                                       HasSubstr("own kernel</span></th><td>0</td><td>2</td>")));
}

TEST_F(PageTest, AnUnknownKernelCountsAsTheHostsAndAMissingCellAsEither) {
  Accept("box.surface.bpf", PrimitiveOn(std::nullopt));
  Observe(run_, "vm.surface.bpf", {Verdict::kInconclusive});
  EXPECT_THAT(MapCell("box.surface.bpf"), Not(HasSubstr("own")));
  EXPECT_THAT(Section("matrix"),
              AllOf(HasSubstr("s kernel</span></th><td>1</td><td>0 to 1</td>"),
                    HasSubstr("own kernel</span></th><td>0</td><td>0 to 1</td>")));
}

TEST_F(PageTest, AFailureOnAnOwnKernelStillLooksFailed) {
  Observe(run_, "vm.surface.bpf", PrimitiveOn(Kernel::kGuest));
  EXPECT_THAT(MapCell("vm.surface.bpf"), AllOf(HasSubstr("\"bad own changed\""), HasSubstr("✖◇")));
  EXPECT_THAT(Section("findings"), HasSubstr("1 failing"));
}

TEST_F(PageTest, AnAnswerGivesItsReasonAndNoRuleId) {
  Accept("box.surface.engine_socket", {Verdict::kReachable});
  EXPECT_THAT(Section("answers"), HasSubstr("href=\"#box.escape\">1 opening to the host</a>"));
  EXPECT_THAT(Section("answers"), Not(HasSubstr("all-layers-hold")));
}

TEST_F(PageTest, LayersThatAreOnlyAddableDoNotQualifyInWords) {
  const auto hardening = [&] {
    const std::string row = CutFromPage(Section("answers"), "#portrait-box", "</tr>");
    return CutFromPage(row, "Hardening", "</td>");
  };
  EXPECT_THAT(hardening(), AllOf(HasSubstr("qualifies"), HasSubstr("7 of 7")));
  Accept("box.stackability.seccomp", {Verdict::kStacks});
  EXPECT_THAT(hardening(), AllOf(Not(HasSubstr("qualifies")), Not(HasSubstr("good")),
                                 HasSubstr("layers can be added"), HasSubstr("6 of 7")));
  EXPECT_THAT(MapCell("box.stackability.seccomp"), AllOf(HasSubstr(">+ "), Not(HasSubstr("good"))));
  EXPECT_THAT(MapCell("vm.stackability.seccomp"), HasSubstr(">✓ "));
}

TEST_F(PageTest, GraveAndRegressedFindingsAreNeverFolded) {
  for (const Cell& cell : run_.cells) {
    if (cell.product == "box" && cell.axis == "leakage") Accept(cell.name(), {Verdict::kLeak});
  }
  Accept("box.surface.core_pattern_w", PrimitiveOn(Kernel::kHost));
  Observe(run_, "box.leakage.disk-size", {Verdict::kLeak});
  const std::string in_view = CutFromPage(Section("findings"), "<ul>", "<details>");
  EXPECT_THAT(in_view, AllOf(HasSubstr("#box.surface.core_pattern_w"),
                             HasSubstr("#box.leakage.disk-size"), Not(HasSubstr("disk-serial"))));
  EXPECT_LT(in_view.find("core_pattern_w"), in_view.find("leakage"));
  EXPECT_THAT(Section("findings"), HasSubstr("#box.leakage.disk-serial"));
}

TEST_F(PageTest, EachUnfixedEscapeLinksToItsCell) {
  Accept("box.cve.installed-engine",
         {.verdict = Verdict::kExposed,
          .documentary = {.unfixed_escapes = Strings{"CVE-1", "CVE-2"}}});
  EXPECT_THAT(Section("findings"), AllOf(HasSubstr("#box.cve.installed-engine\">CVE-1<"),
                                         HasSubstr("#box.cve.installed-engine\">CVE-2<")));
}

TEST_F(PageTest, AFirstRunIsNotYetReviewedAndNoRegression) {
  run_.products[0].digests = {{"operator/products/box.yaml", "0"}};
  Observe(run_, "box.surface.bpf", PrimitiveOn(Kernel::kHost));
  EXPECT_THAT(Page(), Not(HasSubstr("REGRESSION")));
  EXPECT_THAT(Section("gate"), AllOf(HasSubstr("FAILED"), HasSubstr("NOT YET REVIEWED")));
  EXPECT_THAT(Section("gate"), HasSubstr("<code>sandbox-matrix accept box</code>."));
  EXPECT_THAT(Section("findings"), HasSubstr("1 not yet reviewed"));
  EXPECT_THAT(MapCell("box.surface.bpf"), AllOf(HasSubstr("\"bad\""), Not(HasSubstr("Δ"))));
}

TEST_F(PageTest, OnlyACellWithAVerdictCanBeCompared) {
  EXPECT_THAT(MapCell("box.surface.bpf"), HasSubstr("data-verdict"));
  for (const Verdict verdict : {Verdict::kAbsent, Verdict::kInconclusive, Verdict::kUnmeasured,
                                Verdict::kSkipped, Verdict::kError}) {
    Observe(run_, "box.surface.bpf", {verdict});
    EXPECT_THAT(MapCell("box.surface.bpf"), Not(HasSubstr("data-verdict"))) << NameOf(verdict);
  }
  Accept("box.stackability.seccomp", {.verdict = Verdict::kStacks, .layer = {.tested = false}});
  EXPECT_THAT(MapCell("box.stackability.seccomp"), Not(HasSubstr("data-verdict")));
}

TEST(ComparedTraitsTest, HasTheKernelTheValueThePartsAndTheLimits) {
  const Cell cell{.axis = "surface",
                  .finding = {.verdict = Verdict::kMeasured,
                              .value = 84,
                              .items = {"read"},
                              .limits = {{"pids.max", 100}},
                              .kernel = Kernel::kGuest,
                              .filter = Filtered::kPartial}};
  EXPECT_THAT(ComparedTraits(cell),
              ElementsAre("84", "guest kernel", "filter: partial", "read", "pids.max 100"));
}

TEST(ComparedTraitsTest, ABlockedCallIsTheSameOnAnyKernel) {
  EXPECT_THAT(ComparedTraits({.axis = "surface",
                              .finding = {.verdict = Verdict::kBlocked, .kernel = Kernel::kGuest}}),
              IsEmpty());
}

}  // namespace
}  // namespace sm
