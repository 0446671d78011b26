#include "tools/remedies/export.h"

#include <gmock/gmock.h>

#include "fixtures/process/run.h"
#include "matrices/declarations/yaml.h"
#include "matrices/support/files.h"
#include "tools/remedies/sample_choice.h"

namespace sm {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(ExportTest, EachWordReachesTheEngineAsItWasWritten) {
  const TempFolder folder;
  const fs::path client = folder.Write("client", "#!/bin/sh\nprintf '%s|' \"$@\"\n");
  fs::permissions(client, fs::perms{0755});
  const std::string odd = "A=it's $(x) `y` \"z\" \\\n*";
  const Product product = ShippedWith(
      "docker", {{"client", client}, {"options", {"--env", odd, "--ulimit", "nofile=9"}}});
  const EngineExport exported = ExportHardened(product, ChoiceOf({"deny ptrace"}));
  for (const auto& [name, content] : exported.files) folder.Write("an export/" + name, content);

  const fs::path place = ResolvedPath(folder.path() / "an export");
  EXPECT_EQ(
      RunChecked({{"bash", place / "run.sh", "image"}}, std::chrono::minutes(1)),
      fmt::format("run|--network|none|--runtime|runc|--env|{}|--ulimit|nofile=9|--security-opt|"
                  "seccomp={}/seccomp.json|image|",
                  odd, place.string()));
  const Json service = LoadYaml(place / "compose.yaml", Json::object())["services"]["sandbox"];
  EXPECT_EQ(service, Json({{"environment", {"A=it's $$(x) `y` \"z\" \\\n*"}},
                           {"network_mode", "none"},
                           {"runtime", "runc"},
                           {"security_opt", {"seccomp=./seccomp.json"}}}));
  EXPECT_THAT(exported.notices, testing::ElementsAre(HasSubstr("only run.sh has: --ulimit")));
}

TEST(ExportTest, NothingOfTheSuiteIsLeftInBubblewrapsScript) {
  const ScopedEnv home("HOME", "/root");
  const Product product =
      ShippedWith("bubblewrap", {{"flags", {"--ro-bind", "/", "/", "--setenv", "H", "{home}"}}});
  const EngineExport exported =
      ExportHardened(product, ChoiceOf({"deny ptrace", "hide the home folders"}));
  const std::string& script = exported.files.at("run.sh");
  EXPECT_THAT(script, HasSubstr("exec 99<\"$here\"/seccomp.bpf"));
  EXPECT_THAT(script, HasSubstr("--setenv H /root"));
  for (const char* word : {"{", "probe", "launcher", "sandbox-matrix"})
    EXPECT_THAT(script, Not(HasSubstr(word)));
}

TEST(ExportTest, WhatOnlyTheSuiteProvidesIsRefused) {
  const std::vector<std::pair<Json, std::string>> cases = {
      {{{"flags", {"--bind", "{workspace}", "/work"}}}, "name your folder under `workspace`"},
      {{{"flags", {"--bind", "{dir}", "/scratch"}}}, "uses {dir}"},
      {{{"wrapper", {LauncherProgram(), "--no-new-privs", "--"}}}, "needs the suite's launcher"}};
  for (const auto& one : cases) {
    EXPECT_THAT(ErrorOf([&] { ExportHardened(ShippedWith("bubblewrap", one.first), {}); }),
                HasSubstr(one.second));
  }
}

TEST(ExportTest, AFollowedConfigurationKeepsWhatItsCopyLacks) {
  const TempFolder folder;
  folder.Write("bundle/data/file", "");
  folder.Write("bundle/config.json", R"({"ociVersion": "1.0.2", "root": {"path": "tree"},
      "process": {"args": ["serve"], "env": ["FLAVOUR=plum"], "cwd": "/"},
      "hooks": {"prestart": [{"path": "/bin/true"}]},
      "mounts": [{"destination": "/data", "type": "bind", "source": "data", "options": ["rbind", "ro"]}],
      "linux": {"namespaces": [{"type": "mount"}], "maskedPaths": ["/proc/kcore"]}})");
  folder.Write("products/mine.yaml", "extends: runc\nconfig: bundle\nspec: {hostname: mine}");
  const Product product = FindProduct(LoadProducts({.config = folder.path()}), "mine");
  const Json config =
      Json::parse(ExportHardened(product, ChoiceOf({"mask /proc/uptime"})).files.at("config.json"));
  const fs::path bundle = ResolvedPath(folder.path() / "bundle");
  EXPECT_EQ(config["process"], R"({"args": ["serve"], "env": ["FLAVOUR=plum"], "cwd": "/"})"_json);
  EXPECT_EQ(config["hooks"]["prestart"].size(), 1U);
  EXPECT_EQ(config["hostname"], "mine");
  EXPECT_EQ(config["root"]["path"], (bundle / "tree").string());
  EXPECT_EQ(config["mounts"][0]["source"], (bundle / "data").string());
  EXPECT_EQ(config["linux"]["maskedPaths"], Json({"/proc/kcore", "/proc/uptime"}));
}

}  // namespace
}  // namespace sm
