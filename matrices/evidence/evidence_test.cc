// An operator's evidence, alone and laid over what ships.
#include "matrices/evidence/evidence.h"

#include <gmock/gmock.h>

#include "matrices/evidence/cve.h"
#include "matrices/evidence/downstream.h"
#include "matrices/evidence/fuzzing.h"
#include "matrices/evidence/upstream.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class EvidenceTest : public ::testing::Test {
 protected:
  void Write(const std::string& body, const std::string& yaml) const {
    config_.Write("evidence/" + body + ".yaml",
                  "schema: 1\nknown_through: 2026-06-30\nsource: a test\n" + yaml);
  }

  Evidence Load(const std::string& engine, const char* as_of = "", const Json& keys = {}) const {
    Product product{.id = "mine", .document = {{"engine", engine}}, .lineage = {"mine", "daytona"}};
    if (keys.is_object()) product.document.update(keys);
    return LoadEvidence({.config = config_.path(), .as_of = ParseDate(as_of)}, product);
  }

  TempFolder config_;
};

TEST_F(EvidenceTest, AnEngineWithNoEvidenceIsInconclusive) {
  const Evidence evidence = Load("crosvm");
  for (const Finding& finding :
       {JudgeHistory(evidence), JudgeInstalledEngine(evidence, {}, ""), JudgeUpstreamLag(evidence),
        JudgePins(evidence), JudgeInstalledAge(evidence, {}), JudgeFuzzing(evidence, {})}) {
    EXPECT_EQ(finding.verdict, Verdict::kInconclusive);
    EXPECT_THAT(finding.reason, HasSubstr("add it as evidence/"));
  }
}

TEST_F(EvidenceTest, AnIncompleteListIsNeverClear) {
  const std::string list =
      "advisories: [{id: X-1, class: other, published: 2026-01-01, affected: ['<1.1'], fixed: "
      "['1.1']}]";
  Write("releases/crosvm", "releases: {v1.1: 2026-01-01}");
  for (const auto& [head, verdict] :
       {std::pair("", Verdict::kClear),
        std::pair("incomplete: It has gaps.\n", Verdict::kInconclusive)}) {
    Write("advisories/crosvm", head + list);
    const Evidence evidence = Load("crosvm");
    EXPECT_EQ(JudgeHistory(evidence).verdict, verdict);
    EXPECT_EQ(JudgeInstalledEngine(evidence, {ParseVersion("1.1").value()}, "").verdict, verdict);
    EXPECT_EQ(JudgeUpstreamLag(evidence).verdict, verdict);
  }
}

TEST_F(EvidenceTest, ADayByWhichAFlawWasPublicGivesNoLag) {
  Write("releases/crosvm", "releases: {v1.1: 2026-01-01}");
  Write("advisories/crosvm",
        "advisories: [{id: X-1, public_by: 2026-01-01, published: 2026-03-01, fixed: ['1.1']}]");
  EXPECT_EQ(Load("crosvm").advisories.at(0).public_since(), "2026-01-01");
  EXPECT_THAT(JudgeUpstreamLag(Load("crosvm")).reason, HasSubstr("1 whose fix cannot be dated"));
}

TEST_F(EvidenceTest, TheWindowHoldsBothEndsAndWhatHasNoDate) {
  Write("advisories/crosvm", R"(advisories:
  - {id: CVE-2024-1, published: 2024-06-29, class: Escape}
  - {id: CVE-2024-2, published: 2024-06-30, class: Escape}
  - {id: CVE-2026-3, published: 2026-07-09, disclosed: 2026-06-30, class: HostDoS}
  - {id: CVE-2026-4, published: 2026-07-01, class: Escape}
  - {id: CVE-2026-5}
  - {id: CVE-2026-6, published: 2026-01-01, withdrawn: 2026-02-01})");
  const Finding finding = JudgeHistory(Load("crosvm", "2026-06-30"));
  EXPECT_EQ(finding.total, 3);
  EXPECT_THAT(finding.items, ElementsAre("CVE-2026-5", "CVE-2024-2"));
  EXPECT_EQ(Load("crosvm").as_of, "2026-07-01");
}

TEST_F(EvidenceTest, NoAdvisoryIsClearOnlyWithAFuzzer) {
  Write("advisories/crosvm", "advisories: []");
  EXPECT_EQ(JudgeHistory(Load("crosvm")).verdict, Verdict::kUnmeasured);
  Write("fuzzing/crosvm", "harnesses: [{path: fuzz.c, since: 2026-01-01}]");
  EXPECT_EQ(JudgeHistory(Load("crosvm")).verdict, Verdict::kClear);
  EXPECT_EQ(JudgeHistory(Load("crosvm", "2025-12-31")).verdict, Verdict::kUnmeasured);
}

TEST_F(EvidenceTest, AMicrovmWithAPublicFuzzerOccupiesTheQuadrant) {
  Write("fuzzing/libkrun", "steps: {scheduled-runs: {note: a}, public-dashboard: {note: b}}");
  const auto microvms = LoadMicrovmFuzzing({.config = config_.path()});
  EXPECT_EQ(JudgeFuzzing(Load("libkrun"), microvms).verdict, Verdict::kClear);
  EXPECT_EQ(JudgeFuzzing(Load("firecracker"), microvms)
                .details["microvm_with_continuous_fuzzer"]["engines"],
            Json({"libkrun"}));
}

TEST_F(EvidenceTest, LagsAreNeverPooledAcrossModels) {
  Write("releases/crosvm", "releases: {v1.0: 2026-01-01, v1.1: 2026-03-01, v1.2: 2026-06-01}");
  Write("advisories/crosvm", R"(advisories:
  - {id: CVE-2026-1, published: 2026-03-01, fixed: ["1.1"]}
  - {id: CVE-2026-2, published: 2026-04-11, fixed: ["1.0"]}
  - {id: CVE-2026-3, published: 2026-05-01, fixed: ["1.2"]})");
  const Finding finding = JudgeUpstreamLag(Load("crosvm"));
  EXPECT_EQ(finding.details["model"], "mixed");
  EXPECT_EQ(finding.details["models"]["coordinated"]["p95"], 0);
  EXPECT_EQ(finding.details["models"]["silent-fix-first"]["p50"], -100);
  EXPECT_EQ(finding.details["models"]["uncoordinated"]["max"], 31);
  EXPECT_THAT(finding.items, ElementsAre("CVE-2026-3"));
  EXPECT_THAT(JudgeUpstreamLag(Load("crosvm", "2026-05-31")).reason,
              HasSubstr("no fixed release known for CVE-2026-3"));
}

TEST_F(EvidenceTest, APinAgesFromTheDayItIsOvertaken) {
  Write("releases/crosvm", "releases: {v1.0: 2024-01-01, v1.1-rc1: 2025-06-01, v1.1: 2026-01-01}");
  Write("pins/mine", "paths: {main: {follows: pin, pins: [{date: 2024-02-01, version: v1.0}]}}");
  for (const auto& [as_of, term] :
       {std::pair("2026-04-01", "current"), std::pair("2026-04-02", "moderate"),
        std::pair("2026-06-30", "moderate"), std::pair("2026-07-01", "frozen")}) {
    EXPECT_EQ(NameOr(JudgePins(Load("crosvm", as_of)).documentary.term, ""), term) << as_of;
  }
  EXPECT_EQ(JudgePins(Load("crosvm", "2024-01-31")).verdict, Verdict::kInconclusive);
  config_.Write("evidence/policy.yaml", "schema: 1\nfrozen_after_days: 30");
  EXPECT_THAT(JudgePins(Load("crosvm", "2026-04-01")).items, ElementsAre("main:frozen"));
}

TEST_F(EvidenceTest, AForkIsJudgedByTheVersionThatItsSourceDeclares) {
  Write("releases/crosvm", "releases: {v1.0.1: 2026-01-01, v1.0.4: 2026-02-01}");
  Write("advisories/crosvm", R"(advisories:
  - {id: CVE-2026-1001, published: 2026-02-01, affected: ["<1.0.4"], fixed: [1.0.4]}
  - {id: CVE-2026-1002, published: 2026-02-01, affected: [">=1.0.3 <1.0.5"], fixed: [1.0.5]})");
  const auto open_with = [&](const std::string& declares) {
    Write("pins/mine",
          "paths: {main: {follows: pin, pins: [{date: 2026-02-02, version: v1.0.1_abcdef0}]" +
              declares + "}}");
    return JudgePins(Load("crosvm", "2026-03-01")).items;
  };
  EXPECT_THAT(open_with(""), ElementsAre("main:CVE-2026-1001"));
  EXPECT_THAT(open_with(", declares: {v1.0.1_abcdef0: 1.0.4}"), ElementsAre("main:CVE-2026-1002"));
  // Where labels are known to mislead, one that nobody has examined may hide either flaw.
  EXPECT_THAT(open_with(", declares: {v1.0.1_0000000: 1.0.4}"),
              ElementsAre("main:CVE-2026-1001", "main:CVE-2026-1002"));
  EXPECT_THAT(ErrorOf([&] { open_with(", declares: {v1.0.1_abcdef0: newest}"); }),
              HasSubstr("declares: 'newest' is not an upstream version"));
}

TEST_F(EvidenceTest, AllInstallPathsAreJudgedUntilOneIsNamed) {
  EXPECT_EQ(JudgePins(Load("runc")).documentary.term, Cadence::kWontFix);
  EXPECT_EQ(JudgePins(Load("runc", "", {{"install_path", "docker-ce"}})).verdict, Verdict::kClear);
  EXPECT_THAT(ErrorOf([&] { JudgePins(Load("runc", "", {{"install_path", "compos"}})); }),
              HasSubstr("did you mean 'compose'"));
}

TEST_F(EvidenceTest, ADistributionsPackageIsDatedByWhatItLeavesOpen) {
  const Evidence evidence = Load("runc", "2024-08-01");
  const auto term = [&](const char* version, const std::optional<Package>& package) {
    return JudgeInstalledAge(evidence, {ParseVersion(version).value(), false, package})
        .documentary.term;
  };
  EXPECT_EQ(term("1.1.5", std::nullopt), Cadence::kFrozen);
  EXPECT_EQ(term("1.1.5", Package{"runc", "1.1.5-1", ""}), Cadence::kFrozen);
  EXPECT_EQ(term("1.1.5", Package{"runc", "1.1.5-2", "CVE-2024-21626"}), Cadence::kCurrent);
  EXPECT_EQ(term("1.1.13", std::nullopt), Cadence::kCurrent);
}

TEST_F(EvidenceTest, TheOperatorsClassReplacesTheShippedOneByAlias) {
  config_.Write("evidence/advisories/runc.yaml",
                "schema: 1\nadvisories: [{id: GHSA-xjvp-4fhw-gc47, class: Escape}]");
  const Finding finding =
      JudgeInstalledEngine(Load("runc", "2026-08-01"), {ParseVersion("1.3.5").value()}, "6.1");
  EXPECT_EQ(finding.documentary.unfixed_escapes, Strings{"CVE-2026-41579"});
  EXPECT_EQ(finding.documentary.advisories.value().back().details.at("class_source"), "operator");
}

TEST_F(EvidenceTest, StaleEvidenceIsSaidAndFailsOnlyOnRequest) {
  Evidence evidence = Load("gvisor", "2026-05-21");
  evidence.known_through["advisories"] = "2026-01-01";
  evidence.today = "2026-04-01";
  EXPECT_TRUE(JudgeHistory(evidence).details["stale"].empty());
  evidence.today = "2026-04-02";
  EXPECT_EQ(JudgeHistory(evidence).details["stale"][0]["days"], 91);
  EXPECT_EQ(JudgeHistory(evidence).verdict, Verdict::kClear);
  evidence.policy.fail_when_stale = true;
  EXPECT_EQ(JudgeHistory(evidence).verdict, Verdict::kExposed);
  EXPECT_THAT(JudgeHistory(evidence).items, ElementsAre("stale-advisories"));
}

TEST_F(EvidenceTest, AWrittenDateInTheFutureIsRefused) {
  for (const auto& [body, yaml] :
       {std::pair("advisories/runc", "advisories: [{id: CVE-2026-1, published: 2062-12-20}]"),
        std::pair("advisories/runc", "advisories: [{id: CVE-2026-1, disclosed: 2062-12-20}]"),
        std::pair("advisories/runc", "advisories: [{id: CVE-2024-45310, withdrawn: 2062-12-20}]"),
        std::pair("releases/runc", "releases: {v9.0: 2062-12-20}"),
        std::pair("fuzzing/runc", "known_through: 2062-12-20"),
        std::pair("pins/daytona", "paths: {compose: {pins: [{date: 2062-12-20, version: v1}]}}")}) {
    const std::string name = std::string("evidence/") + body + ".yaml";
    const std::filesystem::path file = config_.Write(name, std::string("schema: 1\n") + yaml);
    EXPECT_THAT(ErrorOf([&] { Load("runc"); }),
                ::testing::AllOf(HasSubstr(name), HasSubstr("2062-12-20, in the future")));
    std::filesystem::remove(file);
  }
}

TEST_F(EvidenceTest, AStoredDateInTheFutureOpensAndMovesNothing) {
  const std::string as_of = Load("runc").as_of;
  config_.Write("evidence/imported/advisories/runc.json", R"({"schema": 1,
    "advisories": [{"id": "CVE-2026-1", "published": "2062-12-20"}]})");
  config_.Write(
      "evidence/imported/releases/runc.json",
      R"({"schema": 1, "known_through": "2062-12-20", "releases": {"v9": "2062-12-20"}})");
  config_.Write("evidence/imported/pins/daytona.json", R"({"schema": 1,
    "paths": {"compose": {"pins": [{"date": "2062-12-20", "version": "1.0.3"}]}}})");
  const Evidence evidence = Load("runc");
  EXPECT_EQ(evidence.as_of, as_of);
  EXPECT_THAT(JudgeHistory(evidence).items,
              ::testing::IsSupersetOf({"CVE-2026-1", "CVE-2025-31133"}));
  EXPECT_THAT(JudgePins(evidence).reason, HasSubstr("on 1.0.3"));
}

TEST_F(EvidenceTest, WrongEvidenceIsAnErrorThatNamesItsPlace) {
  const auto error = [&] { return ErrorOf([&] { Load("crosvm"); }); };
  Write("advisories/crosvm", "advisories: [{id: CVE-2026-1, class: Escap}]");
  EXPECT_THAT(error(), HasSubstr("crosvm.yaml:4: advisories[0].class: 'Escap' is not valid"));
  Write("advisories/crosvm", "advisories: [{id: CVE-2026-1, affected: [before 9]}]");
  EXPECT_THAT(error(), HasSubstr("crosvm.yaml: CVE-2026-1: 'before 9' is not a range"));
  config_.Write("evidence/advisories/crosvm.yaml", "schema: 1");
  EXPECT_THAT(error(), HasSubstr("needs the keys known_through and source"));
  Write("crosvm", "");
  EXPECT_THAT(error(), HasSubstr("crosvm.yaml would never be read"));
}

}  // namespace
}  // namespace sm
