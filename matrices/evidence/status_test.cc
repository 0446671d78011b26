#include "matrices/evidence/status.h"

#include <gmock/gmock.h>

namespace sm {
namespace {

Advisory BranchedFlaw() {
  return {.id = "CVE-2025-1000",
          .affected = {">=1.1.0 <1.2.8", ">=1.3.0-rc.1 <1.3.3", ">=1.4.0 <1.4.2"},
          .fixed = {"1.2.8", "1.3.3", "1.4.2", "1.5.0-rc.3"}};
}

std::string_view StatusOf(const Advisory& advisory, const char* version,
                          const std::optional<Package>& package = std::nullopt) {
  return NameOf(
      Assess(advisory, {.version = ParseVersion(version).value(), .package = package}).status);
}

std::string_view PackagedStatus(const std::optional<std::string>& changelog) {
  return StatusOf(BranchedFlaw(), "1.1.5+ds1", Package{"runc", "1.1.5+ds1-1+deb12u1", changelog});
}

TEST(StatusTest, EachBranchHasItsOwnFix) {
  EXPECT_EQ(StatusOf(BranchedFlaw(), "1.0.3"), "not-affected");
  EXPECT_EQ(StatusOf(BranchedFlaw(), "1.2.7"), "affected");
  EXPECT_EQ(StatusOf(BranchedFlaw(), "1.2.9"), "fixed");
  EXPECT_EQ(StatusOf(BranchedFlaw(), "1.3.0-rc.2"), "affected");
  EXPECT_EQ(StatusOf(BranchedFlaw(), "1.3.3"), "fixed");
  EXPECT_EQ(StatusOf(BranchedFlaw(), "1.5.0-rc.3"), "fixed");
  EXPECT_EQ(Assess(BranchedFlaw(), {ParseVersion("1.3.1").value()}).fixed_in, "1.3.3");
}

TEST(StatusTest, UnnamedPrereleasesAndSnapshotsAreInDoubt) {
  for (const char* version : {"1.4.0-rc.1", "1.5.0-rc.2", "1.5.0-dev", "1.0.3-40-gabcdef"}) {
    EXPECT_EQ(StatusOf(BranchedFlaw(), version), "possibly-affected") << version;
  }
}

TEST(StatusTest, FixesWithoutRangesLeaveOlderVersionsInDoubt) {
  const Advisory advisory{.id = "CVE-2025-1000", .fixed = {"1.13.2", "1.14.1"}};
  EXPECT_EQ(StatusOf(advisory, "1.12.1"), "possibly-affected");
  EXPECT_EQ(StatusOf(advisory, "1.13.3"), "fixed");
  EXPECT_EQ(StatusOf(advisory, "1.14.0"), "possibly-affected");
  EXPECT_EQ(StatusOf(advisory, "1.15.0"), "fixed");
}

TEST(StatusTest, WhatTheSourcesLeaveOpenIsInDoubt) {
  EXPECT_EQ(StatusOf({}, "9.9"), "possibly-affected");
  EXPECT_EQ(StatusOf({.affected = {"<=1.29.1"}}, "1.30"), "possibly-affected");
  EXPECT_EQ(StatusOf({.affected = {"=1.2.3"}, .fixed = {"1.2.4"}}, "1.2.2"), "possibly-affected");
  EXPECT_EQ(StatusOf({.affected = {"<1.2.9"}, .fixed = {"1.2.8", "1.2.9"}}, "1.2.8"),
            "possibly-affected");
  EXPECT_EQ(StatusOf(BranchedFlaw(), "release-20240325.0"), "possibly-affected");
}

TEST(StatusTest, AFlawThatReturnsOnItsBranchIsAffected) {
  EXPECT_EQ(
      StatusOf({.affected = {"<1.1.2", ">=1.1.5 <1.1.7"}, .fixed = {"1.1.2", "1.1.7"}}, "1.1.6"),
      "affected");
}

TEST(StatusTest, ForksAreNeverClearedByGuess) {
  EXPECT_EQ(StatusOf(BranchedFlaw(), "v1.2.7_210cbac"), "possibly-affected");
  EXPECT_EQ(StatusOf(BranchedFlaw(), "v1.2.8_210cbac"), "fixed");
  EXPECT_TRUE(Assess(BranchedFlaw(), {ParseVersion("0.1.9").value(), true}).is_open());
}

TEST(StatusTest, ABackportCountsWhenTheChangelogNamesIt) {
  EXPECT_EQ(PackagedStatus("  * CVE-2025-1000: a breakout\n"), "fixed");
  EXPECT_EQ(PackagedStatus("  * CVE-2025-10001: another flaw\n"), "affected");
  EXPECT_EQ(PackagedStatus("  * Revert CVE-2025-1000.patch\n  * CVE-2025-1000\n"),
            "possibly-affected");
  EXPECT_EQ(PackagedStatus(std::nullopt), "possibly-affected");
}

}  // namespace
}  // namespace sm
