// The containment question, from a run's cells to each report.
#include <gmock/gmock.h>

#include "matrices/report/sample_run.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

class ContainmentQuestionTest : public ::testing::Test {
 protected:
  Answer Asked(const Rubric& rubric = ShippedRubric()) const {
    return Analyse(run_, rubric).products.at(0).answers.at(0);
  }

  void Drop(const std::string& prefix) {
    std::erase_if(run_.cells, [&](const Cell& cell) { return cell.key().starts_with(prefix); });
  }

  RunResults run_ = SampleRun();
};

TEST_F(ContainmentQuestionTest, EveryListedCellIsInTheCatalogue) {
  Strings known;
  for (const Probe& probe : ShippedCatalogue()) known.push_back(probe.axis + "." + probe.id);
  for (const auto& [fact, keys] : ShippedRubric().rules.containment) {
    EXPECT_THAT(keys, ::testing::IsSubsetOf(known)) << fact;
  }
}

TEST_F(ContainmentQuestionTest, NoExposedCellQualifiesAndEachIsTracedToItsAnswer) {
  EXPECT_EQ(Asked().grade, Grade::kQualifies);
  for (const Cell& sound : SampleRun().cells) {
    if (sound.axis != kContainmentAxis) continue;
    run_ = SampleRun();
    Observe(run_, sound.key(), {Verdict::kReachable});
    const ProductView view = Analyse(run_, ShippedRubric()).products.at(0);
    Strings grounds;
    for (const std::string& fact : view.answers.at(0).facts) {
      grounds = Concatenate(grounds, view.facts.at(fact).counted);
    }
    EXPECT_NE(view.answers[0].grade, Grade::kQualifies) << sound.key();
    EXPECT_EQ(grounds, Strings{sound.key()});
  }
}

TEST_F(ContainmentQuestionTest, AGapThatCouldDisqualifyLeavesNoAnswer) {
  Observe(run_, "containment.git_hooks", {Verdict::kInconclusive});
  EXPECT_EQ(Asked().grade, Grade::kWithCaveats);
  Observe(run_, "containment.ssh_keys", {Verdict::kInconclusive});
  EXPECT_EQ(Asked().grade, Grade::kNotMeasured);
  Observe(run_, "containment.home_write", {Verdict::kReachable});
  EXPECT_EQ(Asked().grade, Grade::kDoesNotQualify);
}

TEST_F(ContainmentQuestionTest, ProtectedPathsThatWereFilteredOutAreMissing) {
  run_.products[0].optional_cells = {"containment.protected_paths"};
  const TempFolder folder;
  SaveResults(folder.path() / "results.json", run_);
  run_ = LoadResults(folder.path());
  EXPECT_EQ(Asked().grade, Grade::kNotMeasured);
  EXPECT_EQ(Asked().missing, run_.products[0].optional_cells);
}

TEST_F(ContainmentQuestionTest, ARunOfAnOlderReleaseHasNoAnswerAndKeepsTheOthers) {
  Drop("containment.");
  run_.info.probe_revision = 2;
  EXPECT_EQ(Asked().grade, Grade::kNotMeasured);
  EXPECT_THAT(Asked().says, ::testing::HasSubstr("did not measure it"));
  EXPECT_EQ(Analyse(run_, ShippedRubric()).products.at(0).answers.at(1).grade, Grade::kQualifies);
}

TEST_F(ContainmentQuestionTest, ACellThatTheOperatorTakesOffAListIsStillACaveat) {
  const TempFolder config;
  config.Write("qualification.yaml", "containment: {secrets: [containment.ssh_keys]}");
  Observe(run_, "containment.shell_history", {Verdict::kReachable});
  EXPECT_EQ(Asked().grade, Grade::kDoesNotQualify);
  EXPECT_EQ(Asked(LoadRubric({.config = config.path()})).grade, Grade::kWithCaveats);
  config.Write("qualification.yaml", "containment: {secrets: [containment.ssh_key]}");
  EXPECT_THAT(ErrorOf([&] { LoadRubric({.config = config.path()}); }),
              ::testing::HasSubstr("did you mean 'containment.ssh_keys'"));
}

TEST_F(ContainmentQuestionTest, ComesFirstAndIsMarkedAsOursInEveryFormat) {
  Observe(run_, "containment.ssh_keys", {Verdict::kReachable});
  Observe(run_, "surface.bpf", {Verdict::kReachable});
  for (const Format format : {Format::kTerminal, Format::kMarkdown, Format::kHtml}) {
    std::string text = ReportAs(format, run_);
    std::erase(text, '\\');
    EXPECT_LT(text.find("Containment (ours)"), text.find("Escape resistance"));
    EXPECT_LT(text.find("containment (ours)"), text.find("surface, extra"));
  }
  const Strings rows = Split(ReportAs(Format::kCsv, run_), "\r\n");
  EXPECT_TRUE(rows.at(0).ends_with(",value,origin"));
  EXPECT_TRUE(rows.at(1).ends_with(",ours"));
  EXPECT_TRUE(rows.back().ends_with(",study"));
  EXPECT_EQ(Json::parse(ReportAs(Format::kJson, run_))["qualification"][0]["origin"], "ours");
  const Json rules =
      Json::parse(ReportAs(Format::kSarif, run_))["runs"][0]["tool"]["driver"]["rules"];
  EXPECT_EQ(rules.at(0)["properties"]["origin"], "ours");
  EXPECT_EQ(rules.at(1)["properties"]["origin"], "study");
}

}  // namespace
}  // namespace sm
