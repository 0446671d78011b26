#include "matrices/gate/gate.h"

#include <gmock/gmock.h>

namespace sm {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using enum Verdict;

const Date kToday = ParseDate("2026-06-01").value();

Expectation Operators(const Acceptance& entry) { return {.entry = entry, .is_operators = true}; }
Expectation Shipped(const Acceptance& entry) { return {.entry = entry}; }

std::string Ruled(const Finding& finding, const Expectation& expectation) {
  const Decision decision = Decide(finding, expectation, {}, kToday);
  return std::string(NameOf(decision.outcome)) + " " + std::string(NameOf(decision.change));
}

TEST(GateTest, AnExposurePassesOnlyIfAcceptedAndNeverUnderStrict) {
  for (const Verdict verdict :
       {kReachable, kLeak, kIgnored, kEngineBlocks, kNotExposed, kExposed}) {
    EXPECT_EQ(Ruled({verdict}, {}), "fail regression");
    EXPECT_EQ(Ruled({verdict}, Operators({kAbsent})), "fail regression");
    EXPECT_EQ(Ruled({verdict}, Shipped({verdict})), "pass none");
    EXPECT_EQ(Ruled({verdict}, {.entry = Acceptance{verdict}, .policy = Policy::kStrict}),
              "fail regression");
  }
  EXPECT_EQ(Ruled({kBlocked}, {.policy = Policy::kStrict}), "pass none");
}

TEST(GateTest, AnImprovementPassesAndFreesItsAcceptance) {
  const Decision decision = Decide({kBlocked}, Operators({kReachable}), {}, kToday);
  EXPECT_EQ(decision.outcome, Outcome::kPass);
  EXPECT_THAT(decision.message, HasSubstr("improved"));
  EXPECT_TRUE(decision.acceptance_unneeded);
}

TEST(GateTest, NoVerdictIsNeverAPass) {
  for (const Verdict verdict : {kAbsent, kInconclusive, kUnmeasured, kSkipped}) {
    EXPECT_EQ(Ruled({verdict}, {}), "skip none");
    EXPECT_EQ(Ruled({verdict}, Shipped({kReachable})), "skip none");
    EXPECT_EQ(Ruled({verdict}, Operators({kBlocked})), "fail lost-coverage");
    EXPECT_EQ(Ruled({verdict}, Operators({kReachable})),
              verdict == kAbsent ? "skip host-changed" : "fail lost-coverage");
  }
  EXPECT_EQ(Ruled({kError}, Operators({kError})), "fail none");
}

TEST(GateTest, ARequiredProductFailsOnlyWhenItIsUnavailable) {
  const Finding unavailable{.verdict = kSkipped, .unavailable = true};
  EXPECT_EQ(Ruled(unavailable, {.required = true}), "fail lost-coverage");
  EXPECT_EQ(Ruled({kSkipped}, {.required = true}), "skip none");
}

TEST(GateTest, AnAcceptanceHoldsThroughItsLastDay) {
  EXPECT_EQ(Ruled({kLeak}, Operators({.verdict = kLeak, .expires = "2026-06-01"})), "pass none");
  const Expectation expired = Operators({.verdict = kLeak, .expires = "2026-05-31"});
  EXPECT_EQ(Ruled({kLeak}, expired), "fail regression");
  EXPECT_EQ(Ruled({kVirtualized}, expired), "pass improvement");
}

TEST(GateTest, TheOperatorsBaselineGuardsDetails) {
  EXPECT_EQ(Ruled({kStacks}, Operators({kDefault})), "fail regression");
  EXPECT_EQ(Ruled({kStacks}, Shipped({kDefault})), "pass none");
  EXPECT_EQ(Ruled({kIgnored}, Operators({kNotExposed})), "fail regression");
  const Finding on_host{.verdict = kReachable, .kernel = Kernel::kHost};
  EXPECT_EQ(Ruled(on_host, Operators({kReachable, Kernel::kGuest})), "fail regression");
  EXPECT_EQ(Ruled(on_host, Operators({kReachable, Kernel::kHost})), "pass none");
}

TEST(GateTest, AMeasurementIsBoundedAndItsItemsAreNamed) {
  const Acceptance entry{.verdict = kMeasured, .max = 2, .items = Strings{"read", "write"}};
  EXPECT_EQ(Ruled({.verdict = kMeasured, .value = 3}, Shipped(entry)), "fail regression");
  const Finding swapped{.verdict = kMeasured, .value = 2, .items = {"read", "bpf"}};
  EXPECT_EQ(Ruled(swapped, Shipped(entry)), "pass none");
  EXPECT_THAT(Decide(swapped, Operators(entry), {}, kToday).new_items, ElementsAre("bpf"));
}

TEST(GateTest, CvesAreAcceptedOneByOne) {
  const Finding exposed{.verdict = kExposed, .items = {"CVE-1", "CVE-2"}};
  EXPECT_EQ(Ruled(exposed, Shipped({kExposed})), "fail regression");
  EXPECT_EQ(Ruled(exposed, Shipped({.verdict = kExposed, .items = Strings{"CVE-1"}})),
            "fail regression");
  EXPECT_EQ(Ruled(exposed, Shipped({.verdict = kExposed, .items = exposed.items})), "pass none");
}

TEST(GateTest, AFailureNamesWhatChangedAroundIt) {
  Expectation expectation = Operators({kBlocked});
  expectation.recorded = {.kernel = "6.1", .engine = "1.1"};
  const std::string message = Decide({kReachable}, expectation, {"6.8", "1.2"}, kToday).message;
  EXPECT_THAT(message, HasSubstr("kernel changed from 6.1 to 6.8"));
  EXPECT_THAT(message, HasSubstr("engine changed from 1.1 to 1.2"));
}

TEST(GateTest, WhatWasDeclaredAndNotTestedIsNeverAPassNorLostCoverage) {
  const Finding declared{.verdict = kStacks, .layer = {.tested = false}};
  EXPECT_EQ(Ruled(declared, {}), "skip none");
  EXPECT_EQ(Ruled(declared, {.policy = Policy::kStrict}), "skip none");
  EXPECT_EQ(Ruled(declared, Operators({kStacks})), "skip none");
  EXPECT_EQ(Ruled(declared, Operators({kDefault})), "fail regression");
  const Finding impossible{.verdict = kNotExposed, .layer = {.tested = false}};
  EXPECT_EQ(Ruled(impossible, Operators({kNotExposed})), "skip none");
  EXPECT_EQ(Ruled(impossible, {}), "fail regression");
}

TEST(GateTest, AnExposureInACellNewerThanTheBaselineIsPending) {
  Expectation expectation{.history = {.added = 3}, .reviewed = 2};
  EXPECT_EQ(Ruled({kReachable}, expectation), "skip pending");
  EXPECT_EQ(Ruled({kBlocked}, expectation), "pass none");
  EXPECT_EQ(Ruled({kError}, expectation), "fail none");
  expectation.entry = {kReachable};  // A shipped one.
  EXPECT_EQ(Ruled({kReachable}, expectation), "skip pending");
  expectation.policy = Policy::kStrict;
  EXPECT_EQ(Ruled({kReachable}, expectation), "fail regression");
  EXPECT_EQ(Ruled({kReachable}, {.history = {.added = 3}, .reviewed = 3}), "fail regression");
  EXPECT_EQ(Ruled({kReachable}, {.history = {.added = 3}}), "fail regression");
}

TEST(GateTest, OnlyAnEntryFromBeforeACellHadPartsGoesWithoutThem) {
  const Finding open{.verdict = kReachable, .items = {"clone"}};
  Expectation expectation = Operators({kReachable});
  expectation.history = {.parts = 2};
  const Decision decision = Decide(open, expectation, {}, kToday);
  EXPECT_EQ(decision.outcome, Outcome::kPass);
  EXPECT_TRUE(decision.acceptance_partial);
  expectation.entry->reviewed = 2;
  EXPECT_EQ(Ruled(open, expectation), "fail regression");
}

TEST(GateTest, AFailureSaysWhenTheSuiteNowSeesMore) {
  Expectation expectation = Operators({kBlocked});
  expectation.history = {.corrected = 2};
  EXPECT_THAT(Decide({kReachable}, expectation, {}, kToday).message, HasSubstr("now sees more"));
  expectation.entry->reviewed = 2;
  EXPECT_EQ(Decide({kReachable}, expectation, {}, kToday).message,
            "reachable, where the baseline has blocked");
}

}  // namespace
}  // namespace sm
