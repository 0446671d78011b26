#include <gmock/gmock.h>

#include "matrices/kernel/sample_survey.h"
#include "matrices/support/files.h"
#include "matrices/testing/helpers.h"
#include "tools/evidence/importer.h"
#include "tools/evidence/sample_kernel_records.h"

namespace sm {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr const char* kNewFlaw = "CVE-2026-900001";

class KernelImportTest : public ::testing::Test {
 protected:
  ImportSummary ImportPath(const fs::path& path, const std::string& engine = "") const {
    Importer importer(settings_, engine);
    importer.AddPath(path);
    return importer.Save();
  }

  ImportSummary Import(const Json& content, const fs::path& name = "record.json",
                       const std::string& engine = "") const {
    return ImportPath(input_.Write(name, DumpJson(content)), engine);
  }

  std::string StatusAt(const std::string& id, const std::string& release) const {
    return StatusIn(SurveyOf(release, LoadKernelCves(settings_)), id);
  }

  bool Lists(const std::string& id) const {
    return std::ranges::count(LoadKernelCves(settings_).cves, id, &KernelCve::id) > 0;
  }

  TempFolder input_;
  TempFolder config_;
  Settings settings_{.config = config_.path()};
};

TEST_F(KernelImportTest, TheRealSamplesChangeNoExpectedAnswer) {
  const auto shared = SharedFolder();
  if (!shared) GTEST_SKIP() << "../shared is missing";
  for (const char* engine : {"", "linux"}) {
    const ImportSummary summary = ImportPath(*shared / "evidence/kernel/samples", engine);
    EXPECT_THAT(summary.faults, IsEmpty());
    EXPECT_EQ(summary.withdrawn, 1);
    EXPECT_FALSE(Lists("CVE-2024-35881"));
  }
  const KernelCveList list = LoadKernelCves(settings_);
  KernelCveList records_alone = list;
  for (KernelCve& cve : records_alone.cves) cve.shipped = {};
  const Strings rows = Split(ReadFile(*shared / "evidence/kernel/expected.csv"), "\n");
  for (const std::string& row : std::span(rows).subspan(1)) {
    const Strings fields = Split(row, ",");
    const auto says = [&](const char* words) { return row.find(words) != std::string::npos; };
    EXPECT_EQ(StatusIn(SurveyOf(fields[2], list), fields[1]),
              says("kernelCTF claims") ? "possibly-affected" : fields[3])
        << row;
    EXPECT_EQ(StatusIn(SurveyOf(fields[2], records_alone), fields[1]),
              says("this sample alone wrongly") ? "affected" : fields[3])
        << row;
  }
  EXPECT_THAT(ReadFile(ImportedFile(settings_, kKernelKind, kLinux)), Not(HasSubstr("http")));
}

TEST_F(KernelImportTest, KevListsACveWhicheverComesFirst) {
  const Json record =
      KernelCnaRecord(kNewFlaw, "6.5", {"6.6.9", "6.8"}, {"6.1.5 6.1.9", "6.4.8 6.5"});
  EXPECT_EQ(Import(record).kernel_unlisted, 1);
  EXPECT_FALSE(Lists(kNewFlaw));
  EXPECT_THAT(
      Import(KevCatalogue({KevEntry(kNewFlaw), KevEntry("CVE-2026-900002")})).kernel_added,
      ElementsAre("linux: CVE-2026-900001", "linux: CVE-2026-900002; import its CVE record"));
  for (const auto& [release, status] : std::map<std::string, std::string>{{"6.1.4", "not-affected"},
                                                                          {"6.1.5", "affected"},
                                                                          {"6.1.9", "fixed"},
                                                                          {"6.3.1", "not-affected"},
                                                                          {"6.4.16", "affected"},
                                                                          {"6.7.12", "affected"},
                                                                          {"6.8", "fixed"}}) {
    EXPECT_EQ(StatusAt(kNewFlaw, release), status) << release;
  }
  EXPECT_EQ(StatusAt("CVE-2026-900002", "6.8"), "possibly-affected");
  Import(KernelCnaRecord("CVE-2026-900002", "6.5", {"6.8"}));
  EXPECT_EQ(StatusAt("CVE-2026-900002", "6.8"), "fixed");
  EXPECT_THAT(Import(record).written, IsEmpty());
}

TEST_F(KernelImportTest, OnlyKevsEntriesOnTheKernelAreTaken) {
  Import(KernelCnaRecord("CVE-2026-900005", "6.5", {"6.8"}));
  const ImportSummary summary =
      Import(KevCatalogue({KevEntry("CVE-2026-900002", "Android", "Kernel"),
                           KevEntry("CVE-2026-900003", "Microsoft", "Windows Kernel"),
                           KevEntry("CVE-2026-900005", "Red Hat", "Enterprise Linux"),
                           KevEntry("CVE-2016-5195"), KevEntry("CVE-2026-64560")}));
  EXPECT_THAT(summary.kernel_added, ElementsAre(HasSubstr("900002"), HasSubstr("900005")));
  EXPECT_EQ(summary.kernel_too_old, 1);
  EXPECT_EQ(CveIn(SurveyOf("6.1", LoadKernelCves(settings_)), "CVE-2026-64560").cve.kev,
            "2026-10-01");
}

TEST_F(KernelImportTest, ALateBackportIsAFixAndOtherDisagreementIsDoubt) {
  Import(KernelCnaRecord("CVE-2025-21836", "5.19", {"6.1.190", "6.6.70", "6.14"}));
  EXPECT_EQ(StatusAt("CVE-2025-21836", "6.1.189"), "affected");
  EXPECT_EQ(StatusAt("CVE-2025-21836", "6.1.190"), "fixed");
  EXPECT_EQ(StatusAt("CVE-2025-21836", "6.6.75"), "possibly-affected");   // Ours says 6.6.79.
  EXPECT_EQ(StatusAt("CVE-2025-21836", "6.12.16"), "possibly-affected");  // It drops our fix.
  Import(KernelCnaRecord("CVE-2025-21836", "6.5", {"6.14"}));
  EXPECT_EQ(StatusAt("CVE-2025-21836", "6.1.100"), "possibly-affected");
}

TEST_F(KernelImportTest, EitherBlockCanMakeAVersionAffected) {
  Import(KernelCnaRecord(kNewFlaw, "6.5", {"6.1.9", "6.8"}, {"6.1.5 6.1.9", "6.1.2 6.2"}), "a.json",
         "linux");
  EXPECT_EQ(StatusAt(kNewFlaw, "6.1.20"), "possibly-affected");
}

TEST_F(KernelImportTest, ARangeIntoALaterMajorVersionHoldsTheBranchesBetween) {
  Import(OtherCnasRecord(kNewFlaw, "5.15.3", "6.2"), "a.json", "linux");
  for (const char* release : {"5.15.3", "5.19.17", "6.1.100"}) {
    EXPECT_EQ(StatusAt(kNewFlaw, release), "affected") << release;
  }
  EXPECT_EQ(StatusAt(kNewFlaw, "6.2"), "fixed");
}

TEST_F(KernelImportTest, AnotherCnaDisputesAMainlineFixButNoStableOne) {
  Import(OtherCnasRecord("CVE-2024-1086", "3.15", "6.10"));  // Ours says 6.8-rc2, and 6.1.76.
  EXPECT_EQ(StatusAt("CVE-2024-1086", "6.9.5"), "possibly-affected");
  EXPECT_EQ(StatusAt("CVE-2024-1086", "6.1.76"), "fixed");
  EXPECT_EQ(StatusAt("CVE-2024-1086", "6.10"), "fixed");
  Import(OtherCnasRecord("CVE-2024-1086", "6.1", "6.1.76"));  // It says nothing of mainline.
  EXPECT_EQ(StatusAt("CVE-2024-1086", "6.9.5"), "fixed");
}

TEST_F(KernelImportTest, ARecordWithAnUnreadableRangeClearsNothing) {
  Json record = KernelCnaRecord(kNewFlaw, "6.5", {"6.8"});
  record["containers"]["cna"]["affected"][0]["versions"].push_back(
      {{"version", "Kernel 6.1 and older"}, {"status", "affected"}});
  Import(record, "a.json", "linux");
  EXPECT_EQ(StatusAt(kNewFlaw, "6.1"), "possibly-affected");
}

TEST_F(KernelImportTest, ARejectedRecordIsDroppedThoughItSaysPublished) {
  const Json record = KernelCnaRecord("CVE-2025-21836", "5.19", {"6.14"});
  EXPECT_THAT(Import(record, "cve/rejected/2025/CVE-2025-21836.json").dropped,
              ElementsAre("linux: CVE-2025-21836"));
  EXPECT_FALSE(Lists("CVE-2025-21836"));
  Import(record, "cve/published/2025/CVE-2025-21836.json");
  EXPECT_TRUE(Lists("CVE-2025-21836"));
}

TEST_F(KernelImportTest, AnOlderRevisionNeverReplacesANewerOne) {
  Import({{"cveMetadata",
           {{"cveId", "CVE-2025-21836"},
            {"state", "REJECTED"},
            {"dateUpdated", "2026-10-02T00:00:00Z"}}}});
  Json older = KernelCnaRecord("CVE-2025-21836", "5.19", {"6.14"});
  older["cveMetadata"]["dateUpdated"] = "2026-10-01T00:00:00Z";
  Import(older);
  EXPECT_FALSE(Lists("CVE-2025-21836"));
}

TEST_F(KernelImportTest, TheCnasOwnTestRecordsAreNotTaken) {
  input_.Write("cve/published/2026/a.json", DumpJson(KernelCnaRecord(kNewFlaw, "6.5", {"6.8"})));
  input_.Write("cve/published/2026/CVE-2026-900001.mbox", "");
  input_.Write("cve/testing/published/a.json", DumpJson(KernelCnaRecord(kNewFlaw, "6.5", {"6.6"})));
  EXPECT_THAT(ImportPath(input_.path(), "linux").unread, IsEmpty());
  EXPECT_EQ(StatusAt(kNewFlaw, "6.7"), "affected");
}

TEST_F(KernelImportTest, UbuntusRecordsAreKeptByReleaseAndPackage) {
  Json record = UbuntuRecord("CVE-2026-31431", "linux-aws", "6.8.0-1055.58");
  const auto stored = [&] {
    KernelCveList list = LoadKernelCves(settings_);
    AddUbuntuRecords(settings_, list);
    return CveIn(SurveyOf("6.8", list), "CVE-2026-31431").cve.ubuntu;
  };
  EXPECT_EQ(Import(record).unrelated, 0);
  EXPECT_EQ(stored(),
            UbuntuRanges({{"24.04/linux-aws", {{"Ubuntu:24.04:LTS", "", "6.8.0-1055.58"}}}}));
  record["withdrawn"] = "2026-09-17T16:39:15Z";
  Import(record);
  EXPECT_THAT(stored(), IsEmpty());
  EXPECT_EQ(Import(UbuntuRecord(kNewFlaw, "linux", "6.8.0-1.1")).kernel_unlisted, 1);
}

TEST_F(KernelImportTest, AMalformedRecordIsNamedAndTheRestAreKept) {
  Json undated = KevEntry("CVE-2026-900002");
  undated.erase("dateAdded");
  const ImportSummary summary =
      Import(KevCatalogue({undated, KevEntry("<b>"), KevEntry(kNewFlaw)}));
  EXPECT_THAT(summary.faults, ElementsAre(HasSubstr("record 1: an entry of KEV has no dateAdded"),
                                          HasSubstr("record 2: '<b>' is not a CVE id")));
  EXPECT_TRUE(Lists(kNewFlaw));
}

}  // namespace
}  // namespace sm
