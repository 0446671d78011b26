// A package's own word on a flaw: its changelog, and its distribution's records.
#include <gmock/gmock.h>

#include "matrices/evidence/status.h"

namespace sm {
namespace {

std::string DebianEntry(const std::string& items) {
  return "runc (1.1.5-2) bookworm; urgency=high\n\n" + items +
         "\n\n -- A Packager <a@example.org>  Fri, 02 Feb 2024 21:53:05 +0800\n\n";
}

std::string_view StatusByChangelog(const std::string& changelog) {
  const Advisory advisory{.id = "CVE-2025-1000",
                          .aliases = {"GHSA-aaaa-2222"},
                          .affected = {"<1.2.8"},
                          .fixed = {"1.2.8"}};
  return NameOf(Assess(advisory, {.version = ParseVersion("1.1.5").value(),
                                  .package = Package{"runc", "1.1.5-2", changelog}})
                    .status);
}

TEST(ChangelogTest, AMentionThatIsNoFixLeavesTheFlawOpen) {
  for (const char* items : {
           "  * CVE-2025-1000 is postponed",
           "  * CVE-2025-1000: postponed, a minor issue",
           "  * CVE-2025-1000: a breakout\n    - The fix is deferred to the next point release",
           "  * Drop CVE-2025-1000.patch",
           "  * d/p/CVE-2025-1000.patch: dropped, it breaks Docker",
           "  * Disable the fix for cve-2025-1000",
           "  * Revert the patch for\n    CVE-2025-1000",
           "  * Revert\n    CVE-2025-1000: a breakout",
           ("  * Revert these, which break Docker:\n    - CVE-2025-999: one\n    - CVE-2025-1000: "
            "two"),
           "  * Revert the following\n  * CVE-2025-999: one\n  * CVE-2025-1000: two",
           "  * Revert \"Close leaked descriptors\" (CVE-2025-1000)",
           "  * Revert the mount hardening (CVE-2025-1000)",
           "  * debian/patches: Revert the mount hardening (CVE-2025-1000)",
           "  * CVE-2025-1000: revert",
           "  * This doesn't fix CVE-2025-1000",
           "  * Fix CVE-2025-1000\n    only partially",
           "  * Add a test for the fix of CVE-2025-1000",
           "  * Upstream is looking into CVE-2025-1000",
       }) {
    EXPECT_EQ(StatusByChangelog(DebianEntry(items)), "possibly-affected") << items;
  }
}

TEST(ChangelogTest, TheUsualWaysOfAnnouncingAFixCount) {
  for (const char* items : {
           "  * CVE-2025-1000: several breakouts through leaked descriptors",
           "  * CVE-2025-1000: /sys is writable when the namespace isn't unshared",
           "  * Backport patch for CVE-2025-1000 (Closes: #1)",
           "  * Fix GHSA-aaaa-2222",
           "  * Fixes:\n    - CVE-2025-999, CVE-2025-1000",
           "  * Revert the new build flags\n  * CVE-2025-1000: a breakout\n  * Drop an old patch",
           "  * CVE-2025-999 is postponed\n  * CVE-2025-1000: a breakout",
           "  * mounts: Revert to copying the source (CVE-2025-1000)",
           ("  * New upstream stable update:\n    https://example.org/log\n"
            "    - crypto: aead - Revert to operating out-of-place (CVE-2025-1000)"),
           ("  * SECURITY UPDATE: a breakout\n"
            "    - debian/patches/CVE-2025-1000.patch: remove the cached handle in init.go\n"
            "    - CVE-2025-1000"),
       }) {
    EXPECT_EQ(StatusByChangelog(DebianEntry(items)), "fixed") << items;
  }
}

TEST(ChangelogTest, TheNewestEntryThatTakesAStandDecides) {
  const std::string fix = DebianEntry("  * CVE-2025-1000: a breakout");
  const std::string drop = DebianEntry("  * Drop CVE-2025-1000.patch");
  EXPECT_EQ(StatusByChangelog(drop + fix), "possibly-affected");
  EXPECT_EQ(StatusByChangelog(fix + drop), "fixed");
  EXPECT_EQ(StatusByChangelog(DebianEntry("  * Refresh CVE-2025-1000.patch") + fix), "fixed");
  EXPECT_EQ(StatusByChangelog(DebianEntry("  * Revert the previous upload") + fix),
            "possibly-affected");
  const std::string sequel = DebianEntry("  * CVE-2025-2000: a flaw (re-introduced CVE-2025-1000)");
  EXPECT_EQ(StatusByChangelog(sequel + fix), "fixed");
  EXPECT_EQ(StatusByChangelog(sequel), "possibly-affected");
  const std::string head = "* Mon Feb 05 2024 A Packager <a@example.org> - 1.1.5-2\n";
  EXPECT_EQ(StatusByChangelog(head + "- Resolves: CVE-2025-1000\n\n" + head +
                              "- CVE-2025-1000 is postponed\n"),
            "fixed");
}

TEST(DistributionTest, VersionsAreOrderedAsDpkgOrdersThem) {
  const Strings ascending = {"0.4.0~rc1-1",    "0.4.0",           "0.4.0-1~bpo1",    "0.4.0-1",
                             "0.4.0-1ubuntu4", "0.4.0-1ubuntu10", "0.4.0-1+deb12u1", "0.4.0a-1",
                             "0.4.0+ds1-1",    "0.10-1",          "1:0.1-1"};
  for (size_t i = 1; i < ascending.size(); ++i) {
    EXPECT_TRUE(CompareDebianVersions(ascending[i - 1], ascending[i]) < 0) << ascending[i];
    EXPECT_TRUE(CompareDebianVersions(ascending[i], ascending[i - 1]) > 0) << ascending[i];
  }
  EXPECT_TRUE(CompareDebianVersions("0:1.01-0", "1.1") == 0);
}

TEST(DistributionTest, ItsRecordOutranksTheChangelogOnlyWhereItNamesALaterFix) {
  Advisory advisory{.id = "CVE-2025-1000", .affected = {"<1.2.8"}, .fixed = {"1.2.8"}};
  const auto status = [&](const PackageRange& range, const char* changelog,
                          const char* release = "12") {
    advisory.packages = {range};
    const Package package{"runc", "1.1.5-2", changelog, "Debian GNU/Linux", release, true};
    return NameOf(Assess(advisory, {ParseVersion("1.1.5").value(), false, package}).status);
  };
  EXPECT_EQ(status({"Debian:12", "", "1.1.5-3"}, "* Fix CVE-2025-1000"), "affected");
  EXPECT_EQ(status({"Debian:12"}, "* Fix CVE-2025-1000"), "fixed");
  EXPECT_EQ(status({"Debian:12", "", "1.1.5-2"}, ""), "fixed");
  EXPECT_EQ(status({"Debian:12", "", "1.1.5-1"}, "* Revert CVE-2025-1000"), "possibly-affected");
  EXPECT_EQ(status({"Debian:11", "", "1.0.0-5"}, ""), "affected");
  EXPECT_EQ(status({"Debian:11", "", "1.0.0-5"}, "", ""), "affected");
}

}  // namespace
}  // namespace sm
