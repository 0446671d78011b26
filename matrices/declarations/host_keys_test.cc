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

TEST_F(HostKeysTest, APathMustBeAbsoluteOrInTheConfigurationFolder) {
  EXPECT_THAT(Declared("protect: [/a, ~/.ssh]").problem,
              HasSubstr("mine.yaml:2: protect: '~/.ssh' is not an absolute path; no shell"));
  EXPECT_THAT(
      Declared("workspace+: [project]").problem,
      HasSubstr("mine.yaml:2: workspace+: 'project' is not an absolute path; nor is it in"));
  EXPECT_THAT(Declared("cwd: src").problem, HasSubstr("cwd: 'src' is not an absolute path"));
  EXPECT_EQ(Declared("cwd: '{workspace}'\nprotect: '{home}/a'").problem, "");
}

TEST_F(HostKeysTest, ARelativePathStartsFromTheConfigurationFolder) {
  config_.Write("project/wrap.sh", "#!/bin/sh\n");
  const std::string project = fs::canonical(config_.path()) / "project";
  const Json places =
      Declared("workspace: project\nprotect: [./project/wrap.sh]\ncwd: project").document;
  EXPECT_EQ(places["workspace"], Json({project}));
  EXPECT_EQ(places["protect"], Json({project + "/wrap.sh"}));
  EXPECT_EQ(places["cwd"], project);
  EXPECT_EQ(Declared("run: [./project/wrap.sh, project]").document["run"],
            Json({project + "/wrap.sh", "project"}));
  EXPECT_EQ(Declared("runtime: project/wrap.sh", "runc").document["runtime"], project + "/wrap.sh");
  EXPECT_EQ(Declared("kernel: project/wrap.sh", "qemu-microvm").document["kernel"],
            project + "/wrap.sh");
}

TEST_F(HostKeysTest, AProgramThatWasFoundElsewhereStaysThere) {
  config_.Write("wrap.sh", "#!/bin/sh\n");
  const auto program = [&](const std::string& keys) { return Declared(keys).document["run"][0]; };
  EXPECT_EQ(program("run: [wrap.sh]"), "wrap.sh");
  EXPECT_EQ(program("run: [./wrap.sh]\ncwd: /srv"), "./wrap.sh");
  EXPECT_EQ(program("run: [./wrap.sh]\nuser: nobody\nfiles: {wrap.sh: '#!/bin/sh'}"), "./wrap.sh");

  const TempFolder working;
  working.Write("wrap.sh", "#!/bin/sh\n");
  const fs::path before = fs::current_path();
  fs::current_path(working.path());
  EXPECT_EQ(program("run: [./wrap.sh]"), "./wrap.sh");
  fs::current_path(before);
}

TEST_F(HostKeysTest, AKeyOfAnotherDriverOrLevelIsCalledThat) {
  EXPECT_THAT(
      Declared("env: {A: b}", "e2b").problem,
      HasSubstr("mine.yaml:2: env: the e2b driver has no such key; it is a key of command, "));
  EXPECT_THAT(Declared("options+: [-a]").problem, HasSubstr("it is a key of docker, "));
  EXPECT_THAT(Declared("maskedPaths+: [/a]", "runc").problem,
              HasSubstr("did you mean 'spec.linux.maskedPaths+'?"));
  EXPECT_THAT(Declared("spec: {maskedPaths: [/a]}", "runc").problem,
              HasSubstr("did you mean 'linux.maskedPaths'?"));
  EXPECT_THAT(Declared("flagsx: [-a]").problem, HasSubstr("did you mean 'flags'?"));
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
