#include <gmock/gmock.h>

#include "matrices/declarations/product.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

class VariantTest : public ::testing::Test {
 protected:
  Product Variant(const std::string& id, const std::string& yaml) const {
    config_.Write("products/" + id + ".yaml", yaml);
    return FindProduct(LoadProducts({.config = config_.path()}), id);
  }

  Product OfRunc(const std::string& spec) const {
    return Variant("mine", "extends: runc\nspec: " + spec);
  }

  TempFolder config_;
};

TEST_F(VariantTest, APlusAddsToAListAtAnyDepth) {
  Json expected = FindProduct(LoadProducts({}), "runc").document;
  Json& spec = expected["spec"];
  spec["linux"]["maskedPaths"].push_back("/proc/meminfo");
  spec["mounts"].push_back({{"destination", "/work"}, {"options", {"size=1m"}}});
  spec["process"]["rlimits"].push_back({{"type", "RLIMIT_CORE"}, {"hard", 0}});
  spec["hooks"]["poststop"].push_back({{"path", "/bin/true"}});
  const Product product = OfRunc(R"(
  linux: {maskedPaths+: [/proc/meminfo]}
  mounts+: [{destination: /work, options: [size=1m]}]
  process: {rlimits+: [{type: RLIMIT_CORE, hard: 0}]}
  hooks: {poststop+: [{path: /bin/true}]})");
  EXPECT_EQ(product.problem, "");
  EXPECT_EQ(product.document, expected);
  EXPECT_THAT(product.notices, IsEmpty());
}

TEST_F(VariantTest, AdditionsGatherThroughEachLevel) {
  const auto flags = [&](const std::string& id, const std::string& yaml) {
    return Variant(id, yaml).document.at("flags").get<Strings>();
  };
  EXPECT_THAT(flags("gvisor", "flags+: [-a]"), ElementsAre("--network=none", "-a"));
  EXPECT_THAT(flags("mine", "extends: gvisor\nflags+: [1.10]"),
              ElementsAre("--network=none", "-a", "1.10"));
  EXPECT_THAT(flags("mine", "extends: gvisor\nflags+: [-c]\nflags: [-b]"), ElementsAre("-b", "-c"));
  EXPECT_THAT(flags("mine", "extends: gvisor\nflags+: [-c]\nflags: null"), ElementsAre("-c"));
  EXPECT_THAT(flags("mine", "extends: gvisor\nflags+:\n# - -c"),
              ElementsAre("--network=none", "-a"));
  EXPECT_THAT(flags("mine", "extends: bubblewrap\nflags+: [-c]"), ElementsAre("-c"));
  EXPECT_EQ(Variant("mine", "extends: runc\nprotect: /a\nprotect+: [/b]").document["protect"],
            Json({"/a", "/b"}));
}

TEST_F(VariantTest, ANameThatEndsInAPlusIsStillAName) {
  EXPECT_EQ(Variant("mine", "extends: bubblewrap\nfiles: {g++: text}").document["files"],
            Json({{"g++", "text"}}));
}

TEST_F(VariantTest, AWrongAdditionIsRefusedWithItsCause) {
  for (const auto& [spec, fault] : std::map<std::string, std::string>{
           {"{hostname+: [a]}",
            "spec.hostname+: nothing can be added to this key; write 'hostname'"},
           {"{mounts+: {destination: /a}}", "spec.mounts+: expected a list"},
           {"{mounts+: [{type: tmpfs}]}", "spec.mounts+[0]: the key 'destination' is missing"},
           {"{mounts: [{destination: /a, options+: [ro]}]}", "write 'options'"},
           {"{+mounts: []}", "did you mean 'mounts+'?"},
           {"{linux: {maskedPath+: [/a]}}", "did you mean 'maskedPaths+'?"},
           {"{hooks: {a: b, a+: [c]}}", "mine.yaml:2: spec.hooks.a+: only a list can be added to"},
           {"{mounts+: []}\nspec: {mounts+: []}", "appears twice; join the two"}}) {
    EXPECT_THAT(OfRunc(spec).problem, HasSubstr(fault));
  }
  EXPECT_THAT(Variant("mine", "extends: runc\nendpoints+: [nowhere]").problem,
              HasSubstr("mine.yaml:2: endpoints"));
}

TEST(ProductSchemaTest, AnEditorKnowsTheAdditions) {
  const Json keys = ProductSchema()["properties"];
  for (const char* key : {"flags+", "options+", "protect+"}) EXPECT_TRUE(keys.contains(key)) << key;
  EXPECT_FALSE(keys.contains("engine+"));
  EXPECT_EQ(keys.at("/spec/anyOf/0/properties/linux/properties/maskedPaths+/type"_json_pointer),
            "array");
}

TEST_F(VariantTest, NoShippedProductHasANotice) {
  for (const Product& product : LoadProducts({})) EXPECT_THAT(product.notices, IsEmpty());
}

TEST_F(VariantTest, AReplacedOrDeletedListOfMasksIsNoticed) {
  EXPECT_THAT(OfRunc("{linux: {maskedPaths: [/proc/meminfo]}}").notices,
              ElementsAre(AllOf(HasSubstr("drops 10 paths that runc masks"),
                                HasSubstr("/proc/kcore"), HasSubstr("`maskedPaths+`"))));
  EXPECT_THAT(OfRunc("{linux: {readonlyPaths: null}}").notices,
              ElementsAre(HasSubstr("drops 5 paths that runc makes read-only")));
  EXPECT_EQ(OfRunc("{linux: null}").notices.size(), 2);
  EXPECT_THAT(Variant("runc", "spec: {linux: {maskedPaths: []}}").notices,
              ElementsAre(HasSubstr("that the shipped runc masks")));
}

TEST_F(VariantTest, AMaskThatAWiderOneReplacesIsNotDropped) {
  EXPECT_THAT(OfRunc("{linux: {maskedPaths: [/proc/, /sys//firmware], readonlyPaths: []}}").notices,
              IsEmpty());
  EXPECT_THAT(OfRunc("{linux: {maskedPaths: [/proc, /sys/firm]}}").notices,
              ElementsAre(HasSubstr("drops 1 path that runc masks (/sys/firmware)")));
}

TEST_F(VariantTest, ADropIsNoticedThroughSeveralLevelsUntilItIsMended) {
  Variant("first", "extends: runc\nspec: {linux: {maskedPaths+: [/srv]}}");
  Variant("second", "extends: first\nspec: {linux: {maskedPaths: [/proc]}}");
  EXPECT_THAT(
      Variant("third", "extends: second").notices,
      ElementsAre(HasSubstr("runc masks (/sys/firmware)"), HasSubstr("first masks (/srv)")));
  EXPECT_THAT(
      Variant("third", "extends: second\nspec: {linux: {maskedPaths+: [/sys, /srv]}}").notices,
      IsEmpty());
}

TEST_F(VariantTest, AMountThatCoveredAnotherIsNoticed) {
  const std::string project = "{destination: /project, type: bind, source: /srv/project}";
  Variant("first", "extends: runc\nspec: {mounts+: [" + project + R"(,
  {destination: /project/.env, source: /dev/null},
  {destination: /project/.git, source: /srv/project/.git, options: [rbind, ro]}]})");
  EXPECT_THAT(
      Variant("second", "extends: first\nspec: {mounts: [" + project + "]}").notices,
      ElementsAre(AllOf(HasSubstr("(/project/.env, /project/.git)"), Not(HasSubstr("/sys")))));
  EXPECT_THAT(Variant("second", "extends: first\nspec: {mounts: [{destination: /proc}]}").notices,
              IsEmpty());
}

}  // namespace
}  // namespace sm
