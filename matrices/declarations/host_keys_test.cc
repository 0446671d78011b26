#include <gmock/gmock.h>

#include "matrices/declarations/product.h"
#include "matrices/support/files.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using ::testing::HasSubstr;

class HostKeysTest : public ::testing::Test {
 protected:
  Product Declared(const std::string& keys, const std::string& base = "bubblewrap") const {
    config_.Write("products/mine.yaml", "extends: " + base + "\n" + keys);
    return FindProduct(LoadProducts({.config = config_.path()}), "mine");
  }

  TempFolder config_;
};

TEST_F(HostKeysTest, ConfigIsFilledInAndOnePathIsAList) {
  const Json document =
      Declared("workspace: '{config}/..'\nprotect: /srv/key\nflags: ['${config}']").document;
  EXPECT_EQ(document["workspace"], Json({fs::canonical(config_.path()) / ".."}));
  EXPECT_EQ(document["protect"], Json({"/srv/key"}));
  EXPECT_EQ(document["flags"], Json({"${config}"}));
}

TEST_F(HostKeysTest, APathMustBeAbsolute) {
  EXPECT_THAT(Declared("protect: [/a, ~/.ssh]").problem,
              HasSubstr("mine.yaml:2: protect: '~/.ssh' is not an absolute path; no shell"));
  EXPECT_THAT(Declared("workspace: .").problem, HasSubstr("{config}"));
  EXPECT_THAT(Declared("cwd: src").problem, HasSubstr("cwd: 'src' is not an absolute path"));
  EXPECT_EQ(Declared("cwd: '{workspace}'\nprotect: '{home}/a'").problem, "");
}

TEST_F(HostKeysTest, ANullUnderEnvOutlastsEveryPatch) {
  config_.Write("products/base.yaml", "extends: bubblewrap\nenv: {A: 1, B: two, C: null}");
  const Product product = Declared("env: {B: null, D: true}", "base");
  EXPECT_EQ(product.Patched({{"wrapper", {"nice"}}}).document["env"],
            Json({{"A", "1"}, {"B", nullptr}, {"C", nullptr}, {"D", "true"}}));
  EXPECT_FALSE(Declared("env: null", "base").document.contains("env"));
  EXPECT_THAT(Declared("env: {A=1}").problem, HasSubstr("write NAME: value"));
}

}  // namespace
}  // namespace sm
