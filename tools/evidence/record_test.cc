// What records of each format say of a version. All are made up, in the shapes of real ones.
#include "tools/evidence/record.h"

#include <gmock/gmock.h>

#include "matrices/evidence/evidence.h"
#include "matrices/evidence/status.h"
#include "matrices/evidence/upstream.h"
#include "matrices/support/date.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using ::testing::HasSubstr;

// The one advisory that the records make together, after being stored and read back.
Advisory Flaw(const std::vector<Json>& records, const std::string& engine = "runc") {
  static const std::vector<KnownEngine> engines = LoadKnownEngines({});
  std::vector<Advisory> entries;
  for (const Json& json : records) {
    AdvisoryRecord record = ReadAdvisoryRecord(json, engines);
    for (const Advisory& entry : record.entries[engine]) entries.push_back(Json(entry));
  }
  const std::vector<Advisory> merged = MergeAdvisories({}, entries, {});
  EXPECT_EQ(merged.size(), 1U);
  return merged.at(0);
}

// A letter a version: Affected, Possibly, Fixed, Not affected, or - for not applicable.
std::string Statuses(const Advisory& advisory, const std::string& versions) {
  std::string letters;
  for (const std::string& version : Split(versions)) {
    const Status status = Assess(advisory, {ParseVersion(version).value()}).status;
    letters += std::string_view("APFN-").at(static_cast<size_t>(status));
  }
  return letters;
}

Json Osv(const std::string& keys, const std::string& name = "runc",
         const std::string& ecosystem = "Go") {
  Json affected = Json::parse("{" + keys + "}");
  affected["package"] = {{"name", name}, {"ecosystem", ecosystem}};
  return {{"id", "GO-1"}, {"aliases", {"CVE-2026-9000"}}, {"affected", {affected}}};
}

std::string Events(const std::string& events) {
  return R"("ranges": [{"type": "SEMVER", "events": [)" + events + "]}]";
}

Json Cve(const std::string& otherwise, const std::string& versions) {
  Json product = {{"product", "runc"}, {"versions", Json::parse("[" + versions + "]")}};
  if (!otherwise.empty()) product["defaultStatus"] = otherwise;
  return {{"cveMetadata", {{"cveId", "CVE-2026-9000"}}},
          {"containers", {{"cna", {{"affected", {product}}}}}}};
}

// Each match is "<version>:<update>", or "<key>=<bound> ...".
Json Nvd(const std::string& product, const Strings& matches) {
  Json list = Json::array();
  for (const std::string& text : matches) {
    const bool is_range = Contains(text, '=');
    Json match = {{"vulnerable", true},
                  {"criteria", "cpe:2.3:a:vendor:" + product + ":" + (is_range ? "*:*" : text) +
                                   ":*:*:*:*:*:*"}};
    for (const std::string& bound : is_range ? Split(text) : Strings()) {
      match["version" + Split(bound, "=").at(0)] = Split(bound, "=").at(1);
    }
    list.push_back(match);
  }
  return {{"id", "CVE-2026-9000"},
          {"published", "2019-01-01T00:00:00.000"},
          {"configurations", {{{"nodes", {{{"cpeMatch", list}}}}}}}};
}

Json Github(const std::string& vulnerabilities) {
  return {{"ghsa_id", "GHSA-2222-3333-4444"},
          {"cve_id", "CVE-2026-9000"},
          {"source_code_location", "https://github.com/opencontainers/runc"},
          {"vulnerabilities", Json::parse("[" + vulnerabilities + "]")}};
}

TEST(OsvRecordTest, ListedVersionsCountBesideRanges) {
  const std::string range = Events(R"({"introduced": "0"}, {"fixed": "1.4.3"})");
  EXPECT_EQ(Statuses(Flaw({Osv(range + R"(, "versions": ["1.5.1"])")}), "1.4.2 1.5.0 1.5.1"),
            "AFA");
  EXPECT_EQ(Statuses(Flaw({Osv(R"("versions": ["1.2.0"])")}), "1.1.0 1.2.0 1.5.1"), "NAN");
}

TEST(OsvRecordTest, LastAffectedAndLimitEndARange) {
  const Advisory last = Flaw({Osv(Events(R"({"introduced": "0"}, {"last_affected": "1.1.0"})"))});
  EXPECT_EQ(Statuses(last, "1.1.0 1.1.1 1.5.1"), "ANN");
  const Advisory limited = Flaw({Osv(Events(R"({"introduced": "1.0.0"}, {"limit": "1.2.0"})"))});
  EXPECT_EQ(Statuses(limited, "0.9 1.1.9 1.2.0"), "NAN");
  EXPECT_EQ(Statuses(Flaw({Osv(Events(R"({"introduced": "1.0.0"}, {"limit": "*"})"))}), "9.0"),
            "A");
}

TEST(OsvRecordTest, AFixInsideAnotherRangeIsNone) {
  Json record = Osv(Events(R"({"introduced": "0"}, {"fixed": "1.2.8"})"));
  record["affected"].push_back(
      Osv(Events(R"({"introduced": "0"}, {"fixed": "1.3.3"})"))["affected"][0]);
  EXPECT_EQ(Statuses(Flaw({record}), "1.2.9 1.3.3"), "AF");
}

TEST(OsvRecordTest, EveryVersionIsAffectedUntilASourceKnowsAFix) {
  const Json all = Osv(Events(R"({"introduced": "0"})"));
  EXPECT_EQ(Statuses(Flaw({all}), "1.5.1"), "A");
  EXPECT_EQ(Statuses(Flaw({all, Nvd("runc", {"EndIncluding=1.1.0"})}), "1.5.1"), "A");
  EXPECT_EQ(Statuses(Flaw({all, Nvd("runc", {"EndExcluding=1.2.8"})}), "1.2.7 1.5.1"), "AF");
}

TEST(OsvRecordTest, TagsOfAnOpenCommitRangeClearNothingLater) {
  const auto tags = [](const std::string& end) {
    return Flaw({Osv(R"("versions": ["v1.1.0", "nightly"], "ranges": [{"type": "GIT",
      "events": [{"introduced": "0"})" +
                     end + "]}]")});
  };
  EXPECT_EQ(Statuses(tags(""), "1.1.0 1.5.1"), "AP");
  EXPECT_EQ(Statuses(tags(R"(, {"fixed": "6a112c60"})"), "1.1.0 1.5.1"), "AN");
}

TEST(OsvRecordTest, ADistributionsRecordSpeaksOnlyOfItsOwnPackage) {
  Json record = Osv(Events(R"({"introduced": "0"}, {"fixed": "0.4.0-1ubuntu4"})"), "bubblewrap",
                    "Ubuntu:20.04:LTS");
  record.update({{"id", "UBUNTU-CVE-2026-9000"}, {"aliases", {}}, {"related", {"CVE-2026-9000"}}});
  const Advisory flaw = Flaw({record}, "bubblewrap");
  EXPECT_EQ(flaw.id, "CVE-2026-9000");
  EXPECT_EQ(Statuses(flaw, "0.12.0"), "-");
  const auto packaged = [&](const char* distribution, const char* release, const char* version) {
    const Package package{"bubblewrap", version, "", distribution, release, true};
    return NameOf(Assess(flaw, {ParseVersion(version).value(), false, package}).status);
  };
  EXPECT_EQ(packaged("Ubuntu", "20.04", "0.4.0-1ubuntu3"), "affected");
  EXPECT_EQ(packaged("Ubuntu", "20.04", "0.4.0-1ubuntu4"), "fixed");
  EXPECT_EQ(packaged("Ubuntu", "", "0.4.0-1ubuntu4"), "possibly-affected");
  EXPECT_EQ(packaged("Ubuntu", "24.04", "0.9.0-1"), "not-applicable");
  EXPECT_EQ(packaged("Debian GNU/Linux", "12", "0.8.0-2"), "not-applicable");
  EXPECT_EQ(Statuses(Flaw({record, Nvd("bubblewrap", {"EndExcluding=0.4.1"})}, "bubblewrap"),
                     "0.4.0 0.12.0"),
            "AF");
  EXPECT_EQ(Statuses(Flaw({record, Nvd("bubblewrap", {"-:*"})}, "bubblewrap"), "0.12.0"), "P");
}

TEST(CveRecordTest, TheDefaultStatusCoversTheRest) {
  const std::string range =
      R"({"version": "1.0.0", "lessThanOrEqual": "1.1.4", "status": "affected"})";
  const std::string versions = "0.9 1.1.4 1.1.5 1.5.1";
  EXPECT_EQ(Statuses(Flaw({Cve("unaffected", range)}), versions), "NANN");
  EXPECT_EQ(Statuses(Flaw({Cve("unknown", range)}), versions), "PAPP");
  EXPECT_EQ(Statuses(Flaw({Cve("", range)}), versions), "NAPP");
  EXPECT_EQ(Statuses(Flaw({Cve("affected", R"({"version": "1.2", "lessThan": "1.2.*",
                                               "status": "unaffected"})")}),
                     "1.1.9 1.2.5 1.3.0"),
            "AFA");
}

TEST(CveRecordTest, AnUnknownRestYieldsToASourceThatKnows) {
  const Json record =
      Cve("unknown", R"({"version": "0", "lessThan": "1.2.8", "status": "affected"})");
  EXPECT_EQ(Statuses(Flaw({record}), "1.2.9 1.5.1"), "FP");
  EXPECT_EQ(Statuses(Flaw({record, Nvd("runc", {"EndExcluding=1.2.8"})}), "1.5.1"), "F");
}

TEST(CveRecordTest, AStarIsInfinityWithinItsSeries) {
  const auto below = [](const std::string& bound) {
    return Flaw(
        {Cve("unaffected", R"({"version": "1.2.0", "status": "affected", )" + bound + "}")});
  };
  const std::string versions = "1.1.0 1.2.99 1.3.0 2.0.0";
  EXPECT_EQ(Statuses(below(R"("lessThan": "1.2.*")"), versions), "NANN");
  EXPECT_EQ(Statuses(below(R"("lessThanOrEqual": "1.*")"), versions), "NAAN");
  EXPECT_EQ(Statuses(below(R"("lessThan": "*")"), versions), "NAAA");
}

TEST(CveRecordTest, TheFirstMatchAndItsLastChangeDecide) {
  EXPECT_EQ(Statuses(Flaw({Cve("unaffected", R"(
    {"version": "1.2.8", "lessThan": "1.2.*", "status": "unaffected"},
    {"version": "0", "lessThan": "1.3.3", "status": "affected"})")}),
                     "1.2.7 1.2.9 1.3.0 1.3.3"),
            "AFAF");
  EXPECT_EQ(Statuses(Flaw({Cve("unaffected", R"({"version": "1.0", "lessThan": "2.0",
    "status": "affected", "changes": [{"at": "1.2.8", "status": "unknown"}]})")}),
                     "1.2.7 1.2.9"),
            "AP");
}

TEST(NvdRecordTest, OldFlawsDoNotReachCurrentReleases) {
  const Evidence shipped = LoadEvidence({}, {.document = {{"engine", "firecracker"}}});
  const Advisory listed = Flaw({Nvd("firecracker", {"0.16.0:*", "0.17.0:*"})}, "firecracker");
  EXPECT_EQ(Statuses(listed, "0.15.0 0.16.0 0.17.0 1.16.1"), "NAAN");
  EXPECT_TRUE(FirstFixRelease(shipped, listed).exists);
  const Advisory open = Flaw({Nvd("firecracker", {"EndIncluding=99.0"})}, "firecracker");
  EXPECT_FALSE(FirstFixRelease(shipped, open).exists);
  EXPECT_EQ(
      Statuses(Flaw({Nvd("bubblewrap", {"EndIncluding=0.2.1"})}, "bubblewrap"), "0.2.1 0.12.0"),
      "AN");
  EXPECT_EQ(Statuses(Flaw({Nvd("runc", {"StartExcluding=0.1 EndIncluding=0.2", "1.0.0:rc2"})}),
                     "0.1 0.2 1.0.0-rc2 1.5.1"),
            "NAAN");
}

TEST(NvdRecordTest, ADayBoundsDatedReleasesOnceTheyAreSurelyCutAfterIt) {
  EXPECT_EQ(Statuses(Flaw({Nvd("gvisor", {"EndExcluding=2019-03-15"})}, "gvisor"),
                     "20190311.0 20190318.0 20190325.0 release-20260817.0"),
            "APFF");
  const std::string pseudo =
      R"({"introduced": "0"}, {"fixed": "0.0.0-20190315000000-aaaaaaaaaaaa"})";
  EXPECT_EQ(Statuses(Flaw({Osv(Events(pseudo), "gvisor")}, "gvisor"), "20190318.0 20190325.0"),
            "PF");
}

TEST(NvdRecordTest, WhatItsAnalystsMayHaveLeftOutStaysInDoubt) {
  EXPECT_EQ(Statuses(Flaw({Nvd("cloud_hypervisor", {"20.0:*", "21.1:*"})}, "cloud-hypervisor"),
                     "21.0 53.0"),
            "PN");
  Json record = Nvd("runc", {"EndIncluding=0.2.1"});
  record["descriptions"] = {{{"lang", "en"}, {"value", "Runc before 0.2.3 and Docker before 9.0"}}};
  EXPECT_EQ(Statuses(Flaw({record}), "0.2.2 0.2.3"), "PN");
}

TEST(NvdRecordTest, NeitherProseNorADistributionsEntryBlursARange) {
  const Json packaged = Json::parse(R"({"product": "A Linux 9", "packageName": "runc",
    "defaultStatus": "affected", "versions": [{"version": "4:1.2.8-1.el9", "lessThan": "*",
    "versionType": "rpm", "status": "unaffected"}]})");
  const Json prose = Json::parse(
      R"({"product": "runc", "versions": [{"version": "1.2.7 and prior", "status": "affected"}]})");
  Json record = Nvd("runc", {"EndExcluding=1.2.8"});
  record["affected"] = {{{"affectedData", {prose, packaged}}}};
  EXPECT_EQ(Statuses(Flaw({record}), "1.2.7 1.5.1"), "AF");
  Json cve =
      Cve("unaffected", R"({"version": "0", "lessThanOrEqual": "1.2.7", "status": "affected"})");
  Json& products = cve["containers"]["cna"]["affected"];
  products.push_back(packaged);
  EXPECT_EQ(Statuses(Flaw({cve}), "1.2.7 1.5.1"), "AN");
  products.erase(0);
  EXPECT_EQ(Statuses(Flaw({cve}), "1.5.1"), "P");
}

TEST(NvdRecordTest, AnotherProjectsAdvisoryThatOnlyCitesTheEngineIsLeftOut) {
  const auto is_taken = [](const char* description) {
    const Json record = {
        {"id", "CVE-2026-9000"},
        {"descriptions", {{{"lang", "en"}, {"value", description}}}},
        {"references",
         {{{"url", "https://github.com/an/other/security/advisories/GHSA-2222-3333-4444"}},
          {{"url", "https://github.com/opencontainers/runc/pull/1"}}}}};
    return ReadAdvisoryRecord(record, LoadKnownEngines({})).entries.contains("runc");
  };
  EXPECT_FALSE(is_taken("A flaw in another program"));
  EXPECT_TRUE(is_taken("A flaw in runc, as another program uses it"));
}

TEST(GithubRecordTest, RangesAndPatchedVersionsAreRead) {
  const Advisory global = Flaw({Github(R"({"package": {"ecosystem": "go", "name":
    "github.com/opencontainers/runc"}, "vulnerable_version_range": ">= 1.1.0, < 1.5.9",
    "first_patched_version": "1.5.9"})")});
  EXPECT_EQ(Statuses(global, "1.0.3 1.5.1 1.5.9"), "NAF");
  EXPECT_EQ(global.aliases, Strings{"GHSA-2222-3333-4444"});
  EXPECT_EQ(Statuses(Flaw({Github(R"({"package": {"name": ""}, "vulnerable_version_range": ">=1.1",
                                     "patched_versions": "1.2.8, >= 1.3.3"})")}),
                     "1.2.7 1.3.2 1.5.1"),
            "AAF");
  EXPECT_EQ(Statuses(Flaw({Github("")}), "1.5.1"), "P");
  EXPECT_EQ(Statuses(Flaw({Github(R"({"package": {"name": "libcontainer"}})")}), "1.5.1"), "P");
}

TEST(RecordFieldsTest, AScoreMayBeText) {
  Json record = Nvd("runc", {"1.0:*"});
  for (const auto& [score, read] : {std::pair(Json("7.5"), 7.5), std::pair(Json(7), 7.0),
                                    std::pair(Json("high"), -1.0), std::pair(Json("75"), -1.0)}) {
    record["metrics"]["cvssMetricV31"] = {{{"cvssData", {{"baseScore", score}}}}};
    EXPECT_EQ(Flaw({record}).cvss.value_or(-1), read) << score;
  }
}

TEST(RecordFieldsTest, TimesAreInUtcAndNotInTheFuture) {
  Json record = Nvd("runc", {"1.0:*"});
  for (const auto& [time, utc] : {std::pair("2026-03-01T01:30:00.123+09:00", "2026-02-28T16:30:00"),
                                  std::pair("2026-03-01T23:00:05-0500", "2026-03-02T04:00:05"),
                                  std::pair("2026-03-01T10:00Z", "2026-03-01T10:00:00"),
                                  std::pair("2026-03-01", "2026-03-01T00:00:00")}) {
    record["published"] = record["lastModified"] = time;
    EXPECT_EQ(Flaw({record}).modified, utc);
    EXPECT_EQ(Flaw({record}).published, std::string(utc, 10));
  }
  record["published"] = FormatDate(Today() + std::chrono::days(30));
  EXPECT_THAT(ErrorOf([&] { Flaw({record}); }), HasSubstr("is in the future"));
}

}  // namespace
}  // namespace sm
