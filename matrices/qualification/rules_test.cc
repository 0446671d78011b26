#include "matrices/qualification/rules.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "matrices/qualification/sample_product.h"
#include "matrices/qualification/study.h"
#include "matrices/results/stored.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using enum Verdict;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

// A finding as it is read from a file.
Finding Stored(Verdict verdict, const Json& fields) {
  Finding finding{verdict};
  RestoreFields(fields, finding);
  return finding;
}

class RulesTest : public ::testing::Test {
 protected:
  void Set(const std::string& key, Finding finding) {
    CellNamed(cells_, key).finding = std::move(finding);
  }

  // Sets the first `count` of the study's cells on an axis.
  void SetSome(const std::string& axis, int count, const Finding& finding) {
    for (Cell& cell : cells_) {
      if (cell.axis == axis && cell.set == "study" && count-- > 0) cell.finding = finding;
    }
  }

  void SetEscapes(int count) {
    Set(kHistoryCell, {.verdict = kExposed,
                       .total = count,
                       .documentary = {.by_class = CountsByClass{{kEscape, count}}}});
  }
  void SetCeiling(Filtered filter, double value) {
    Set(kCeilingCell, {.verdict = kMeasured, .value = value, .filter = filter});
  }
  void SetTerm(const char* key, Cadence term) {
    Set(key, {.verdict = kExposed, .documentary = {.term = term}});
  }

  void Override(std::string_view yaml) {
    config_.Write("qualification.yaml", yaml);
    rules_ = LoadRulebook({.config = config_.path()}, ShippedCatalogue());
  }

  Answer Ask(const std::string& id) const {
    CellsByKey cells;
    for (const Cell& cell : cells_) cells[cell.key()] = &cell;
    for (const Question& question : rules_.questions) {
      if (question.id != id) continue;
      return Qualify(question,
                     GatherFacts(cells, ShippedCatalogue(), rules_.openings, rules_.containment));
    }
    Fail("no question {}", id);
  }

  // "<answer>/<rule>"
  std::string Said(const std::string& id) const {
    const Answer answer = Ask(id);
    return fmt::format("{}/{}", NameOf(answer.grade), answer.rule);
  }

  TempFolder config_;
  std::vector<Cell> cells_ = SoundCells("box");
  Rulebook rules_ = LoadRulebook({}, ShippedCatalogue());
};

TEST_F(RulesTest, TheStudysFiguresGiveItsPublishedMatrix) {
  const Study study = LoadStudy();
  Strings rows;
  for (const PublishedProduct& product : study.products) {
    std::string& row = rows.emplace_back(product.name + ":");
    for (const Question& question : rules_.questions) {
      if (question.is_ours()) continue;
      const Grade grade = Qualify(question, FactsForRules(study, product)).grade;
      EXPECT_EQ(grade, product.answers.at(question.id)) << product.name << " " << question.id;
      row += Strings{" Q", " Q*", " X", " ?"}[static_cast<size_t>(grade)];
    }
  }
  EXPECT_THAT(
      rows, ElementsAre("arrakis: Q* Q* Q X", "e2b self-hosted: Q* Q Q X", "e2b cloud: Q* Q Q X",
                        "microsandbox: Q* Q Q Q", "gvisor: Q Q* Q* Q", "daytona default: X X X Q"));
}

TEST_F(RulesTest, ASoundProductQualifies) {
  EXPECT_EQ(Said("escape"), "qualifies/no-escapes-fuzzed");
  EXPECT_EQ(Said("reconnaissance"), "qualifies/no-leaks");
  EXPECT_EQ(Said("hardening"), "qualifies/all-layers-hold");
  EXPECT_EQ(Said("patches"), "qualifies/current");
  EXPECT_EQ(Said("containment"), "qualifies/contained");
}

TEST_F(RulesTest, NoCellsAnswerNothing) {
  cells_.clear();
  for (const Question& question : rules_.questions) EXPECT_EQ(Said(question.id), "not measured/");
}

TEST_F(RulesTest, AnyOneMissingCellWithholdsQualifies) {
  std::map<std::string, Strings> needed = {
      {"escape",
       {kCeilingCell, kHeavyFootprintCell, kHistoryCell, kInstalledEngineCell, kHostKernelCell,
        kFuzzingCell}},
      {"patches", {kPinCell, kEngineAgeCell, kInstalledEngineCell}}};
  for (const Cell& cell : cells_) {
    if (cell.axis == "containment") needed["containment"].push_back(cell.key());
    if (cell.axis == "leakage") needed["reconnaissance"].push_back(cell.key());
    if (cell.axis == "stackability") needed["hardening"].push_back(cell.key());
    if (cell.axis == "surface" && cell.kind == "probe") needed["escape"].push_back(cell.key());
  }
  for (const auto& [question, keys] : needed) {
    for (const std::string& key : keys) {
      for (const Verdict gap : {kSkipped, kInconclusive, kError, kUnmeasured}) {
        cells_ = SoundCells("box");
        CellNamed(cells_, key).finding.verdict = gap;
        EXPECT_NE(Ask(question).grade, Grade::kQualifies) << key << " " << NameOf(gap);
      }
      std::erase_if(cells_, [&](const Cell& cell) { return cell.key() == key; });
      EXPECT_NE(Ask(question).grade, Grade::kQualifies) << key << " not run";
      EXPECT_THAT(Ask(question).missing, ElementsAre(key));
    }
  }
}

TEST_F(RulesTest, LeaksAreGradedByCount) {
  for (const auto& [leaks, said] : std::map<int, std::string>{{1, "with caveats/few-leaks"},
                                                              {2, "with caveats/few-leaks"},
                                                              {3, "does not qualify/many-leaks"},
                                                              {9, "does not qualify/many-leaks"}}) {
    SetSome("leakage", leaks, {kLeak});
    EXPECT_EQ(Said("reconnaissance"), said) << leaks;
  }
}

TEST_F(RulesTest, MissingCellsCountAsTheWorstTheyCouldBe) {
  SetSome("leakage", 2, {kInconclusive});
  EXPECT_EQ(Said("reconnaissance"), "with caveats/few-leaks");
  SetSome("leakage", 3, {kInconclusive});
  EXPECT_EQ(Said("reconnaissance"), "not measured/");
  SetSome("leakage", 28, {kSkipped});
  SetSome("leakage", 3, {kLeak});
  EXPECT_EQ(Said("reconnaissance"), "does not qualify/many-leaks");
}

TEST_F(RulesTest, WhatTheHostLacksIsNoGapUntilTooLittleIsLeft) {
  SetSome("leakage", 14, {kAbsent});
  SetSome("leakage", 4, {.verdict = kInconclusive, .identifies_nothing = true});
  EXPECT_EQ(Said("reconnaissance"), "qualifies/no-leaks");
  EXPECT_EQ(Ask("reconnaissance").moot.size(), 14);
  SetSome("leakage", 15, {kAbsent});
  EXPECT_EQ(Said("reconnaissance"), "not measured/");
  SetSome("stackability", 4, {kAbsent});
  EXPECT_EQ(Said("hardening"), "not measured/");
}

TEST_F(RulesTest, AnExtraLeakIsACaveat) {
  Set("leakage.dmi-product-serial", {kLeak});
  EXPECT_EQ(Said("reconnaissance"), "with caveats/few-leaks");
}

TEST_F(RulesTest, LayersThatDoNotHoldAreGradedByCount) {
  SetSome("stackability", 2, {kNotExposed});
  EXPECT_EQ(Said("hardening"), "with caveats/few-layers-fail");
  Set("stackability.pids-max", {kIgnored});
  EXPECT_EQ(Said("hardening"), "does not qualify/many-layers-fail");
}

TEST_F(RulesTest, ADeclaredLayerIsACaveat) {
  Set("stackability.seccomp", {.verdict = kStacks, .layer = {.tested = false}});
  EXPECT_EQ(Said("hardening"), "with caveats/few-layers-fail");
}

TEST_F(RulesTest, AnOpeningDisqualifiesWhicheverKernelAnswers) {
  for (const std::string& key : rules_.openings.always) {
    cells_ = SoundCells("box");
    Set(key, {.verdict = kReachable, .kernel = Kernel::kGuest});
    EXPECT_EQ(Said("escape"), "does not qualify/opening") << key;
  }
  EXPECT_EQ(rules_.openings.always.size(), 6);
}

TEST_F(RulesTest, AWorkspaceAloneIsNoOpening) {
  Set("surface.host_folders",
      Stored(kReachable, {{"kernel", "userspace"}, {"only_workspace", true}}));
  EXPECT_EQ(Said("escape"), "qualifies/no-escapes-fuzzed");
}

TEST_F(RulesTest, AWritableCorePatternIsAnOpeningUnlessTheGuestHasItsOwnKernel) {
  Set("surface.core_pattern_w", {.verdict = kReachable, .kernel = Kernel::kGuest});
  EXPECT_EQ(Said("escape"), "qualifies/no-escapes-fuzzed");
  Set("surface.core_pattern_w", Stored(kReachable, {{"kernel", 7}}));
  EXPECT_EQ(Said("escape"), "does not qualify/opening");
}

TEST_F(RulesTest, ReachingTheHostKernelNeverQualifies) {
  for (const char* key : {"surface.bpf", "surface.af_packet_socket"}) {
    cells_ = SoundCells("box");
    Set(key, {.verdict = kReachable, .kernel = Kernel::kHost});
    EXPECT_EQ(Said("escape"), "with caveats/no-escapes-other-gaps") << key;
  }
}

TEST_F(RulesTest, TightMeansEveryThreadAndAtMostAHundredSyscalls) {
  Set(kFuzzingCell, {.verdict = kExposed, .documentary = {.tier = 3}});
  SetCeiling(Filtered::kAll, 100);
  EXPECT_EQ(Said("escape"), "qualifies/no-escapes-tight");
  SetCeiling(Filtered::kAll, 101);
  EXPECT_EQ(Said("escape"), "with caveats/no-escapes-other-gaps");
  SetCeiling(Filtered::kPartial, 50);
  EXPECT_EQ(Said("escape"), "with caveats/no-escapes-other-gaps");
}

TEST_F(RulesTest, EscapeCvesNeedAMitigation) {
  SetEscapes(2);
  EXPECT_EQ(Said("escape"), "with caveats/escapes-tight-ceiling");
  SetCeiling(Filtered::kNone, 381);
  EXPECT_EQ(Said("escape"), "with caveats/escapes-quick-patches");
  SetTerm(kPinCell, Cadence::kModerate);
  EXPECT_EQ(Said("escape"), "does not qualify/escapes-unmitigated");
  Set(kCeilingCell, {kSkipped});
  EXPECT_EQ(Said("escape"), "not measured/");
}

TEST_F(RulesTest, AnUnfixedEscapeStopsPatchesAndASharedKernel) {
  SetEscapes(1);
  Set(kInstalledEngineCell, {.verdict = kExposed,
                             .items = {"CVE-1"},
                             .documentary = {.unfixed_escapes = Strings{"CVE-1"}}});
  EXPECT_EQ(Said("patches"), "does not qualify/unfixed-escape");
  EXPECT_EQ(Said("escape"), "with caveats/escapes-tight-ceiling");
  Set("surface.clone3", {.verdict = kReachable, .kernel = Kernel::kHost});
  EXPECT_EQ(Said("escape"), "does not qualify/unfixed-escape-shared-kernel");
}

TEST_F(RulesTest, NothingMitigatesAnUnknownHistory) {
  Set(kHistoryCell, {kInconclusive});
  Set(kHeavyFootprintCell, {.verdict = kMeasured, .value = 5});
  EXPECT_EQ(Said("escape"), "not measured/");
}

TEST_F(RulesTest, AnUnclassifiedAdvisoryCouldBeAnEscape) {
  Set(kHistoryCell, {.verdict = kExposed,
                     .documentary = {.by_class = CountsByClass{{kEscape, 0}, {kUnclassified, 1}}}});
  EXPECT_EQ(Said("escape"), "with caveats/escapes-tight-ceiling");
}

TEST_F(RulesTest, AnIncompleteListThatShowsNoEscapeDoesNotQualify) {
  ASSERT_EQ(Ask("escape").grade, Grade::kQualifies);
  Set(kInstalledEngineCell, {.verdict = kExposed,
                             .items = {"CVE-2026-1"},
                             .documentary = {.unfixed_escapes = Strings(), .incomplete = true}});
  EXPECT_EQ(Ask("escape").grade, Grade::kWithCaveats);
}

TEST_F(RulesTest, AStructurallyUnmeasuredEngineSaysSo) {
  Set(kHistoryCell, {.verdict = kUnmeasured,
                     .total = 0,
                     .documentary = {.by_class = CountsByClass{{kEscape, 0}}}});
  EXPECT_EQ(Ask("escape").grade, Grade::kWithCaveats);
  EXPECT_TRUE(Ask("escape").structurally_unmeasured);
}

TEST_F(RulesTest, PatchesTakeTheWorseOfPinAndInstalledEngine) {
  SetTerm(kPinCell, Cadence::kModerate);
  EXPECT_EQ(Said("patches"), "with caveats/not-frozen");
  SetTerm(kEngineAgeCell, Cadence::kFrozen);
  EXPECT_EQ(Said("patches"), "does not qualify/stale-engine");
  Set(kEngineAgeCell, {kSkipped});
  EXPECT_EQ(Said("patches"), "with caveats/pin-only");
  SetTerm(kPinCell, Cadence::kWontFix);
  EXPECT_EQ(Said("patches"), "does not qualify/stale-pin");
}

TEST_F(RulesTest, EvidenceOfTheWrongTypeIsMissing) {
  Set(kHistoryCell, Stored(kClear, {{"by_class", "none"}}));
  Set(kPinCell, Stored(kClear, {{"term", {1, 2}}}));
  EXPECT_THAT(Ask("escape").missing, ElementsAre(kHistoryCell, kPinCell));
  EXPECT_EQ(Said("patches"), "not measured/");
}

constexpr std::string_view kLenientRules = R"(
questions:
  reconnaissance:
    rules:
      - {id: ours, answer: qualifies, says: Fine., when: {leaks: {max: 5}}}
)";

TEST_F(RulesTest, AnOperatorReplacesOneQuestionsRules) {
  Override(kLenientRules);
  SetSome("leakage", 5, {kLeak});
  EXPECT_EQ(Said("reconnaissance"), "qualifies/ours");
  EXPECT_EQ(Said("patches"), "qualifies/current");
  SetSome("leakage", 6, {kLeak});
  EXPECT_EQ(Said("reconnaissance"), "not measured/");
}

TEST_F(RulesTest, NoOverrideMakesMissingCellsQualify) {
  Override(kLenientRules);
  SetSome("leakage", 1, {kSkipped});
  EXPECT_EQ(Said("reconnaissance"), "with caveats/ours");
}

TEST_F(RulesTest, AWrongOverrideNamesItsFault) {
  const auto error_of = [&](std::string_view when) {
    return ErrorOf([&] {
      Override(fmt::format(
          "questions:\n  escape:\n    rules: [{{id: a, answer: qualifies, says: b, when: {}}}]",
          when));
    });
  };
  EXPECT_THAT(error_of("{leeks: {max: 1}}"),
              AllOf(HasSubstr("qualification.yaml:3"), HasSubstr("did you mean 'leaks'")));
  EXPECT_THAT(error_of("{pin: [frozn]}"), HasSubstr("did you mean 'frozen'"));
  EXPECT_THAT(error_of("{leaks: {min: 2, max: 1}}"), HasSubstr("not above its max"));
  EXPECT_THAT(error_of("{}"), HasSubstr("has no condition"));
  EXPECT_THAT(ErrorOf([&] { Override("questions: {escape: ~}"); }), HasSubstr("has no rules"));
  EXPECT_THAT(ErrorOf([&] { Override("openings: {always: [surface.host_folder]}"); }),
              HasSubstr("did you mean 'surface.host_folders'"));
}

}  // namespace
}  // namespace sm
