#include "matrices/results/stored.h"

#include <gmock/gmock.h>

#include "matrices/results/traits.h"

namespace sm {
namespace {

using ::testing::ElementsAre;
using ::testing::Optional;

Finding Restored(const Json& stored) {
  Finding finding;
  RestoreFields(stored, finding);
  return finding;
}

// The keys and words of schema 1.
Json EveryField() {
  return Json::parse(R"({
    "kernel": "guest", "unavailable": true, "identifies_nothing": true, "routes": [{"errno": 1}],
    "filter": "partial", "total": 3, "tested": false, "effort": "policy", "setting": "{}",
    "engine": "", "version": "1.2", "as_of": "2026-01-02", "term": "won't-fix", "tier": 2,
    "known_through": {"pins": "2026-01-01"}, "by_class": {"Escape": 1}, "unfixed_escapes": [],
    "advisories": [{"id": "CVE-1", "class": "Escape", "disclosed": "2025-01-01", "why": "so"}],
    "paths": [{"id": "apt", "judged": true, "pins": [{"date": "2024-01-01", "version": "1"}]}]})");
}

TEST(StoredTest, EveryKeyOfSchemaOneGoesIntoItsFieldAndBack) {
  Json stored = EveryField();
  stored["errno"] = 13;
  const Finding finding = Restored(stored);
  EXPECT_FALSE(finding.malformed);
  EXPECT_EQ(finding.details, Json({{"errno", 13}}));
  EXPECT_EQ(finding.kernel, Kernel::kGuest);
  EXPECT_TRUE(finding.layer.declared_only());
  EXPECT_EQ(finding.documentary.term, Cadence::kWontFix);
  EXPECT_EQ(finding.documentary.advisories.value().at(0).details, Json({{"why", "so"}}));
  EXPECT_EQ(finding.documentary.paths.value().at(0).pins.value().at(0).version, "1");
  EXPECT_EQ(StoredFields(finding), stored);
}

TEST(StoredTest, AFieldThatIsNotSetIsNotWritten) {
  EXPECT_EQ(StoredFields({}), Json::object());
  EXPECT_EQ(StoredFields(Restored({{"unavailable", false}})), Json({{"unavailable", false}}));
}

TEST(StoredTest, AWrongValueIsNoticedAndKept) {
  const Json fields = EveryField();
  for (const auto& field : fields.items()) {
    for (const Json& wrong : Json::parse(R"([null, -1, 0.5, 1e308, [1, {}], {"a": []}])")) {
      const Json stored = {{field.key(), wrong}};
      EXPECT_TRUE(Restored(stored).malformed) << stored;
      EXPECT_EQ(StoredFields(Restored(stored)), stored);
    }
  }
  EXPECT_TRUE(Restored(Json::parse(R"({"advisories": [{"class": 1}]})")).malformed);
}

TEST(StoredTest, AWrongValueNeverReadsAsSafe) {
  EXPECT_FALSE(Restored({{"kernel", "Guest"}}).has_own_kernel());
  EXPECT_TRUE(Restored({{"tested", "yes"}}).layer.declared_only());
  EXPECT_TRUE(Restored({{"unavailable", 1}}).unavailable);
  EXPECT_FALSE(Restored({{"identifies_nothing", "true"}}).identifies_nothing);
  EXPECT_THAT(Restored({{"unfixed_escapes", {"CVE-1", 2}}}).documentary.unfixed_escapes,
              Optional(ElementsAre("CVE-1", "2")));
  EXPECT_EQ(Json({{"sudo", false}}).get<SandboxTraits>().sudo, Sudo::kUnknown);
}

TEST(StoredTest, AFieldOutranksADetailOfItsName) {
  const Finding finding{.details = {{"kernel", "guest"}}, .kernel = Kernel::kHost};
  EXPECT_EQ(StoredFields(finding), Json({{"kernel", "host"}}));
}

TEST(StoredTest, ASandboxsTraitsGoIntoTheirFieldsAndBack) {
  const Json stored = Json::parse(R"({"accelerator": "kvm", "engine_per_exec": true,
      "guest_user": "user", "sudo": "none without a password", "runtime": "runc"})");
  const SandboxTraits traits = stored;
  EXPECT_EQ(traits.details, Json({{"runtime", "runc"}}));
  EXPECT_EQ(traits.accelerator, Accelerator::kKvm);
  EXPECT_EQ(traits.sudo, Sudo::kRefused);
  EXPECT_EQ(Json(traits), stored);
}

}  // namespace
}  // namespace sm
