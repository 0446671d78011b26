// Slips in variables and product files that would otherwise pass unseen, or show a key.
#include <regex>
#include <set>

#include <gmock/gmock.h>

#include "matrices/declarations/product.h"
#include "matrices/support/files.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using ::testing::HasSubstr;

std::string ProblemOf(const std::string& yaml, const TempFolder& config = TempFolder()) {
  config.Write("products/mine.yaml", yaml);
  return FindProduct(LoadProducts({.config = config.path()}), "mine").problem;
}

std::string FaultWithVariable(const std::string& name) {
  const ScopedEnv variable(name, "1");
  return ErrorOf([] { LoadSettings(); });
}

TEST(VariablesTest, AnUnknownOneIsRefusedWithTheNearestName) {
  EXPECT_THAT(FaultWithVariable("SANDBOX_MATRIX_REQUIRED"),
              HasSubstr("did you mean SANDBOX_MATRIX_REQUIRE?"));
  for (const char* name : {"SANDBOX_MATRIX_POLCY", "sandbox_matrix_policy", "SANDBOX_MATRX_POLICY",
                           "SANDBOXMATRIX_POLICY"}) {
    EXPECT_THAT(FaultWithVariable(name), HasSubstr("did you mean SANDBOX_MATRIX_POLICY?"));
  }
  EXPECT_EQ(FaultWithVariable("SANDBOX_POLICY"), "no error");
}

TEST(VariablesTest, OneThatAProductNamesIsTheOperators) {
  const TempFolder config;
  config.Write("products/e2b.yaml", "api_key_variable: SANDBOX_MATRIX_E2B_KEY");
  const ScopedEnv variable("SANDBOX_MATRIX_CONFIG", config.path());
  EXPECT_EQ(FaultWithVariable("SANDBOX_MATRIX_E2B_KEY"), "no error");
  EXPECT_THAT(FaultWithVariable("SANDBOX_MATRIX_E2B"), HasSubstr("not a variable of this suite"));
}

TEST(VariablesTest, EveryOneThatTheSourceNamesIsKnown) {
  const std::regex pattern("^SANDBOX_MATRIX_[A-Z_]*[A-Z]");
  std::set<std::string> names;
  for (const char* place : {"ctest", "docs/examples", "fixtures", "matrices", "suites", "tools"}) {
    for (const auto& entry : fs::recursive_directory_iterator(SourceFolder() / place)) {
      const fs::path& file = entry.path();
      if (!fs::is_regular_file(file) || file.string().ends_with("_test.cc")) continue;
      const std::string text = ReadFile(file);
      for (size_t at = 0; (at = text.find("SANDBOX_MATRIX_", at)) != std::string::npos; ++at) {
        const std::string word = text.substr(at, 60);
        if (std::smatch name; std::regex_search(word, name, pattern)) names.insert(name.str());
      }
    }
  }
  ASSERT_GT(names.size(), 10);
  for (const std::string& name : names) {
    EXPECT_THAT(FaultWithVariable(name), ::testing::Not(HasSubstr("not a variable of this suite")));
  }
}

TEST(EngineNameTest, ASlipOrAProgramsNameIsRefused) {
  for (const auto& [name, meant] :
       std::map<std::string, std::string>{{"Runc", "runc"},
                                          {"runcc", "runc"},
                                          {"bwrap", "bubblewrap"},
                                          {"runsc", "gvisor"},
                                          {"gVisor", "gvisor"},
                                          {"cloud_hypervisor", "cloud-hypervisor"}}) {
    EXPECT_THAT(ProblemOf("extends: runc\nengine: " + name),
                ::testing::AllOf(HasSubstr("mine.yaml:2: engine:"),
                                 HasSubstr("did you mean '" + meant + "'?")));
  }
}

TEST(EngineNameTest, AnotherEngineNeedsNoEvidence) {
  for (const std::string name : {"crun", "youki", "runq", "my-runc", "nsjail", "qemu", "docker"}) {
    EXPECT_EQ(ProblemOf("extends: runc\nengine: " + name), "");
  }
  const TempFolder config;
  config.Write("evidence/advisories/runc2.yaml", "schema: 1");
  EXPECT_EQ(ProblemOf("extends: runc\nengine: runc2", config), "");
}

TEST(YamlFaultTest, NeverQuotesWhatMayBeAKey) {
  for (const std::string yaml :
       {"extends: e2b\napi_key_file: dummy-4711", "extends: e2b\napi_key_variable: dummy-4711",
        "extends: bubblewrap\nrun: mytool -t dummy-4711 exec",
        "extends: e2b\ncreate: {envVars: A=dummy-4711}",
        "extends: e2b\ncreate: {envVars: {API_KEY=dummy-4711: []}}", "api_key_file:dummy-4711",
        "extends: e2b\napi_key_file: *dummy-4711",
        "extends: e2b\nca_file: e2b_0dummy-4711000000"}) {
    EXPECT_THAT(ProblemOf(yaml),
                ::testing::AllOf(HasSubstr("mine.yaml:"), ::testing::Not(HasSubstr("dummy-4711"))));
  }
}

}  // namespace
}  // namespace sm
