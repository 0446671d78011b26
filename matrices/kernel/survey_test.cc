#include "matrices/kernel/survey.h"

#include <gmock/gmock.h>

#include "matrices/kernel/sample_survey.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr const char* kAlgifFlaw = "CVE-2026-31431";  // Upstream fixed it in 6.1.170.

std::string Upload(const std::string& version, const std::string& change) {
  return fmt::format(
      "linux ({}) bookworm-security; urgency=high\n\n  * {}\n\n -- A Team <a@example.org>  Fri, 08 "
      "May 2026 21:59:49 +0200\n\n",
      version, change);
}

KernelSurvey OnDebian(const std::string& version, const std::optional<std::string>& changelog,
                      const Strings& installed = {}) {
  KernelBuild build = IdentifyKernel(
      "6.1.0-44-amd64", "#1 SMP PREEMPT_DYNAMIC Debian " + version + " (2026-03-09)", "");
  build.changelog = changelog;
  build.installed = installed;
  return SurveyKernel(ShippedKernelCves(), build);
}

TEST(KernelBuildTest, EachKernelGoesByTheRightNumbers) {
  using enum KernelBuild::Maker;
  struct Case {
    const char* release;
    const char* version;
    KernelBuild::Maker maker;
    const char* upstream;
  };
  for (const Case& one : std::vector<Case>{
           {"6.1.0-59-amd64", "#1 SMP PREEMPT_DYNAMIC Debian 6.1.195-1 (2026-11-01)", kDebian,
            "6.1.195"},
           {"6.12.100+deb12-amd64", "#1 SMP Debian 6.12.100-1~deb12u1 (2026-08-02)", kDebian,
            "6.12.100"},
           {"6.13-amd64", "#1 SMP Debian 6.13~rc7-1~exp1 (2025-01-13)", kDebian, "6.13-rc7"},
           {"6.1.0-59-amd64", "#1 SMP", kOtherVendor, ""},
           {"6.8.0-100-generic", "#100-Ubuntu SMP PREEMPT_DYNAMIC", kUbuntu, ""},
           {"5.14.0-427.13.1.el9_4.x86_64", "#1 SMP", kOtherVendor, ""},
           {"5.14.21-150500.55.65-default", "#1 SMP", kOtherVendor, ""},
           {"6.8.12-4-pve", "#1 SMP PREEMPT_DYNAMIC PMX 6.8.12-4", kOtherVendor, ""},
           {"6.1.112-122.189.amzn2023.x86_64", "#1 SMP", kOtherVendor, ""},
           {"6.11.4-301.fc41.x86_64", "#1 SMP", kUpstream, "6.11.4"},
           {"6.11.4-arch1-1", "#1 SMP", kUpstream, "6.11.4"},
           {"6.8.0-rc3-mine+", "#1 SMP", kUpstream, "6.8.0-rc3"},
           {"6.6.87.2-microsoft-standard-WSL2", "#1 SMP", kUpstream, "6.6.87.2"},
           {"mine", "", kOtherVendor, ""}}) {
    const KernelBuild build = IdentifyKernel(one.release, one.version, "");
    EXPECT_EQ(build.maker, one.maker) << one.release;
    EXPECT_EQ(build.upstream.value_or(Version()).text, one.upstream) << one.release;
  }
}

TEST(KernelBuildTest, OnlyAnUpstreamVersionCanBeTyped) {
  for (const char* typed : {"6.12.85", " v6.12.85\r\n"}) {
    EXPECT_EQ(UpstreamKernel(typed).upstream, ParseRelease("6.12.85"));
  }
  for (const char* typed :
       {"6.1.0-59-amd64", "6.8.0-100", "6.1.195-1", "6", "", "6,1", "6.1.x", "latest"}) {
    EXPECT_THAT(ErrorOf([&] { UpstreamKernel(typed); }), HasSubstr("not an upstream version"))
        << typed;
  }
}

TEST(DebianKernelTest, TheChangelogAddsFixesThoughTheirTitleSaysRevert) {
  const std::string old = Upload("6.1.164-1", "New upstream stable update");
  EXPECT_EQ(StatusIn(OnDebian("6.1.164-1", old), kAlgifFlaw), "affected");
  const std::string fix = "crypto: algif_aead - Revert to operating out-of-place (CVE-2026-31431)";
  EXPECT_EQ(StatusIn(OnDebian("6.1.164-2", Upload("6.1.164-2", fix) + old), kAlgifFlaw), "fixed");
  // So the signed package numbers its newest entry.
  EXPECT_EQ(StatusIn(OnDebian("6.1.164-2", Upload("6.1.164+2", fix) + old), kAlgifFlaw), "fixed");
  for (const char* undoing : {"Revert the fix for CVE-2026-31431", "Revert the previous upload"}) {
    const std::string log = Upload("6.1.164-3", undoing) + Upload("6.1.164-2", fix) + old;
    EXPECT_EQ(StatusIn(OnDebian("6.1.164-3", log), kAlgifFlaw), "possibly-affected") << undoing;
  }
}

TEST(DebianKernelTest, OneCommitsTitleSaysNothingOfThoseAfterIt) {
  const auto status_after = [](const std::string& line) {
    const std::string update = "New upstream stable update:\n    - " + line +
                               "\n    - crypto: algif_aead - copy the data (CVE-2026-31431)";
    return StatusIn(OnDebian("6.1.164-1", Upload("6.1.164-1", update)), kAlgifFlaw);
  };
  EXPECT_EQ(status_after("namespace: refuse an automount below a mount that is in no namespace"),
            "fixed");
  EXPECT_EQ(status_after("crypto: the patches below are not applied"), "possibly-affected");
}

TEST(DebianKernelTest, APackageThatWasUpgradedAfterTheBootFixesNothingYet) {
  const KernelSurvey survey =
      OnDebian("6.1.164-1", Upload("6.1.164+2", "crypto: algif_aead - fix it (CVE-2026-31431)") +
                                Upload("6.1.164-1", "New upstream stable update"));
  EXPECT_EQ(StatusIn(survey, kAlgifFlaw), "affected");
  EXPECT_THAT(survey.notes, ElementsAre("a newer kernel, 6.1.164-2, is installed but not running"));
}

TEST(DebianKernelTest, WithoutItsChangelogUpstreamsFixesStillCount) {
  const std::string of_another =
      Upload("6.1.170-1", "crypto: algif_aead - fix it (CVE-2026-31431)");
  for (const auto& changelog : {std::optional<std::string>(), std::optional(of_another)}) {
    const KernelSurvey survey = OnDebian("6.1.164-1", changelog);
    EXPECT_EQ(StatusIn(survey, kAlgifFlaw), "possibly-affected");
    EXPECT_EQ(StatusIn(survey, "CVE-2024-1086"), "fixed");
    EXPECT_THAT(survey.notes, ElementsAre(HasSubstr("changelog was not found")));
  }
}

TEST(DebianKernelTest, OnlyANewerInstalledKernelIsNamed) {
  const std::string log = Upload("6.1.164-1", "New upstream stable update");
  EXPECT_THAT(
      OnDebian("6.1.164-1", log, {"6.1.0-9-amd64", "6.1.0-44-amd64", "6.1.0-44-rt-amd64"}).notes,
      IsEmpty());
  EXPECT_THAT(OnDebian("6.1.164-1", log, {"6.1.0-47-amd64", "6.12.100+deb12-amd64"}).notes,
              ElementsAre(HasSubstr("6.12.100+deb12-amd64, is installed but not running")));
}

TEST(VendorKernelTest, NothingIsFixedUntilTheOperatorSaysSo) {
  KernelCveList list = ShippedKernelCves();
  const KernelBuild build = IdentifyKernel("6.12.0-55.9.1.el10_0.x86_64", "#1 SMP", "");
  EXPECT_EQ(SurveyKernel(list, build).Unfixed().size(), list.cves.size());
  list.cves[0].fixed_on = {"6.12.0-55.*"};
  list.cves[1].fixed_on = {"6.12.0-56.*"};
  const KernelSurvey survey = SurveyKernel(list, build);
  EXPECT_EQ(survey.cves[0].assessment.status, Status::kFixed);
  EXPECT_EQ(survey.cves[1].assessment.status, Status::kPossiblyAffected);
}

class UbuntuKernelTest : public ::testing::Test {
 protected:
  KernelSurvey Survey(const std::string& id = "", const UbuntuRanges& record = {}) const {
    KernelBuild build = IdentifyKernel("6.8.0-100-generic", "#100-Ubuntu SMP",
                                       "Ubuntu 6.8.0-100.100-generic 6.8.12");
    build.ubuntu_package = package_;
    KernelCveList list = ShippedKernelCves();
    for (KernelCve& cve : list.cves) {
      if (cve.id == id) cve.ubuntu = record;
    }
    return SurveyKernel(list, build);
  }

  std::string StatusBy(const std::string& id, const UbuntuRanges& record) const {
    return StatusIn(Survey(id, record), id);
  }

  static PackageRange FixedIn(const std::string& version,
                              const char* ecosystem = "Ubuntu:24.04:LTS") {
    return {.ecosystem = ecosystem, .fixed = version};
  }

  std::string package_ = "24.04/linux";
};

TEST_F(UbuntuKernelTest, WithoutItsRecordsNothingIsFixed) {
  for (const SurveyedCve& one : Survey().cves) {
    EXPECT_EQ(one.assessment.status, Status::kPossiblyAffected) << one.cve.id;
  }
  EXPECT_THAT(Survey().notes, Contains(HasSubstr("evidence update")));
}

TEST_F(UbuntuKernelTest, TheRecordOfItsOwnPackageDecides) {
  EXPECT_EQ(StatusBy(kAlgifFlaw, {{"24.04/linux", {FixedIn("6.8.0-100.100")}}}), "fixed");
  EXPECT_EQ(StatusBy(kAlgifFlaw, {{"24.04/linux", {FixedIn("6.8.0-99.99")}}}), "fixed");
  EXPECT_EQ(StatusBy(kAlgifFlaw, {{"24.04/linux", {FixedIn("6.8.0-101.101")}}}), "affected");
  EXPECT_EQ(StatusBy(kAlgifFlaw, {{"24.04/linux", {FixedIn("")}}}), "affected");
  EXPECT_EQ(StatusBy(kAlgifFlaw, {{"24.04/linux",
                                   {FixedIn("6.8.0-99.99"), FixedIn("", "Ubuntu:Pro:24.04:LTS")}}}),
            "possibly-affected");
  package_ = "";
  EXPECT_EQ(StatusBy(kAlgifFlaw, {{"24.04/linux", {FixedIn("6.8.0-99.99")}}}), "possibly-affected");
}

TEST_F(UbuntuKernelTest, APackageThatTheRecordOmitsIsClearedOnlyIfUpstreamAgrees) {
  const UbuntuRanges of_others = {{"22.04/linux", {FixedIn("5.15.0-1.1")}},
                                  {"24.04/linux-aws", {FixedIn("6.8.0-1.1")}}};
  EXPECT_EQ(StatusBy(kAlgifFlaw, of_others), "possibly-affected");
  EXPECT_EQ(StatusBy("CVE-2024-1086", of_others), "fixed");
  EXPECT_EQ(StatusBy("CVE-2025-40216", of_others), "not-affected");
  package_ = "23.10/linux";
  EXPECT_EQ(StatusBy("CVE-2025-40216", of_others), "possibly-affected");
}

}  // namespace
}  // namespace sm
