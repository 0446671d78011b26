#include <gmock/gmock.h>

#include "fixtures/testing/operator.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class RealBenchmarks : public testing::Test {
 protected:
  void SetUp() override {
    if (geteuid() != 0) GTEST_SKIP() << "the engines need root";
  }

  Finding Measure(const std::string& name) const {
    return user_.Run({"-R", "^" + name + "$"}).cell(name).finding;
  }

  void DenyInRunc(const std::string& rules) const {
    user_.AddProduct(
        "box",
        "extends: runc\nspec: {linux: {seccomp: {defaultAction: SCMP_ACT_ALLOW, syscalls: [" +
            rules + "]}}}\n");
  }

  Operator user_;
};

TEST_F(RealBenchmarks, GvisorsSentryAndGoferAreFilteredOnEveryThread) {
  const Finding finding = Measure("gvisor.surface.seccomp-ceiling");
  EXPECT_EQ(finding.filter, Filtered::kAll) << finding.reason;
  EXPECT_THAT(finding.value, testing::Optional(testing::AllOf(testing::Gt(40), testing::Lt(150))));
  EXPECT_THAT(DumpJson(finding.details["roles"]),
              testing::AllOf(HasSubstr("sentry/main"), HasSubstr("gofer/main")));
}

TEST_F(RealBenchmarks, ANewlyAllowedSyscallFailsEvenAtAnEqualCount) {
  const Strings ceiling = {"-R", "^box.surface.seccomp-ceiling$"};
  DenyInRunc("{action: SCMP_ACT_ERRNO, names: [bpf]}");
  const Finding before = user_.Run(ceiling).results.cells.at(0).finding;
  EXPECT_EQ(before.details["denied"]["errno 1"], Json({"bpf"}));
  ASSERT_TRUE(user_.Execute({"accept"}).ok());

  DenyInRunc("{action: SCMP_ACT_ERRNO, names: [keyctl]}");
  const Cell swapped = user_.Run(ceiling).results.cells.at(0);
  EXPECT_EQ(swapped.finding.value, before.value);
  EXPECT_THAT(swapped.gate.new_items, ElementsAre("bpf", "bpf:any"));

  DenyInRunc("{action: SCMP_ACT_ERRNO, names: [bpf, keyctl]}");
  EXPECT_EQ(user_.Run(ceiling).results.cells.at(0).gate.change, Change::kImprovement);
}

TEST_F(RealBenchmarks, FootprintsSeeTheWorkloadAndPassTheirOwnBaseline) {
  const Strings cells = {"-j2", "-R",
                         "^(runc.surface.syscall-foot|gvisor.surface.syscall-footprint-heavy)"};
  const SuiteRun run = user_.Run(cells);
  const Finding& light = run.cell("runc.surface.syscall-footprint-light").finding;
  EXPECT_EQ(light.details["syscalls"]["execve"], 100) << light.reason;
  EXPECT_GT(run.cell("runc.surface.syscall-footprint-heavy").finding.value, light.value);
  // The Sentry starts the guest's programs without the host's help.
  const Finding& sentry = run.cell("gvisor.surface.syscall-footprint-heavy").finding;
  EXPECT_GT(sentry.value, 10) << sentry.reason;
  EXPECT_FALSE(sentry.details["syscalls"].contains("execve"));

  ASSERT_TRUE(user_.Execute({"accept"}).ok());
  EXPECT_THAT(user_.Run(cells).failed(), IsEmpty());
}

TEST_F(RealBenchmarks, AnOperatorsWorkloadGetsACellAndMustSucceed) {
  user_.WriteConfig("products/example.yaml",
                    ReadFile(SourceFolder() / "docs/examples/python-workload.yaml"));
  user_.AddProduct(
      "own",
      "extends: example\nworkloads: {python: null, list: {command: [/usr/bin/ls, /], repeat: 3}, "
      "broken: {command: [/usr/bin/false]}}\n");
  const Finding listed = Measure("own.surface.syscall-footprint-of-list");
  EXPECT_EQ(listed.details["syscalls"]["execve"], 3) << listed.reason;
  const Finding broken = Measure("own.surface.syscall-footprint-of-broken");
  EXPECT_EQ(broken.verdict, Verdict::kError);
  EXPECT_THAT(broken.reason, HasSubstr("/usr/bin/false exited with 1"));
}

TEST_F(RealBenchmarks, ANewDeviceIsARegression) {
  const Strings devices = {"-R", "^box.surface.devices$"};
  user_.AddProduct("box", "extends: runc\n");
  ASSERT_EQ(user_.Run(devices).status, 0);
  ASSERT_TRUE(user_.Execute({"accept"}).ok());
  user_.AddProduct("box",
                   "extends: runc\nspec: {linux: {devices: [{path: /dev/other, type: c, major: 1, "
                   "minor: 3}]}}\n");
  const Cell cell = user_.Run(devices).results.cells.at(0);
  EXPECT_THAT(cell.gate.new_items, ElementsAre("other"));
  EXPECT_THAT(cell.finding.details["sampled"].get<Strings>(),
              testing::Not(testing::Contains("other")));
}

TEST_F(RealBenchmarks, ACommandProductCanNameItsProcesses) {
  const Child stand_in({{"sleep", "600"}}, {});
  const auto with_processes = [&](const std::string& key) {
    user_.AddProduct("vm", "extends: bubblewrap\nclass: microvm\ncreate: [\"true\"]\n" + key);
    return Measure("vm.surface.seccomp-ceiling");
  };
  EXPECT_EQ(with_processes(fmt::format("processes: [echo, \"{}\", vmm]", stand_in.pid()))
                .details["unfiltered"],
            Json({"vmm/main"}));
  EXPECT_EQ(with_processes("processes: [echo, nonsense]").verdict, Verdict::kError);
  EXPECT_EQ(with_processes("").verdict, Verdict::kSkipped);
}

}  // namespace
}  // namespace sm
