// The shipped evidence: the study's figures, and the baselines that accept it.
#include <map>
#include <set>

#include <gmock/gmock.h>

#include "matrices/evidence/cve.h"
#include "matrices/evidence/downstream.h"
#include "matrices/evidence/fuzzing.h"
#include "matrices/evidence/upstream.h"
#include "matrices/gate/baseline.h"
#include "matrices/results/stored.h"

namespace sm {
namespace {

using ::testing::ElementsAre;

Evidence Shipped(const std::string& product, const std::string& engine,
                 const char* as_of = "2026-05-21") {
  return LoadEvidence({.as_of = ParseDate(as_of)},
                      {.id = product, .document = {{"engine", engine}}, .lineage = {product}});
}

Json RowOf(const Json& rows, const std::string& id) {
  for (const Json& row : rows) {
    if (row["id"] == id) return row;
  }
  return {};
}

Json PathOfProduct(const std::string& product, const std::string& engine, const std::string& path) {
  return RowOf(StoredFields(JudgePins(Shipped(product, engine)))["paths"], path);
}

TEST(StudyTest, CveTotalsAndEscapes) {
  for (const auto& [engine, total, escapes] :
       {std::tuple("firecracker", 2, 2), std::tuple("cloud-hypervisor", 2, 1),
        std::tuple("libkrun", 0, 0), std::tuple("gvisor", 3, 0), std::tuple("runc", 4, 4)}) {
    const Json history = StoredFields(JudgeHistory(Shipped(engine, engine)));
    EXPECT_EQ(history["total"], total) << engine;
    EXPECT_EQ(history["escapes"], escapes) << engine;
  }
}

TEST(StudyTest, TheStudysClassCountsAndTheModelsIsKept) {
  const Json row =
      RowOf(StoredFields(JudgeHistory(Shipped("runc", "runc")))["advisories"], "CVE-2024-45310");
  EXPECT_EQ(row["class"], "Escape");
  EXPECT_EQ(row["class_source"], "study");
  EXPECT_EQ(row["model_class"], "other");
}

TEST(StudyTest, LibkrunIsUnmeasuredAndNeverClear) {
  const Evidence evidence = Shipped("microsandbox", "libkrun");
  EXPECT_EQ(JudgeHistory(evidence).verdict, Verdict::kUnmeasured);
  EXPECT_EQ(JudgeInstalledEngine(evidence, {.own_numbers = true}, "6.1").verdict,
            Verdict::kUnmeasured);
  EXPECT_EQ(JudgeUpstreamLag(evidence).verdict, Verdict::kUnmeasured);
  EXPECT_EQ(JudgePins(evidence).documentary.term, Cadence::kCurrent);
}

TEST(StudyTest, ArrakisIsFrozenFor471Days) {
  const Json path = PathOfProduct("arrakis", "cloud-hypervisor", "self-hosted");
  EXPECT_EQ(path["term"], "frozen");
  EXPECT_EQ(path["age_days"], 471);
  EXPECT_EQ(path["releases_behind"], 12);
  EXPECT_EQ(RowOf(path["advisories"], "CVE-2026-27211")["days_exposed"], 90);
  EXPECT_EQ(RowOf(path["advisories"], "CVE-2026-45782")["days_exposed"], 7);
}

TEST(StudyTest, E2bsHistoryGives290DaysWhereTheStudyHas399) {
  const Json path = PathOfProduct("e2b", "firecracker", "self-hosted");
  EXPECT_EQ(path["term"], "frozen");
  EXPECT_EQ(path["age_days"], 290);
  EXPECT_EQ(path["build_age_days"], 52);
  // The build that was labelled v1.14.1 for two days is 1.14.4, which has the fix.
  EXPECT_EQ(RowOf(path["advisories"], "CVE-2026-5747"), Json());
  EXPECT_EQ(RowOf(path["advisories"], "CVE-2026-1386")["days_exposed"], 116);
  EXPECT_EQ(PathOfProduct("e2b", "firecracker", "cloud")["term"], "opaque");
}

TEST(StudyTest, DaytonaDependsOnTheInstallPath) {
  EXPECT_EQ(PathOfProduct("daytona", "runc", "docker-ce")["term"], "current");
  EXPECT_EQ(PathOfProduct("daytona", "runc", "compose")["term"], "frozen");
  const Json ubuntu = PathOfProduct("daytona", "runc", "ubuntu-runc");
  EXPECT_EQ(ubuntu["term"], "won't-fix");
  EXPECT_EQ(RowOf(ubuntu["advisories"], "CVE-2024-45310")["days_exposed"], 625);
}

TEST(StudyTest, GvisorFixesFirstAndTheOthersCoordinate) {
  const Json gvisor = StoredFields(JudgeUpstreamLag(Shipped("gvisor", "gvisor")));
  std::vector<int> lags;
  for (const Json& row : gvisor["advisories"]) lags.push_back(row["lag_days"]);
  EXPECT_THAT(lags, ElementsAre(-161, -421, -442, -365));
  EXPECT_EQ(gvisor["model"], "silent-fix-first");
  EXPECT_EQ(gvisor["models"]["silent-fix-first"]["p50"], -365);
  for (const char* engine : {"runc", "firecracker", "cloud-hypervisor"}) {
    const Json lag = StoredFields(JudgeUpstreamLag(Shipped(engine, engine)));
    EXPECT_EQ(lag["model"], "coordinated") << engine;
    EXPECT_EQ(lag["models"]["coordinated"]["p50"], 0) << engine;
  }
}

TEST(StudyTest, FuzzingTiers) {
  const auto microvms = LoadMicrovmFuzzing({});
  for (const auto& [engine, tier] :
       {std::pair("gvisor", 1), std::pair("cloud-hypervisor", 2), std::pair("runc", 2),
        std::pair("firecracker", 3), std::pair("libkrun", 3)}) {
    EXPECT_EQ(JudgeFuzzing(Shipped(engine, engine), microvms).documentary.tier, tier) << engine;
  }
  const Finding finding = JudgeFuzzing(Shipped("arrakis", "cloud-hypervisor"), microvms);
  EXPECT_THAT(finding.items, ElementsAre("scheduled-runs", "public-dashboard", "kept-corpus"));
  EXPECT_EQ(finding.details["oss_fuzz"]["enrolled"], true);
  EXPECT_EQ(finding.details["attribution"]["total"], 2);
  EXPECT_EQ(finding.details["microvm_with_continuous_fuzzer"]["occupied"], false);
  EXPECT_EQ(JudgeFuzzing(Shipped("gvisor", "gvisor"), {}).details["oss_fuzz"]["enrolled"], false);
}

TEST(ShippedTest, SecondHandRowsAreShownAndNotCounted) {
  const Evidence evidence = Shipped("cloud-hypervisor", "cloud-hypervisor", "2026-11-20");
  const Finding history = JudgeHistory(evidence);
  EXPECT_EQ(history.total, 2);
  EXPECT_EQ(history.details["second_hand"][0]["id"], "GHSA-3r3x-6hgg-2m38");
  const Finding installed = JudgeInstalledEngine(evidence, {ParseVersion("52.0").value()}, "6.1");
  EXPECT_EQ(installed.verdict, Verdict::kClear);
  EXPECT_THAT(installed.reason,
              ::testing::HasSubstr("GHSA-3r3x-6hgg-2m38, known only second-hand"));
}

TEST(ShippedTest, QemusFixesHoldOnlyInTheBranchesThatGotThem) {
  const Evidence evidence = Shipped("qemu-microvm", "qemu", "");
  const auto status = [&](const char* version, const char* id) {
    const Finding finding = JudgeInstalledEngine(evidence, {ParseVersion(version).value()}, "");
    return RowOf(StoredFields(finding)["advisories"], id)["status"];
  };
  EXPECT_EQ(status("7.2.21", "CVE-2025-11234"), "affected");
  EXPECT_EQ(status("7.2.22", "CVE-2025-11234"), "fixed");
  EXPECT_EQ(status("9.2.4", "CVE-2025-11234"), "possibly-affected");
  EXPECT_EQ(status("10.2.0", "CVE-2025-11234"), "fixed");
  EXPECT_EQ(status("7.2.22", "CVE-2026-3886"), "not-affected");
  EXPECT_EQ(status("11.1.3", "CVE-2026-126657"), "possibly-affected");
}

TEST(ShippedTest, DebiansFirejailIsFrozenThoughNoCveIsOpen) {
  const Build build{.version = ParseVersion("0.9.72").value(),
                    .package = Package{"firejail", "0.9.72-2", ""}};
  const Evidence evidence = Shipped("firejail", "firejail", "");
  EXPECT_THAT(JudgeInstalledEngine(evidence, build, "").items, ElementsAre("firejail-7154"));
  EXPECT_EQ(JudgeInstalledAge(evidence, build).documentary.term, Cadence::kFrozen);
}

TEST(ShippedTest, GvisorsCuseFlawEndsAtTheFirstReleaseKnownToHaveItsFix) {
  const auto status = [](const char* version) {
    const Finding finding =
        JudgeInstalledEngine(Shipped("gvisor", "gvisor", ""), {ParseVersion(version).value()}, "");
    return RowOf(StoredFields(finding)["advisories"], "CVE-2026-96812")["status"];
  };
  EXPECT_EQ(status("release-20260817.0"), "affected");
  EXPECT_EQ(status("release-20260824.0"), "possibly-affected");
  EXPECT_EQ(status("release-20260831.0"), "fixed");
  EXPECT_EQ(status("release-20261102.0"), "fixed");
}

using Exposures = std::map<std::string, std::set<std::string>>;  // Items by cell.

// The days from the study's on that can change what is exposed. Empty text is the default day.
std::set<std::string> TellingDays(const std::string& product, const std::string& engine) {
  std::set<std::string> days = {"2026-05-21", "2026-07-01", "2026-09-01", "2026-10-15", ""};
  for (const Advisory& advisory : Shipped(product, engine, "").advisories) {
    if (advisory.public_since() > "2026-05-21") days.insert(advisory.public_since());
  }
  return days;
}

// What the product's cells can find, whichever version is installed.
void AddShippedExposures(const std::string& product, const std::string& engine,
                         Exposures& exposures) {
  const auto add = [&](const std::string& cell, const Finding& finding) {
    if (finding.verdict != Verdict::kExposed) return;
    exposures[cell].insert(finding.items.begin(), finding.items.end());
  };
  for (const std::string& as_of : TellingDays(product, engine)) {
    const Evidence evidence = Shipped(product, engine, as_of.c_str());
    add("cve.history", JudgeHistory(evidence));
    add("patch.upstream-lag", JudgeUpstreamLag(evidence));
    add("patch.pin", JudgePins(evidence));
    add("fuzzing.posture", JudgeFuzzing(evidence, {}));
    // Every advisory may affect a fork that numbers itself.
    add("cve.installed-engine", JudgeInstalledEngine(evidence, {.own_numbers = true}, ""));
    const Build oldest{evidence.releases.front().version, evidence.own_numbers};
    add("patch.installed-engine", JudgeInstalledAge(evidence, oldest));
  }
}

TEST(ShippedTest, BaselinesAcceptExactlyTheShippedEvidence) {
  for (const std::string& product : BodyNames({}, "pins")) {
    Exposures accepted;
    for (const auto& [cell, entry] : LoadShippedBaseline(product).cells) {
      if (entry.verdict != Verdict::kExposed || cell == "cve.host-kernel") continue;
      accepted[cell].insert(entry.items.value().begin(), entry.items.value().end());
    }
    // Podman's pins name no engine, since it takes whichever of the two is its default.
    const Json pins = LoadBody({}, "pins", product).value().document;
    Exposures found;
    for (const std::string engine : pins.value("engine", Json({"crun", "runc"}))) {
      AddShippedExposures(product, engine, found);
    }
    EXPECT_TRUE(accepted == found) << product << " should accept " << Json(found).dump();
  }
}

TEST(ShippedTest, EveryProductWithAKnownEngineHasPinsForIt) {
  for (const Product& product : LoadProducts({})) {
    if (!BodyNames({}, "advisories").contains(product.engine())) continue;
    const auto pins = LoadBody({}, "pins", product.id);
    ASSERT_TRUE(pins) << product.id;
    EXPECT_EQ(pins->document.value("engine", product.engine()), product.engine()) << product.id;
  }
}

}  // namespace
}  // namespace sm
