// Dummy keys in every place where an operator might put one.
#include <gmock/gmock.h>

#include "fixtures/testing/operator.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

TEST(KeysInLogsTest, NoKeyAndNoRunnersCommandReachesAResultOrALog) {
  Operator user;
  user.SetEnv("SANDBOX_MATRIX_RAW_VALUES", "1");
  user.SetEnv("MY_SERVICE_TOKEN", "canaryinherited");
  const std::string head = "driver: command\nclass: container\nengine: none\n";
  const std::string tells =
      R"([sh, -c, 'echo "refused $1 $MY_SERVICE_TOKEN ##[error]" >&2; exit 1', --token, canaryflag])";
  const std::map<std::string, std::string> products = {
      {"key-file", "extends: e2b\napi_key_file: canary_file"},
      {"key-variable", "extends: e2b\napi_key_variable: canary_variable"},
      {"key-upper",
       "extends: e2b\napi_url: http://127.0.0.1:1\nsandbox_url: "
       "http://127.0.0.1:1\napi_key_variable: CANARY0"},
      {"key-string", head + "run: mytool --token canarystring exec"},
      {"key-program", head + "run: [mytool -t canaryprogram exec]"},
      {"key-run", head + "run: " + tells},
      {"key-create", head + "run: ['{probe}']\ncreate: " + tells},
      {"key-version", head + "run: ['{probe}']\nversion: [sh, -c, 'echo 1.$MY_SERVICE_TOKEN']"}};
  for (const auto& [id, yaml] : products) user.AddProduct(id, yaml);

  const SuiteRun run = user.Run({"-V", "-j2", "-R", "^key-.*\\.(surface.clone3|cve.installed.*)$",
                                 "--output-junit", user.results() / "junit.xml"});
  EXPECT_THAT(run.cell("key-run.surface.clone3").finding.reason,
              ::testing::HasSubstr("refused [redacted] [redacted]"));
  EXPECT_EQ(run.verdict("key-upper.surface.clone3"), "skipped");
  std::map<std::string, std::string> outputs = {{"run", run.output}};
  Strings doctor = {"doctor"};
  for (const auto& [id, yaml] : products) doctor.push_back(id);
  for (const Strings& command : {doctor, Strings{"list"}, Strings{"report"}, Strings{"accept"}}) {
    const ExecResult result = user.Execute(command);
    outputs[command[0]] = result.out + result.err;
  }
  for (const auto& entry : fs::recursive_directory_iterator(user.results())) {
    const fs::path& file = entry.path();
    if (fs::is_regular_file(file)) outputs[file] = ReadFile(file);
  }
  for (const auto& [where, text] : outputs) {
    const size_t key = Lowered(text).find("canary");
    EXPECT_EQ(key, std::string::npos)
        << where << ": " << text.substr(std::min(key, text.size()), 40);
    EXPECT_EQ(text.find("##["), std::string::npos) << where;
  }
}

}  // namespace
}  // namespace sm
