// The documentary cells and the evidence command, as an operator uses them.
#include <gmock/gmock.h>

#include "fixtures/testing/operator.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr const char* kNewRecord = R"({"id": "CVE-2026-9000", "published": "2026-11-21T00:00:00Z",
  "affected": [{"package": {"name": "firecracker"}}]})";

TEST(DocumentaryTest, AFirstRunIsGreenOnEitherDate) {
  for (const char* as_of : {"", "2026-05-21"}) {
    Operator user;
    user.SetEnv("SANDBOX_MATRIX_AS_OF", as_of);
    const SuiteRun run = user.Run({"-j2", "-L", "kind:documentary", "-E", "installed-engine"});
    EXPECT_EQ(run.status, 0) << run.output;
    EXPECT_EQ(run.verdict("gvisor.cve.history"), *as_of == 0 ? "exposed" : "clear");
  }
}

TEST(DocumentaryTest, AnImportedAdvisoryFailsTheGateUntilItIsAccepted) {
  const Operator user;
  user.AddProduct("mine", "driver: command\nclass: microvm\nengine: firecracker\nrun: [absent]");
  const Strings history = {"-R", "^mine.cve.history"};
  user.Run(history);
  ASSERT_TRUE(user.Execute({"accept"}).ok());
  ASSERT_EQ(user.Run(history).status, 0);

  WriteFile(user.folder() / "new/good.json", kNewRecord);
  WriteFile(user.folder() / "new/bad.json", "{");
  const ExecResult import = user.Execute({"evidence", "import", user.folder() / "new"});
  EXPECT_EQ(import.status, 2);
  EXPECT_THAT(import.err, HasSubstr("bad.json: not valid JSON"));
  EXPECT_THAT(import.out, HasSubstr("new: firecracker: CVE-2026-9000"));

  const SuiteRun run = user.Run(history);
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.cell("mine.cve.history").gate.new_items, ElementsAre("CVE-2026-9000"));
  ASSERT_TRUE(user.Execute({"accept"}).ok());
  EXPECT_THAT(user.Run(history).failed(), IsEmpty());
}

TEST(DocumentaryTest, TheInstalledRuncIsJudgedWithItsPackagesChangelog) {
  const Operator user;
  const SuiteRun run = user.Run({"-R", "^runc.*installed-engine"});
  const Finding& finding = run.cell("runc.cve.installed-engine").finding;
  if (finding.verdict == Verdict::kSkipped) GTEST_SKIP() << finding.reason;
  EXPECT_EQ(run.status, 0) << run.output;
  EXPECT_EQ(finding.details["host_kernel"], run.results.info.kernel);
  if (!finding.details.value("package", "").starts_with("runc 1.1.5+ds1-1+deb12")) {
    GTEST_SKIP() << "the backport is that of Debian 12's runc";
  }
  EXPECT_EQ(finding.documentary.advisories.value().at(0).id, "CVE-2024-21626");
  EXPECT_THAT(finding.documentary.advisories.value().at(0).details.value("why", ""),
              HasSubstr("backported"));
  EXPECT_FALSE(Contains(finding.items, "CVE-2024-21626"));
}

TEST(DocumentaryTest, CheckPassesWhatShipsAndFaultsWhatHasNoSourceOrLiesAhead) {
  const Operator user;
  EXPECT_EQ(user.Execute({"evidence", "check"}).status, 0);
  const std::string head = "schema: 1\nknown_through: 2020-01-01\nsource: a test\n";
  user.WriteConfig("evidence/advisories/qemu.yaml", head);
  const ExecResult stale = user.Execute({"evidence", "check"});
  EXPECT_EQ(stale.status, 0);
  EXPECT_THAT(stale.out, HasSubstr("stale: advisories/qemu: known through 2020-01-01"));
  user.WriteConfig("evidence/policy.yaml", "schema: 1\nfail_when_stale: true");
  EXPECT_EQ(user.Execute({"evidence", "check"}).status, 1);
  EXPECT_THAT(user.Run({"-R", "^qemu-microvm.cve.history"}).output, HasSubstr("stale-advisories"));
  user.WriteConfig("evidence/advisories/qemu.yaml",
                   head + "advisories: [{id: X-1, published: 2999-01-01}]");
  const ExecResult wrong = user.Execute({"evidence", "check"});
  EXPECT_EQ(wrong.status, 2);
  EXPECT_THAT(wrong.err, HasSubstr("X-1 has no source"));
  EXPECT_THAT(wrong.err, HasSubstr("X-1 is dated 2999-01-01, in the future"));
}

}  // namespace
}  // namespace sm
