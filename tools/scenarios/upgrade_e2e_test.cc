// What earlier releases stored keeps working; see testdata/release-0.1.0.
#include <gmock/gmock.h>

#include "fixtures/testing/operator.h"
#include "matrices/plan/plan.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class UpgradeTest : public ::testing::Test {
 protected:
  UpgradeTest() {
    fs::copy(stored_ / "config", user_.config(), fs::copy_options::recursive);
    user_.SetEnv("SANDBOX_MATRIX_AS_OF", old_.info.as_of);
  }

  SuiteRun RunAsBefore() const { return user_.Run(Concatenate({"-j2"}, old_.info.filter)); }

  fs::path stored_ = SourceFolder() / "tools/scenarios/testdata/release-0.1.0";
  RunResults old_ = LoadResults(stored_);
  Operator user_;
};

TEST_F(UpgradeTest, StoredResultsOpenWhole) {
  const ExecResult report = user_.Execute({"report", stored_, "--format", "json"});
  ASSERT_TRUE(report.ok()) << report.err;
  const Json stored = ReadJsonFile(stored_ / "results.json").flatten();
  const Json opened = ParseJson(report.out, "the report").flatten();
  for (const auto& value : stored.items()) {
    EXPECT_EQ(opened.value(value.key(), Json("missing")), value.value()) << value.key();
  }
  const std::string baseline = ReadFile(user_.config() / "baselines/jail.yaml");
  EXPECT_THAT(user_.Execute({"accept", "--from", stored_}).out, HasSubstr("no baseline changed"));
  EXPECT_EQ(ReadFile(user_.config() / "baselines/jail.yaml"), baseline);
}

TEST_F(UpgradeTest, AnUnchangedSandboxStaysGreenAndIsHeldToItsPartsOnceAcceptedAgain) {
  const SuiteRun run = RunAsBefore();
  ASSERT_EQ(run.status, 0) << run.output;
  for (const Cell& cell : old_.cells) {
    const Cell& now = run.cell(cell.name());
    EXPECT_EQ(now.gate.accepted, cell.gate.accepted) << cell.name();
    EXPECT_EQ(now.gate.acceptance_reason, cell.gate.acceptance_reason) << cell.name();
    EXPECT_EQ(now.finding.verdict, cell.finding.verdict) << cell.name();
  }
  // One is known only from the imported file, and the other has its class from the operator's.
  const Finding& history = run.cell("jail.cve.history").finding;
  EXPECT_THAT(history.items, ::testing::IsSupersetOf({"CVE-2026-900002", "CVE-2026-900003"}));
  EXPECT_EQ(history.documentary.CountOf(kEscape), 1);
  EXPECT_TRUE(user_.Execute({"diff", stored_, user_.results()}).ok());
  EXPECT_TRUE(run.cell("jail.surface.host_folders").gate.acceptance_partial);
  EXPECT_TRUE(run.cell("limited.stackability.pids-max").gate.acceptance_partial);
  EXPECT_THAT(run.output, HasSubstr("ACCEPT AGAIN"));

  ASSERT_TRUE(user_.Execute({"accept"}).ok());
  EXPECT_THAT(ReadFile(user_.config() / "baselines/jail.yaml"), HasSubstr("reason: reviewed"));
  user_.AddProduct("limited", "extends: runc\nspec: {linux: {resources: {pids: {limit: 200}}}}");
  const SuiteRun looser = RunAsBefore();
  EXPECT_THAT(looser.failed(), ::testing::ElementsAre("limited.stackability.pids-max"));
  EXPECT_THAT(looser.output, Not(HasSubstr("ACCEPT AGAIN")));
}

// A cell that came later and did not say so would turn old baselines red.
TEST_F(UpgradeTest, TheFirstRevisionHasNoCellThatTheReleaseLacked) {
  for (const PlannedProduct& planned : MakePlan({.config = user_.config()}).products) {
    const ProductRecord* const then = old_.FindProduct(planned.product.id);
    if (then == nullptr) continue;
    const auto is_first = [](const PlannedCell& cell) {
      return cell.probe.history.added == kFirstRevision;
    };
    EXPECT_EQ(std::ranges::count_if(planned.cells, is_first), then->declared_cells);
  }
}

TEST_F(UpgradeTest, AnExposureInALaterReleasesCellIsPendingUntilAccepted) {
  const fs::path later = user_.folder() / "later";
  fs::create_directory(later);
  for (const fs::path& file : ListFolder(SuiteFolder())) {
    if (file.filename().string().starts_with("sandbox-matrix")) fs::copy(file, later);
  }
  fs::copy(DataFolder(), later / "data", fs::copy_options::recursive);
  WriteFile(later / "data/catalogues/later.yaml", R"(
schema: 1
axis: surface
kind: probe
probes:
  - {id: later, suite: boundary, needs: {local: true}, options: {reading: folders},
     history: {added: 99},
     purpose: A purpose., source: A source., remedy: A remedy.})");
  const auto execute = [&](const Strings& arguments) {
    Launch launch = user_.Command(arguments);
    launch.argv.front() = later / "sandbox-matrix";
    return RunProcess(launch, std::chrono::minutes(5));
  };
  const Strings run = {"run", "-V", "-R", "^jail.surface.(later|host_pid_namespace)"};
  const ExecResult pending = execute(run);
  EXPECT_EQ(pending.status, 0) << pending.out << pending.err;
  EXPECT_THAT(pending.out, ::testing::ContainsRegex("jail.surface.later [. ]*\\*\\*\\*Skipped"));
  EXPECT_THAT(pending.out, HasSubstr("PENDING"));
  user_.SetEnv("SANDBOX_MATRIX_POLICY", "strict");
  EXPECT_EQ(execute(run).status, 1);
  user_.SetEnv("SANDBOX_MATRIX_POLICY", std::nullopt);

  ASSERT_TRUE(execute({"accept"}).ok());
  EXPECT_THAT(execute(run).out, Not(HasSubstr("PENDING")));
  std::string product = ReadFile(user_.config() / "products/jail.yaml");
  user_.AddProduct("jail", product.replace(product.find("/usr/share"), 10, "/usr"));
  EXPECT_EQ(execute(run).status, 1);
}

}  // namespace
}  // namespace sm
