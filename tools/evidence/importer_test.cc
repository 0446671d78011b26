#include "tools/evidence/importer.h"

#include <gmock/gmock.h>

#include "matrices/evidence/status.h"
#include "matrices/evidence/store.h"
#include "matrices/support/files.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::string CveRecord(const std::string& id, const std::string& product,
                      const std::string& updated = "2026-01-02") {
  return R"({"cveMetadata": {"cveId": ")" + id + R"(", "datePublished": "2026-01-01T10:00:00Z",
    "dateUpdated": ")" +
         updated + R"("}, "containers": {"cna": {"affected": [{"product": "runc", )" + product +
         "}]}}}";
}

std::string OsvRecord(const std::string& keys, const std::string& ecosystem = "Go") {
  return R"({"modified": "2026-01-02T00:00:00Z", )" + keys + R"(, "affected": [{"package":
    {"name": "runc", "ecosystem": ")" +
         ecosystem + R"("}, "ranges": [{"type": "ECOSYSTEM",
    "events": [{"fixed": "1.2.8"}, {"introduced": "0"}]}]}]})";
}

std::string_view StatusAt(const Advisory& advisory, const std::string& version) {
  return NameOf(Assess(advisory, {ParseVersion(version).value()}).status);
}

class ImporterTest : public ::testing::Test {
 protected:
  ImportSummary ImportPath(const fs::path& path) const {
    Importer importer(settings_);
    importer.AddPath(path);
    return importer.Save();
  }

  ImportSummary Import(const std::string& text) const {
    return ImportPath(input_.Write("record.json", text));
  }

  // With no id if there is none.
  static Advisory Pick(const std::vector<Advisory>& advisories, const std::string& id) {
    for (const Advisory& advisory : advisories) {
      if (advisory.id == id) return advisory;
    }
    return {};
  }

  Advisory Known(const std::string& id, const std::string& engine = "runc") const {
    return Pick(LoadBody(settings_, "advisories", engine).value().advisories, id);
  }

  TempFolder config_;
  TempFolder input_;
  Settings settings_{.config = config_.path()};
};

TEST_F(ImporterTest, ANewAdvisoryIsUnclassifiedAndASecondImportChangesNothing) {
  const std::string record = OsvRecord(R"("id": "GO-1", "aliases": ["CVE-2026-9000"])");
  EXPECT_THAT(Import(record).added, ElementsAre("runc: CVE-2026-9000"));
  EXPECT_EQ(Known("CVE-2026-9000").impact(), kUnclassified);
  EXPECT_EQ(StatusAt(Known("CVE-2026-9000"), "1.2.7"), "affected");
  EXPECT_THAT(Import(record).written, IsEmpty());
}

TEST_F(ImporterTest, AliasesMergeInAnyOrderButTwoCvesNever) {
  Import(OsvRecord(R"("id": "GO-1", "aliases": ["GHSA-a"])"));
  EXPECT_THAT(Import(OsvRecord(R"("id": "GHSA-a", "aliases": ["CVE-2026-9000"])")).dropped,
              IsEmpty());
  EXPECT_THAT(Known("CVE-2026-9000").aliases, ::testing::UnorderedElementsAre("GHSA-a", "GO-1"));
  EXPECT_THAT(Import(OsvRecord(R"("id": "GO-2", "aliases": ["GHSA-a", "CVE-2026-9001"])")).added,
              ElementsAre("runc: CVE-2026-9001"));
}

TEST_F(ImporterTest, ARevisionReplacesItsRecordAndKeepsTheClass) {
  const std::string mine = "schema: 1\nadvisories: [{id: CVE-2026-9000, class: HostDoS}]  # mine\n";
  const fs::path file = config_.Write("evidence/advisories/runc.yaml", mine);
  const auto below = [](const std::string& version) {
    return R"("versions": [{"status": "affected", "version": "< )" + version + R"("}])";
  };
  Import(CveRecord("CVE-2026-9000", below("1.2.8")));
  Import(CveRecord("CVE-2026-9000", below("1.2.9"), "2026-03-01"));
  Import(CveRecord("CVE-2026-9000", below("1.2.8")));
  EXPECT_EQ(StatusAt(Known("CVE-2026-9000"), "1.2.8"), "affected");
  EXPECT_EQ(Known("CVE-2026-9000").impact(), "HostDoS");
  EXPECT_EQ(ReadFile(file), mine);
}

TEST_F(ImporterTest, AWithdrawnEntryGoesButOnlyARejectionTakesItsCve) {
  Import(OsvRecord(R"("id": "GO-1")"));
  EXPECT_THAT(Import(OsvRecord(R"("id": "GO-1", "withdrawn": "2026-02-01T00:00:00Z")")).dropped,
              ElementsAre("runc: GO-1"));
  EXPECT_THAT(Import(OsvRecord(R"("id": "GHSA-b", "aliases": ["CVE-2024-45310"],
                                  "withdrawn": "2026-02-01T00:00:00Z")"))
                  .dropped,
              IsEmpty());
  EXPECT_THAT(Import(R"({"cveMetadata": {"cveId": "CVE-2024-45310", "state": "REJECTED",
                         "dateRejected": "2026-02-01"}})")
                  .dropped,
              ElementsAre("runc: CVE-2024-45310"));
}

TEST_F(ImporterTest, AmbiguousRangesAreNeverNotAffected) {
  for (
      const char* product :
      {R"("versions": [{"status": "affected", "version": "before the rewrite"}])",
       R"("versions": [{"status": "affected", "version": "1.2", "lessThan": "1.2"}])",
       R"("versions": [{"status": "affected", "version": "unspecified", "lessThan": "1.2"}])",
       R"("versions": [{"status": "affected", "version": "0"}], "defaultStatus": "unaffected")",
       R"("versions": [{"status": "unknown", "version": "1.0", "lessThan": "1.2"}])",
       R"("versions": [{"status": "unaffected", "version": "1.2"}], "defaultStatus": "unaffected")",
       R"("versions": [{"status": "affected", "version": "<1.0"},
                           {"status": "affected", "version": "and some later ones"}])",
       R"("versions": [{"status": "unaffected", "version": "0", "lessThan": "1.0"},
                           {"status": "unaffected", "version": "6a112c60"},
                           {"status": "unaffected", "version": "1.2", "lessThan": "*"}],
              "defaultStatus": "affected")"}) {
    ASSERT_THAT(Import(CveRecord("CVE-2026-9000", product)).faults, IsEmpty());
    ASSERT_EQ(Known("CVE-2026-9000").id, "CVE-2026-9000");
    EXPECT_EQ(StatusAt(Known("CVE-2026-9000"), "1.1.5"), "possibly-affected") << product;
  }
  EXPECT_EQ(StatusAt(Known("CVE-2026-9000"), "1.3"), "fixed");
}

TEST_F(ImporterTest, ChangesSplitARange) {
  Import(CveRecord("CVE-2026-9000", R"("versions": [{"status": "affected", "version": "1.0",
    "lessThan": "1.3.3", "changes": [{"at": "1.3.0", "status": "affected"},
                                     {"at": "1.2.8", "status": "unaffected"}]}])"));
  EXPECT_THAT(Known("CVE-2026-9000").affected, ElementsAre(">=1.0 <1.2.8", ">=1.3.0 <1.3.3"));
}

TEST_F(ImporterTest, ADistributionsFixIsNotUpstreams) {
  Import(
      OsvRecord(R"("id": "DSA-1", "upstream": ["CVE-2026-9000", "CVE-2026-9001"])", "Debian:12"));
  EXPECT_EQ(Known("CVE-2026-9001").id, "CVE-2026-9001");
  EXPECT_EQ(StatusAt(Known("CVE-2026-9001"), "1.2.8"), "not-applicable");
}

TEST_F(ImporterTest, GithubsAdvisoriesArriveAloneInListsAndWithNoRange) {
  const auto advisory = [](int number, const std::string& vulnerabilities) {
    return R"({"vulnerabilities": [)" + vulnerabilities + R"(], "ghsa_id": "GHSA-)" +
           std::to_string(number) + R"(", "cve_id": null, "updated_at": "2026-01-01T00:00:00Z",
      "references": ["https://github.com/opencontainers/runc"]})";
  };
  const std::string range = R"({"package": {"ecosystem": "go", "name": "runc"},
                                "vulnerable_version_range": "< 1.5.9"})";
  input_.Write("one.json", advisory(1, range));
  input_.Write("list.json", "[" + advisory(2, range) + "," + advisory(3, "") + "]");
  input_.Write("pages.json", "[[" + advisory(4, range) + "]]");
  input_.Write("unreviewed.json", advisory(5, ""));
  const ImportSummary summary = ImportPath(input_.path());
  EXPECT_THAT(summary.faults, IsEmpty());
  EXPECT_EQ(summary.added.size(), 5U);
  EXPECT_EQ(StatusAt(Known("GHSA-1"), "1.5.1"), "affected");
  EXPECT_EQ(StatusAt(Known("GHSA-5"), "1.5.1"), "possibly-affected");
  EXPECT_THAT(Import(R"({"ghsa_id": "GHSA-1", "withdrawn_at": "2026-02-01T00:00:00Z"})").dropped,
              ElementsAre("runc: GHSA-1"));
  EXPECT_THAT(
      Import(R"({"ghsa_id": "GHSA-9", "cve_id": "CVE-2024-45310", "state": "withdrawn"})").dropped,
      IsEmpty());
}

TEST_F(ImporterTest, NothingInAFolderVanishes) {
  input_.Write("a.json", OsvRecord(R"("id": "GO-1", "vulns": [])"));
  input_.Write("b.json", R"({"vulnerabilities": "none"})");
  input_.Write("c.json", R"({"vulnerabilities": [{"package": {"name": "runc"}}]})");
  input_.Write("d.JSON", OsvRecord(R"("id": "GO-2")"));
  input_.Write("e.json.gz", "");
  fs::create_symlink("gone", input_.path() / "f.json");
  const ImportSummary summary = ImportPath(input_.path());
  EXPECT_THAT(summary.added, ElementsAre("runc: GO-1", "runc: GO-2"));
  EXPECT_THAT(summary.faults,
              ElementsAre(HasSubstr("b.json: not a record"), HasSubstr("c.json: not a record"),
                          HasSubstr("f.json: cannot read")));
  EXPECT_THAT(summary.unread, ElementsAre(HasSubstr("e.json.gz")));
}

TEST_F(ImporterTest, RevisionsAreOrderedAcrossTimeZones) {
  const auto revision = [](const std::string& fix, const std::string& time) {
    return CveRecord("CVE-2026-9000",
                     R"("versions": [{"status": "affected", "version": "< )" + fix + R"("}])",
                     time);
  };
  const std::string older = revision("1.2.8", "2026-03-01T12:00:00+09:00");
  Import(older);
  Import(revision("1.2.9", "2026-03-01T05:00:00Z"));
  Import(older);
  EXPECT_THAT(Known("CVE-2026-9000").fixed, ElementsAre("1.2.9"));
}

TEST_F(ImporterTest, AnotherProductsRecordIsLeftOutEvenIfItCitesTheEngine) {
  const ImportSummary summary = Import(R"({"cveMetadata": {"cveId": "CVE-2026-9000"},
    "containers": {"cna": {"references": [{"url": "https://github.com/opencontainers/runc/pull/1"}],
    "affected": [{"product": "cri-o"}, {"packageName": "libkrun", "defaultStatus": "unaffected"}]}}})");
  EXPECT_EQ(summary.unrelated, 1);
  EXPECT_THAT(summary.written, IsEmpty());
}

TEST_F(ImporterTest, MalformedRecordsAreNamedAndTheRestImported) {
  input_.Write("a.json",
               R"({"vulnerabilities": [{"cve": {"id": "CVE-2026-1", "published": "soon"}}, 7,
    {"cve": {"id": "CVE-2026-9000", "published": "2026-01-01T00:00:00.000", "configurations":
      [{"nodes": [{"cpeMatch": [{"vulnerable": true, "versionEndExcluding": "1.2.8",
        "criteria": "cpe:2.3:a:linuxfoundation:runc:*:*:*:*:*:*:*:*"}]}]}]}}]})");
  input_.Write("b.json", "[" + OsvRecord(R"("id": "GO-1")") + ", {\"id\": ");
  input_.Write("c.json", std::string(1000, '['));
  input_.Write("deep/d.json", OsvRecord(R"("id": "GO-2\u001b[2J")"));
  input_.Write("deep/e.json", CveRecord("CVE-2026-2", R"("versions": "all")"));
  input_.Write("deep/f.json", OsvRecord(R"("id": "GO-3", "published": "2999-01-01T00:00:00Z")"));
  const ImportSummary summary = ImportPath(input_.path());
  EXPECT_THAT(summary.added, ElementsAre("runc: CVE-2026-9000", "runc: GO-1"));
  EXPECT_THAT(
      summary.faults,
      ElementsAre(HasSubstr("a.json, record 1: CVE-2026-1: 'published' is not a plausible"),
                  HasSubstr("a.json, record 2: not a record"), HasSubstr("b.json: not valid JSON"),
                  HasSubstr("c.json: nested more than"),
                  HasSubstr(R"(d.json: 'GO-2\x1b[2J' is not an advisory id)"),
                  HasSubstr("e.json: CVE-2026-2: 'versions' is not a list"),
                  HasSubstr("f.json: GO-3: 'published' is not a plausible")));
}

TEST_F(ImporterTest, DamagedEvidenceIsRefusedAndLeftAlone) {
  const fs::path file = config_.Write("evidence/imported/advisories/runc.json", "{\"schema\": 1,");
  EXPECT_THAT(ErrorOf([&] { Import(OsvRecord(R"("id": "GO-1")")); }), HasSubstr("runc.json"));
  EXPECT_EQ(ReadFile(file), "{\"schema\": 1,");
}

// The upstream records from which the shipped evidence was compiled.
class UpstreamRecordsTest : public ImporterTest {
 protected:
  void SetUp() override {
    if (!SharedFolder()) GTEST_SKIP() << "the upstream records are not in ../shared";
    summary_ = ImportPath(*SharedFolder() / "evidence/advisories");
  }

  // What one record says, with no help from the others or from what ships.
  Advisory Alone(const std::string& engine, const std::string& record) const {
    for (const Advisory& entry : LoadImported(settings_, "advisories", engine).advisories) {
      if (entry.record == record) return entry;
    }
    ADD_FAILURE() << record << " was not imported";
    return {};
  }

  // Calls `check` with each engine's shipped advisories, at each of its releases.
  static void ForEachRelease(
      const std::function<void(const std::string&, const Advisory&, const Strings&)>& check) {
    for (const std::string& engine : BodyNames({}, "advisories")) {
      const Json dates = LoadBody({}, "releases", engine).value().document["releases"];
      Strings releases;
      for (const auto& release : dates.items()) releases.push_back(release.key());
      const Body shipped = LoadBody({}, "advisories", engine).value();
      for (const Advisory& advisory : shipped.advisories) check(engine, advisory, releases);
    }
  }

  ImportSummary summary_;
};

TEST_F(UpstreamRecordsTest, EachFindsItsShippedAdvisory) {
  EXPECT_EQ(summary_.records, 25);
  EXPECT_EQ(summary_.withdrawn, 1);
  EXPECT_EQ(summary_.unrelated, 0);
  EXPECT_THAT(summary_.faults, IsEmpty());
  EXPECT_THAT(summary_.added, IsEmpty());
  EXPECT_THAT(ImportPath(*SharedFolder() / "evidence/advisories").written, IsEmpty());
}

TEST_F(UpstreamRecordsTest, NoneAloneClearsAReleaseThatIsAffected) {
  int compared = 0;
  ForEachRelease([&](const std::string& engine, const Advisory& shipped, const Strings& releases) {
    for (const Advisory& entry : LoadImported(settings_, "advisories", engine).advisories) {
      if (entry.id != shipped.id) continue;
      ++compared;
      for (const std::string& release : releases) {
        if (StatusAt(shipped, release) != "affected") continue;
        EXPECT_THAT(StatusAt(entry, release), ::testing::AnyOf("affected", "possibly-affected"))
            << entry.record << " at " << release;
      }
    }
  });
  EXPECT_EQ(compared, 24);
}

TEST_F(UpstreamRecordsTest, TogetherTheyChangeNoClassOrDateAndOneStatus) {
  Strings changes;
  ForEachRelease([&](const std::string& engine, const Advisory& shipped, const Strings& releases) {
    const Advisory merged = Known(shipped.id, engine);
    EXPECT_EQ(merged.impact(), shipped.impact());
    EXPECT_EQ(merged.public_since(), shipped.public_since());
    for (const std::string& release : releases) {
      if (StatusAt(merged, release) == StatusAt(shipped, release)) continue;
      changes.push_back(shipped.id + " " + release + " " + std::string(StatusAt(merged, release)));
    }
  });
  EXPECT_THAT(changes, ElementsAre("CVE-2025-31133 v1.4.0-rc.3 possibly-affected"));
}

TEST_F(UpstreamRecordsTest, TheirTrapsAreSurvived) {
  const Advisory unbounded = Alone("runc", "cve5:CVE-2025-52881");
  EXPECT_EQ(StatusAt(unbounded, "1.2.9"), "fixed");
  EXPECT_EQ(StatusAt(unbounded, "1.3.2"), "affected");
  EXPECT_THAT(unbounded.aliases, ElementsAre("GHSA-cgrx-mc8f-2prm"));
  EXPECT_EQ(StatusAt(Alone("firecracker", "cve5:CVE-2026-1386"), "1.14.0"), "possibly-affected");
  EXPECT_EQ(StatusAt(Alone("firecracker", "cve5:CVE-2026-5747"), "1.12.1"), "not-affected");
  EXPECT_EQ(StatusAt(Alone("gvisor", "cve5:CVE-2023-7258"), "20260817.0"), "possibly-affected");
  EXPECT_EQ(Alone("runc", "osv:GO-2025-4098").published, "");
  EXPECT_THAT(Alone("runc", "osv:GO-2025-4098").fixed, ElementsAre("1.2.8", "1.3.3", "1.4.0-rc.3"));
  EXPECT_EQ(Known("CVE-2025-27612").id, "");
  EXPECT_EQ(Known("CVE-2026-45782", "cloud-hypervisor").public_since(), "2026-05-14");
}

}  // namespace
}  // namespace sm
