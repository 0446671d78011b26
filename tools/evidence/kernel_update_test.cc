// Against a loopback server that stands in for KEV, the CVE Program and OSV.
#include "tools/evidence/kernel_update.h"

#include <gmock/gmock.h>

#include "matrices/kernel/sample_survey.h"
#include "matrices/support/date.h"
#include "matrices/testing/helpers.h"
#include "tools/evidence/sample_kernel_feeds.h"

namespace sm {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class KernelUpdateTest : public ::testing::Test {
 protected:
  ImportSummary Update(const KernelBuild& running = UpstreamKernel("6.1.200")) const {
    Importer importer(settings_);
    FetchKernelCves({.osv_url = feeds_.url() + "/v1/query",
                     .timeout = std::chrono::minutes(1),
                     .sleep = [](std::chrono::seconds) {},
                     .kev_url = feeds_.url() + "/kev.json",
                     .cve_url = feeds_.url() + "/cve"},
                    running, importer);
    return importer.Save();
  }

  KernelCveList List() const { return LoadKernelCves(settings_); }
  bool IsFresh() const { return List().known_through >= started_; }

  ScopedEnv no_proxy_{"no_proxy", "*"};
  std::string started_ = FormatDate(Today());
  TempFolder config_;
  Settings settings_{.config = config_.path()};
  KernelFeeds feeds_;
};

TEST_F(KernelUpdateTest, ItBringsNewEntriesLateFixesAndRejections) {
  feeds_.Answer("/kev.json", KevCatalogue({KevEntry("CVE-2026-900001")}));
  feeds_.Answer("/cve/CVE-2026-900001",
                KernelCnaRecord("CVE-2026-900001", "5.10", {"6.1.201", "7.4"}));
  feeds_.Answer("/cve/CVE-2025-21836",
                KernelCnaRecord("CVE-2025-21836", "5.19", {"6.1.190", "6.14"}));
  feeds_.Answer("/cve/CVE-2026-23240",
                {{"cveMetadata", {{"cveId", "CVE-2026-23240"}, {"state", "REJECTED"}}}});
  const ImportSummary summary = Update();
  EXPECT_THAT(summary.faults, IsEmpty());
  EXPECT_THAT(summary.dropped, ElementsAre("linux: CVE-2026-23240"));
  EXPECT_TRUE(IsFresh());
  const KernelSurvey survey = SurveyOf("6.1.200", List());
  EXPECT_EQ(StatusIn(survey, "CVE-2026-900001"), "affected");
  EXPECT_EQ(StatusIn(survey, "CVE-2025-21836"), "fixed");
  EXPECT_EQ(StatusIn(survey, "CVE-2024-1086"), "fixed");
  EXPECT_THAT(survey.notes, IsEmpty());
  EXPECT_THAT(SurveyOf("6.1.202", List()).notes, ElementsAre(HasSubstr("reaches 6.1.201")));
  EXPECT_THAT(feeds_.asked(), testing::Not(testing::Contains(HasSubstr("UBUNTU"))));
}

TEST_F(KernelUpdateTest, OnUbuntuItAlsoGetsUbuntusRecords) {
  feeds_.Answer("/v1/vulns/UBUNTU-CVE-2026-31431",
                UbuntuRecord("CVE-2026-31431", "linux", "6.8.0-117.117"));
  KernelBuild running =
      IdentifyKernel("6.8.0-100-generic", "", "Ubuntu 6.8.0-100.100-generic 6.8.12");
  EXPECT_THAT(Update(running).faults, IsEmpty());
  KernelCveList list = List();
  AddUbuntuRecords(settings_, list);
  running.ubuntu_package = "24.04/linux";
  EXPECT_EQ(CveIn(SurveyKernel(list, running), "CVE-2026-31431").assessment.fixed_in,
            "6.8.0-117.117");
}

TEST_F(KernelUpdateTest, AWrongAnswerIsAFaultAndTheListKeepsItsDate) {
  feeds_.Answer("/kev.json", Json::object());
  EXPECT_THAT(Update().faults, ElementsAre(HasSubstr("not the catalogue")));
  EXPECT_FALSE(IsFresh());
  feeds_.Answer("/kev.json", KevCatalogue({KevEntry("CVE-2026-900001")}));
  feeds_.Answer("/cve/CVE-2024-1086", KernelCnaRecord("CVE-2024-1085", "5.10", {"5.11"}));
  const ImportSummary summary = Update();
  EXPECT_THAT(summary.faults, ElementsAre(HasSubstr("not the record of CVE-2024-1086")));
  EXPECT_THAT(summary.kernel_added, ElementsAre(HasSubstr("CVE-2026-900001")));
  EXPECT_FALSE(IsFresh());
}

TEST_F(KernelUpdateTest, AServiceThatIsDownIsOneFault) {
  feeds_.RefuseRecords();
  EXPECT_THAT(Update().faults, ElementsAre(HasSubstr("503")));
  EXPECT_FALSE(IsFresh());
}

}  // namespace
}  // namespace sm
