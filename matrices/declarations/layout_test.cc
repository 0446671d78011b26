#include "matrices/declarations/layout.h"

#include <gmock/gmock.h>

#include "matrices/support/files.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

constexpr const char* kPinned =
    "schema: 1\ncells:\n  leakage.meminfo-total: {verdict: virtualized}\n";
constexpr const char* kEscape = "schema: 1\nadvisories:\n- {id: CVE-2026-1, class: Escape}\n";

class LayoutTest : public ::testing::Test {
 protected:
  static std::string Check(const fs::path& config) {
    return ErrorOf([&] { CheckConfigLayout({.config = config}); });
  }

  static void ExpectRefused(const std::string& content, const Strings& files,
                            const std::string& advice) {
    for (const std::string& file : files) {
      const TempFolder config;
      config.Write(file, content);
      EXPECT_THAT(Check(config.path()),
                  AllOf(HasSubstr(file + ": this file is not read"), HasSubstr(advice)));
    }
  }

  TempFolder config_;
};

TEST_F(LayoutTest, AMisplacedFileIsRefusedWithItsPlace) {
  ExpectRefused(
      kPinned,
      {"baselines/runc", "baselines/runc.json", "baselines/runc.yamll", "baselines/runc.yaml.bak",
       "baselines/runc.yaml ", "baselines/.runc.yaml", "baselines/runc/leakage",
       "baselines/runc/old/leakage.yaml", "runc.yaml", "runc", "baselines.yaml", "pins.json",
       "accepted/2026/runc.yml", "products/baselines/runc.yaml"},
      "a baseline is baselines/<product>.yaml");
  ExpectRefused(kEscape,
                {"Evidence/advisories/runc.yaml", "evidence/advisories/runc.yaml.txt",
                 "evidence/Advisories/runc.yaml", "evidence/runc.yaml", "advisories/runc.yaml",
                 "evidence/advisories/runc/new.yaml", "evidence/imported/advisories/runc.yaml"},
                "evidence is evidence/<kind>/<name>.yaml");
  ExpectRefused("extends: runc",
                {"mine.yaml", "products/mine", "products/team/mine.yaml", "jails/mine.yml"},
                "a product is products/<id>.yaml");
  ExpectRefused("enabled: false", {"runc.yaml", "products/runc.json", "product/mine.yaml"},
                "a product is");
  ExpectRefused("fail_when_stale: true", {"policy.yaml", "evidence/Policy.yaml"},
                "evidence/policy.yaml");
  ExpectRefused("questions: {escape: {}}",
                {"rules.yaml", "Qualification.yaml", "qualification.json"}, "qualification.yaml");
  ExpectRefused(R"({"id": "CVE-2026-1"})", {"evidence/advisories/CVE-2026-1.json"},
                "evidence import");
}

TEST_F(LayoutTest, AMisplacedFileIsRefusedHoweverItWasSaved) {
  for (const std::string content :
       {R"({"schema": 1, "cells": {}})", "\xEF\xBB\xBFschema: 1\r\ncells: {}\r\n",
        "cells:\n\tbroken: [", ""}) {
    ExpectRefused(content,
                  {"baselines/runc.json", "baselines/runc", "baselins/runc.yaml", "runc.yaml"}, "");
  }
  ExpectRefused(std::string("```yaml\n") + kPinned + "```", {"accepted/a.yaml"}, "a baseline is");
  ExpectRefused("extends: runc\ntimeouts:\n\tboot: 3", {"jails/a.yaml"}, "a product is");
}

TEST_F(LayoutTest, AMisspeltFolderIsNamed) {
  ExpectRefused(kPinned, {"baselins/runc.yaml", "BASELINES/runc.yaml", ".baselines/runc.yaml"},
                "did you mean 'baselines'?");
}

TEST_F(LayoutTest, AFolderALevelTooHighOrLowIsRefused) {
  for (const std::string inner : {"sandbox", "ci/sandbox", ".sandbox"}) {
    const TempFolder checkout;
    const fs::path config =
        checkout.Write(inner + "/baselines/runc.yaml", kPinned).parent_path().parent_path();
    fs::create_directory(config / "products");
    EXPECT_EQ(Check(config), "no error");
    for (const fs::path& wrong : {checkout.path(), config / "baselines", config / "products"}) {
      EXPECT_THAT(Check(wrong),
                  HasSubstr("should SANDBOX_MATRIX_CONFIG be " + config.string() + "?"))
          << wrong;
    }
  }
}

TEST_F(LayoutTest, ALinkThatLeadsNowhereIsRefused) {
  for (const std::string name :
       {"baselines", "evidence", "baselines/runc", "baselines/runc.yaml", "evidence/advisories",
        "evidence/imported/advisories/runc.json", "qualification.yaml"}) {
    const TempFolder config;
    fs::create_directories((config.path() / name).parent_path());
    fs::create_symlink("../gone", config.path() / name);
    EXPECT_THAT(Check(config.path()), HasSubstr(name + ": this link leads nowhere"));
  }
}

TEST_F(LayoutTest, WhatIsReadOrPlainlyNotOursIsWelcome) {
  EXPECT_EQ(Check(config_.path()), "no error");
  for (const auto& [file, content] : std::map<std::string, std::string>{
           {"baselines/runc.YML", kPinned},
           {"baselines/runc.YML~", kPinned},
           {"baselines/runc.YML.orig", kPinned},
           {"baselines/gvisor/leakage.yaml", kPinned},
           {"baselines/README.txt", "Reviewed by: us.\nAsk first."},
           {"baselines/runc.md", "# Why\nWe need it."},
           {"baselines/runc.json", R"({"schema": 1, "run": {}, "products": [], "cells": []})"},
           {"baselines/.gitkeep", ""},
           {"products/mine.yaml", "extends: runc"},
           {"products/mine.yaml.j2", "extends: {{ base }}"},
           {"products/mine", "#!/bin/sh\nexec runc \"$@\""},
           {"products/mine.json", R"({"defaultAction": "SCMP_ACT_ERRNO"})"},
           {"products/image/compose.yaml", "services: {a: {image: b}}"},
           {"evidence/policy.yaml", "fail_when_stale: true"},
           {"evidence/advisories/runc.yaml", kEscape},
           {"evidence/imported/advisories/runc.json", R"({"schema": 1, "advisories": []})"},
           {"evidence/downloads/CVE-2026-1.json", R"({"id": "CVE-2026-1"})"},
           {"qualification.yaml", "questions: {}"},
           {"README.md", std::string("```yaml\n") + kPinned + "```"},
           {"product.schema.json", R"({"properties": {"extends": {}}})"},
           {"tsconfig.json", R"({"extends": "./base.json"})"},
           {".yamllint.yaml", "extends: default"},
           {".gitlab-ci.yml", "job: {extends: .base}"},
           {".github/workflows/gate.yml", "on: push\njobs: {}"},
           {".git/runc.yaml", kPinned},
           {".retired/runc.yaml", kPinned},
           {"chart/templates/docker.yaml", "{{ if }}: ["},
           {"results/results.json", R"({"schema": 1, "cells": []})"},
           {"shared/pinned.yaml", kPinned}}) {
    config_.Write(file, content);
  }
  fs::create_directory(config_.path() / "baseline");
  fs::create_symlink("../shared/pinned.yaml", config_.path() / "baselines/docker.yaml");
  fs::create_symlink("gvisor", config_.path() / "baselines/mine");
  fs::create_symlink("me@host.123", config_.path() / "baselines/.#runc.yaml");
  fs::create_symlink("..", config_.path() / "products/up");
  fs::create_symlink("gone", config_.path() / "latest");
  fs::create_symlink("/", config_.path() / "rootfs");
  EXPECT_EQ(Check(config_.path()), "no error");
}

}  // namespace
}  // namespace sm
