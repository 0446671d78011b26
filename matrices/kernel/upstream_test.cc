#include "matrices/kernel/upstream.h"

#include <gmock/gmock.h>

#include "matrices/gate/baseline.h"
#include "matrices/kernel/entry_points.h"
#include "matrices/kernel/reach.h"
#include "matrices/kernel/sample_survey.h"
#include "matrices/support/files.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::string StatusAt(const std::string& id, const std::string& release) {
  return StatusIn(SurveyOf(release), id);
}

TEST(KernelUpstreamTest, EveryExpectedAnswerComesOutRight) {
  const auto shared = SharedFolder();
  if (!shared) GTEST_SKIP() << "../shared is missing";
  const Strings rows = Split(ReadFile(*shared / "evidence/kernel/expected.csv"), "\n");
  ASSERT_GT(rows.size(), 27U);
  for (const std::string& row : std::span(rows).subspan(1)) {
    const Strings fields = Split(row, ",");
    const bool is_disputed = row.find("kernelCTF claims") != std::string::npos;
    EXPECT_EQ(StatusAt(fields[1], fields[2]), is_disputed ? "possibly-affected" : fields[3]) << row;
  }
}

TEST(KernelUpstreamTest, TheKernelsOwnBranchDecides) {
  for (const auto& [release, status] : std::map<std::string, std::string>{
           {"6.1.8", "not-affected"},
           {"6.1.43", "affected"},
           {"6.1.77", "affected"},
           {"6.1.78", "fixed"},
           {"6.2.16", "not-affected"},
           {"6.4.16", "affected"},  // Newer than 6.1.78, on a branch that ended unfixed.
           {"6.5-rc3", "possibly-affected"},
           {"6.7.4", "affected"},
           {"6.8-rc7", "possibly-affected"},
           {"6.8", "fixed"},
           {"6.10", "fixed"}}) {
    EXPECT_EQ(StatusAt("CVE-2024-26581", release), status) << release;
  }
  EXPECT_EQ(StatusAt("CVE-2024-1086", "6.8-rc1"), "affected");
  EXPECT_EQ(StatusAt("CVE-2024-1086", "6.8-rc2"), "fixed");
}

TEST(KernelUpstreamTest, AKernelThatWasExploitedIsNeverCleared) {
  for (const auto& [id, target] :
       std::vector<std::pair<std::string, std::string>>{{"CVE-2023-6111", "6.1.60"},
                                                        {"CVE-2023-52433", "6.1.55"},
                                                        {"CVE-2023-52925", "6.1.55"},
                                                        {"CVE-2024-0193", "6.1.55"},
                                                        {"CVE-2024-0193", "6.1.67"},
                                                        {"CVE-2024-26643", "6.1.55"}}) {
    EXPECT_EQ(StatusAt(id, target), "possibly-affected") << id;
    EXPECT_FALSE(CveIn(SurveyOf("6.1.183"), id).assessment.is_open()) << id;
  }
}

TEST(KernelUpstreamTest, AFixThatOnlyDebianNamesIsNotFixed) {
  EXPECT_EQ(StatusAt("CVE-2025-38616", "6.1.184"), "affected");
  EXPECT_EQ(StatusAt("CVE-2025-38616", "6.1.185"), "possibly-affected");
}

TEST(KernelUpstreamTest, AFlawThatComesBackIsNotCoveredByTheOldFix) {
  const auto at = [](const char* text) { return ParseRelease(text).value(); };
  const KernelCve cve{.shipped = {.introduced = {at("6.1"), at("6.6.10")}, .fixed = {at("6.2")}}};
  EXPECT_EQ(AssessUpstream(cve, at("6.6.9")).status, Status::kFixed);
  EXPECT_EQ(AssessUpstream(cve, at("6.6.10")).status, Status::kAffected);
  EXPECT_EQ(AssessUpstream({}, at("6.6.10")).status, Status::kPossiblyAffected);
}

TEST(KernelUpstreamTest, AKernelNewerThanTheEvidenceIsSaidToBe) {
  for (const char* release : {"6.1.184", "7.2.1", "9.0"}) {
    EXPECT_THAT(SurveyOf(release).notes, ElementsAre(HasSubstr("newer than the evidence")));
  }
  for (const char* release : {"6.1.183", "6.8.12", "7.2"}) {
    EXPECT_THAT(SurveyOf(release).notes, IsEmpty()) << release;
  }
}

TEST(KernelListTest, NearlyEveryCveHasAProbeOrNeedsNone) {
  const std::vector<KernelCve>& cves = ShippedKernelCves().cves;
  const auto covered = std::ranges::count_if(cves, [](const KernelCve& cve) {
    const EntryPoint& entry_point = EntryPointNamed(cve.entry_point);
    return !entry_point.probes.empty() || entry_point.kind >= EntryPoint::Kind::kAlways;
  });
  EXPECT_GE(covered * 100, std::ssize(cves) * 95);
  for (const KernelCve& cve : cves) {
    EXPECT_FALSE(cve.sources.empty() || cve.shipped.fixed.empty()) << cve.id;
  }
}

TEST(KernelListTest, EachContainersBaselineAcceptsExactlyTheList) {
  Strings ids;
  for (const KernelCve& cve : ShippedKernelCves().cves) {
    if (!NeedsHostileDevice(cve)) ids.push_back(cve.id);
  }
  for (const Product& product : LoadProducts({})) {
    const Baseline baseline = LoadShippedBaseline(product.id);
    const auto entry = baseline.cells.find("cve.host-kernel");
    ASSERT_EQ(entry != baseline.cells.end(), product.document["class"] == "container")
        << product.id;
    if (entry == baseline.cells.end()) continue;
    EXPECT_THAT(entry->second.items.value(), testing::UnorderedElementsAreArray(ids)) << product.id;
  }
}

class OwnKernelEvidenceTest : public ::testing::Test {
 protected:
  KernelCveList Load(const std::string& cves) const {
    config_.Write("evidence/kernel/linux.yaml", "schema: 1\ncves:\n  " + cves);
    return LoadKernelCves({.config = config_.path()});
  }

  TempFolder config_;
};

TEST_F(OwnKernelEvidenceTest, YourRangesReplaceAllOthers) {
  const KernelCveList list = Load("CVE-2023-4622: {affected: ['>=4.2 <6.1.47']}");
  EXPECT_EQ(StatusIn(SurveyOf("6.1.47", list), "CVE-2023-4622"), "not-affected");
  EXPECT_EQ(CveIn(SurveyOf("6.1.46", list), "CVE-2023-4622").assessment.fixed_in, "6.1.47");
  EXPECT_EQ(CveIn(SurveyOf("6.1.46", list), "CVE-2023-4622").cve.entry_point, "af_unix");
}

TEST_F(OwnKernelEvidenceTest, AVersionEndingInZeroStaysWhatWasTyped) {
  const KernelCveList list = Load("CVE-2027-1000: {introduced: [6.2], fixed: [6.10]}");
  EXPECT_EQ(StatusIn(SurveyOf("6.9", list), "CVE-2027-1000"), "affected");
}

TEST_F(OwnKernelEvidenceTest, AFaultNamesItsCause) {
  for (const auto& [entry, cause] : std::map<std::string, std::string>{
           {"CVE-2027-1000: {fixed: [soon]}", "cves.CVE-2027-1000: fixed: 'soon' is not"},
           {"CVE-2027-1000: {affected: [old]}", "'old' is not a range"},
           {"CVE-2027-1000: {entry_point: nftables}", "'nftables' is none of af_alg_socket"},
           {"CVE-2027-1000: {capabilty: CAP_NET_ADMIN}", "capability"},
           {"cve-2027-1: {}", "not an id such as"}}) {
    EXPECT_THAT(ErrorOf([&] { Load(entry); }), HasSubstr(cause));
  }
  config_.Write("evidence/kernel/debian.yaml", "schema: 1");
  EXPECT_THAT(ErrorOf([&] { Load("{}"); }), HasSubstr("debian would never be read"));
}

TEST(KernelListTest, KevIsTakenAsOfTheOperatorsDay) {
  const KernelCveList then = LoadKernelCves({.as_of = ParseDate("2026-05-21")});
  EXPECT_EQ(CveIn(SurveyOf("6.1", then), "CVE-2026-31431").cve.kev, "2026-05-01");
  EXPECT_EQ(CveIn(SurveyOf("6.1", then), "CVE-2026-53362").cve.kev, "");
}

}  // namespace
}  // namespace sm
