#include "matrices/plan/journal.h"

#include <fstream>

#include <gmock/gmock.h>

#include "matrices/support/files.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

class JournalTest : public ::testing::Test {
 protected:
  JournalTest() { journal_.Begin({.products = {{.id = "p"}, {.id = "unused"}}}, {"x.b", "x.a"}); }

  void Record(const std::string& attempt, const std::string& probe, Verdict verdict,
              Outcome outcome) {
    journal_.Record(
        attempt,
        {.product = "p", .axis = "x", .probe = probe, .finding = {verdict}, .gate = {outcome}},
        {{"engine_version", "1.2"}});
  }

  TempFolder results_;
  Journal journal_{results_.path(), "run"};
};

TEST_F(JournalTest, AFinishedAttemptReplacesItsStartAndAnUnfinishedOneStays) {
  Record("1", "a", Verdict::kError, Outcome::kFail);
  Record("2", "b", Verdict::kError, Outcome::kFail);
  Record("1", "a", Verdict::kBlocked, Outcome::kPass);
  const RunResults run = LoadLastRun({.results = results_.path()});
  ASSERT_EQ(run.cells.size(), 2);
  EXPECT_EQ(run.cells[0].finding.verdict, Verdict::kError);
  EXPECT_EQ(run.cells[1].finding.verdict, Verdict::kBlocked);
  ASSERT_EQ(run.products.size(), 1);
  EXPECT_EQ(run.products[0].engine_version, "1.2");
  EXPECT_TRUE(run.info.interrupted);
  EXPECT_EQ(ExitStatus(run), 2);
}

TEST_F(JournalTest, TheWorstAttemptCounts) {
  Record("1", "a", Verdict::kReachable, Outcome::kFail);
  Record("2", "a", Verdict::kBlocked, Outcome::kPass);
  const RunResults run = journal_.Gather();
  EXPECT_EQ(run.cells.at(0).finding.verdict, Verdict::kReachable);
  EXPECT_EQ(run.info.problems.size(), 1);
  EXPECT_EQ(ExitStatus(run), 1);
}

TEST_F(JournalTest, ATornRecordFailsTheRunAndSpoilsNoOther) {
  std::ofstream(results_.path() / "journal-run.jsonl", std::ios::app) << "\n{\"attempt\":";
  Record("1", "a", Verdict::kBlocked, Outcome::kPass);
  const RunResults run = journal_.Gather();
  EXPECT_EQ(run.cells.size(), 1);
  EXPECT_EQ(ExitStatus(run), 2);
}

TEST_F(JournalTest, ResultsReadBackAndDamagedOnesAreRefused) {
  Record("1", "a", Verdict::kBlocked, Outcome::kPass);
  const fs::path file = results_.path() / "results.json";
  SaveResults(file, journal_.Gather());
  EXPECT_EQ(Json(LoadResults(file)), Json(journal_.Gather()));
  for (const auto& [text, fault] :
       std::map<std::string, std::string>{{ReadFile(file).substr(0, 200), "not valid JSON"},
                                          {"[1]", "not a sandbox-matrix results file"},
                                          {R"({"schema": 2, "cells": []})", "upgrade"},
                                          {R"({"schema": 1, "cells": [{}]})", "damaged"}}) {
    WriteFile(file, text);
    EXPECT_THAT(ErrorOf([&] { LoadResults(file); }), ::testing::HasSubstr(fault));
  }
}

}  // namespace
}  // namespace sm
