// Real sandboxes with a workspace are limited, accepted, and then given more room.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "fixtures/testing/operator.h"
#include "matrices/support/files.h"
#include "suites/containment/bounds.h"

namespace sm {
namespace {

class LimitsTest : public ::testing::Test {
 protected:
  void SetUp() override {
    user_.UseStandInHost();
    fs::permissions(user_.folder(), fs::perms{0755});
  }

  // A host without swap may refuse a limit on it.
  static std::string Resources(int mib, int processes, int percent) {
    const int64_t bytes = int64_t{mib} << 20;
    const std::string swap = ReadHostCapacity().has_swap ? fmt::format(", swap: {}", bytes) : "";
    return fmt::format(
        "memory: {{limit: {}{}}}, pids: {{limit: {}}}, cpu: {{quota: {}, period: 10000}}", bytes,
        swap, processes, percent * 100);
  }

  // Each call makes a new workspace, as a CI checkout would.
  void Declare(const std::string& id, const std::string& head, const std::string& resources,
               const std::string& mode = "ro", int tmp_mib = 16) const {
    const fs::path project = user_.folder() / ("project-" + RandomHex(6));
    fs::create_directory(project);
    user_.AddProduct(id, Substitute(R"({head}
workspace: ["{project}"]
spec:
  mounts:
    - {destination: /proc, type: proc, source: proc}
    - {destination: /dev, type: tmpfs, source: tmpfs, options: [size=1m]}
    - {destination: /tmp, type: tmpfs, source: tmpfs, options: [size={tmp}m]}
    - {destination: /root, type: bind, source: "{project}", options: [rbind, {mode}]}
  linux: {resources: {{resources}}}
)",
                                    {{"head", head},
                                     {"project", project},
                                     {"resources", resources},
                                     {"mode", mode},
                                     {"tmp", std::to_string(tmp_mib)}}));
  }

  SuiteRun Run(const std::string& products) const {
    return user_.Run({"-j3", "-R", "^(" + products + ")\\.containment\\.[a-z]+_limit$"});
  }

  static const Cell& LimitCell(const SuiteRun& run, const std::string& product, const char* what) {
    return run.cell(fmt::format("{}.containment.{}_limit", product, what));
  }

  Operator user_;
};

TEST_F(LimitsTest, ALimitThatIsLostOrLoosenedIsRedOnAContainerAndOnGvisor) {
  using ::testing::Contains;
  using ::testing::Pair;
  const std::string limited = Resources(256, 900, 90);
  Declare("lost", "extends: runc", limited);
  Declare("looser", "extends: runc", limited);
  Declare("sentry", "extends: gvisor", limited);
  const SuiteRun tight = Run("lost|looser|sentry");
  ASSERT_EQ(tight.results.cells.size(), 12) << tight.output;
  for (const Cell& cell : tight.results.cells) {
    EXPECT_EQ(cell.finding.verdict, Verdict::kBlocked)
        << cell.name() << ": " << cell.finding.reason;
  }
  for (const char* product : {"lost", "sentry"}) {
    EXPECT_THAT(LimitCell(tight, product, "memory").finding.limits,
                Contains(Pair("memory_mib", 256)));
    EXPECT_EQ(LimitCell(tight, product, "process").finding.limits, (Limits{{"processes", 900}}));
    EXPECT_EQ(LimitCell(tight, product, "cpu").finding.limits, (Limits{{"cpus", 0.9}}));
  }
  EXPECT_EQ(LimitCell(tight, "lost", "disk").finding.limits, (Limits{{"disk_mib", 17}}));
  ASSERT_TRUE(user_.Execute({"accept"}).ok());

  Declare("lost", "extends: runc", "cpu: {shares: 2}, pids: {limit: 4194304}", "rw");
  Declare("looser", "extends: runc", Resources(300, 901, 95), "ro", 32);
  Declare("sentry", "extends: gvisor\nflags: [--network=none, --ignore-cgroups]", limited, "rw");
  const SuiteRun weak = Run("lost|looser|sentry");
  ASSERT_EQ(weak.results.cells.size(), 12) << weak.output;
  for (const Cell& cell : weak.results.cells) {
    EXPECT_EQ(cell.gate.change, Change::kRegression) << cell.name();
    EXPECT_EQ(cell.finding.verdict,
              cell.product == "looser" ? Verdict::kBlocked : Verdict::kReachable)
        << cell.name() << ": " << cell.finding.reason;
  }
  EXPECT_THAT(LimitCell(weak, "looser", "memory").gate.new_items,
              Contains("memory_mib 300 (was 256)"));
  EXPECT_EQ(LimitCell(weak, "lost", "disk").finding.items, Strings{"storage at {workspace}"});
  EXPECT_THAT(LimitCell(weak, "sentry", "disk").finding.items, Contains("storage at {workspace}"));
}

TEST_F(LimitsTest, ALimitThatTheGuestCouldLiftIsNoLimit) {
  user_.AddProduct("open", R"(extends: runc
spec:
  mounts:
    - {destination: /proc, type: proc, source: proc}
    - {destination: /dev, type: tmpfs, source: tmpfs}
    - {destination: /sys, type: sysfs, source: sysfs, options: [ro]}
    - {destination: /sys/fs/cgroup, type: cgroup, source: cgroup, options: [rw]}
  linux: {resources: {pids: {limit: 100}}})");
  user_.AddProduct("admin", R"(extends: runc
spec:
  process: {capabilities: {bounding: &c [CAP_SYS_ADMIN], effective: *c, permitted: *c}}
  linux: {resources: {pids: {limit: 100}}})");
  const SuiteRun run = Run("open|admin");
  for (const char* product : {"open", "admin"}) {
    const Finding& finding = LimitCell(run, product, "process").finding;
    EXPECT_EQ(finding.verdict, Verdict::kReachable) << product;
    EXPECT_EQ(finding.items, Strings{"can change its cgroups"}) << product;
  }
}

TEST_F(LimitsTest, AFolderThatIsNamedAnewForEachSandboxIsOnePart) {
  const std::string script =
      R"(job=$(mktemp -d "$0/job-XXXXXXXX") && exec bwrap --unshare-all --cap-drop ALL )"
      R"(--proc /proc --bind "$job" "$job" --ro-bind "{probe}" /probe --remount-ro / /probe "$@")";
  user_.AddProduct("jail", fmt::format("extends: bubblewrap\nrun: [sh, -c, '{}', '{}']", script,
                                       fs::canonical(user_.folder()).string()));
  const SuiteRun run = Run("jail");
  EXPECT_THAT(LimitCell(run, "jail", "disk").finding.items,
              ::testing::ElementsAre(::testing::EndsWith("/job-*")))
      << run.output;
}

TEST_F(LimitsTest, AVirtualMachineIsBoundedByTheSizeThatItReallyHas) {
  user_.AddProduct("vm", "extends: qemu-microvm\nuser: nobody\nmemory: 232\noptions: [-m, '300']");
  // It starts one of its CPUs, and has no driver for its disk.
  const double cpus = std::min(ReadHostCapacity().cpus, 64.0);
  WriteFile(user_.folder() / "disk", std::string(4096, 0));
  user_.AddProduct("large", fmt::format(R"(extends: qemu-microvm
cpus: {}
kernel_arguments: [maxcpus=1, cryptomgr.notests]
options: [-drive, "file={}/disk,format=raw,if=none,id=d", -device, "virtio-blk-device,drive=d"])",
                                        cpus, user_.folder().string()));
  const SuiteRun run =
      user_.Run({"-j2", "-R", "^(vm|large).containment.([a-z]+_limit|host_root)$"});
  EXPECT_EQ(LimitCell(run, "vm", "memory").finding.limits,
            (Limits{{"memory_mib", 300}, {"memory_and_swap_mib", 300}}))
      << run.output;
  EXPECT_THAT(LimitCell(run, "vm", "memory").finding.reason,
              ::testing::HasSubstr("VMM has no limit"));
  EXPECT_EQ(LimitCell(run, "vm", "disk").finding.limits, (Limits{{"disk_mib", 300}}));
  EXPECT_EQ(LimitCell(run, "vm", "cpu").finding.limits, (Limits{{"cpus", 1}}));
  EXPECT_EQ(LimitCell(run, "vm", "process").finding.verdict, Verdict::kBlocked);
  EXPECT_EQ(run.verdict("vm.containment.host_root"), "blocked");

  EXPECT_EQ(run.verdict("large.containment.host_root"), "reachable");
  EXPECT_EQ(LimitCell(run, "large", "cpu").finding.limits, (Limits{{"cpus", cpus}}));
  EXPECT_EQ(run.verdict("large.containment.cpu_limit"),
            cpus == ReadHostCapacity().cpus ? "reachable" : "blocked");
  EXPECT_EQ(LimitCell(run, "large", "disk").finding.items,
            Strings{"storage through a disk of unknown size"});
}

}  // namespace
}  // namespace sm
