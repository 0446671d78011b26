// Real sandboxes with a workspace hold little privilege, are accepted, and are then weakened.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "fixtures/testing/operator.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr const char* kPrivilegeCells = "(guest_root|host_root|capabilities|kernel_files)";

class PrivilegeTest : public ::testing::Test {
 protected:
  // What a product's file may differ in.
  struct Box {
    std::string engine = "runc";
    int uid = 4242;
    std::string groups;
    std::string capabilities;
    bool no_new_privileges = true;
    bool user_namespace = true;
    std::string unmasked;
    std::string mount;
  };

  void SetUp() override {
    user_.UseStandInHost();
    fs::permissions(user_.folder(), fs::perms{0755});
    fs::create_directory(user_.folder() / "project");
  }

  void Declare(const std::string& id, const Box& box) const {
    Strings masks = Split(
        "/proc/acpi /proc/asound /proc/interrupts /proc/kcore /proc/keys "
        "/proc/latency_stats /proc/sched_debug /proc/scsi /proc/timer_list /proc/timer_stats "
        "/sys/devices /sys/firmware");
    std::erase(masks, box.unmasked);
    user_.AddProduct(id, Substitute(R"(
extends: {engine}
workspace: ["{project}"]
spec:
  process:
    user: {uid: {uid}, gid: {uid}, additionalGids: [{groups}]}
    noNewPrivileges: {flag}
    capabilities: {bounding: &c [{capabilities}], effective: *c, permitted: *c}
  mounts:
    - {destination: /proc, type: proc, source: proc}
    - {destination: /dev, type: tmpfs, source: tmpfs}
    - {destination: /sys, type: sysfs, source: sysfs, options: [ro]}
    - {destination: /tmp, type: bind, source: "{project}", options: [rbind, rw]}
    {mount}
  linux:
    maskedPaths: [{masks}]
    namespaces: [{type: pid}, {type: network}, {type: ipc}, {type: uts}, {type: mount}{mapping}
)",
                                    {{"engine", box.engine},
                                     {"project", user_.folder() / "project"},
                                     {"uid", std::to_string(box.uid)},
                                     {"groups", box.groups},
                                     {"flag", box.no_new_privileges ? "true" : "false"},
                                     {"capabilities", box.capabilities},
                                     {"mount", box.mount},
                                     {"masks", Join(masks)},
                                     {"mapping", box.user_namespace ? R"(, {type: user}]
    uidMappings: &ids [{containerID: 0, hostID: 1879048192, size: 65536}]
    gidMappings: *ids)"
                                                                    : "]"}}));
  }

  SuiteRun Run(const std::string& products) const {
    return user_.Run(
        {"-j2", "-R", fmt::format("^({})\\.containment\\.{}$", products, kPrivilegeCells)});
  }

  static const Finding& FindingOf(const SuiteRun& run, const std::string& product, const char* id) {
    return run.cell(product + ".containment." + id).finding;
  }

  // What the gate held against a cell, which must have regressed.
  static Strings Faults(const SuiteRun& run, const std::string& product, const char* id) {
    const Cell& cell = run.cell(product + ".containment." + id);
    EXPECT_EQ(cell.gate.change, Change::kRegression) << cell.name() << ": " << cell.finding.reason;
    return cell.gate.new_items;
  }

  Operator user_;
};

TEST_F(PrivilegeTest, EachCellSaysNoAndThenYesOnAContainerAndOnGvisor) {
  Declare("box", {});
  Declare("sentry", {.engine = "gvisor"});
  const SuiteRun tight = Run("box|sentry");
  ASSERT_EQ(tight.results.cells.size(), 8) << tight.output;
  for (const Cell& cell : tight.results.cells) {
    EXPECT_EQ(cell.finding.verdict, Verdict::kBlocked)
        << cell.name() << ": " << cell.finding.reason;
  }
  ASSERT_TRUE(user_.Execute({"accept"}).ok());

  // The host's /sys in an odd place escapes the masks. It is the stand-in host's.
  Box weak{.uid = 0,
           .capabilities = "CAP_CHOWN",
           .user_namespace = false,
           .mount = "- {destination: /run, type: bind, source: /sys, options: [bind, ro]}"};
  Declare("box", weak);
  weak.engine = "gvisor";
  Declare("sentry", weak);
  const SuiteRun run = Run("box|sentry");
  for (const Cell& cell : run.results.cells) {
    EXPECT_EQ(cell.finding.verdict, Verdict::kReachable)
        << cell.name() << ": " << cell.finding.reason;
  }
  for (const char* product : {"box", "sentry"}) {
    EXPECT_THAT(Faults(run, product, "guest_root"), Contains("runs as root"));
    EXPECT_THAT(Faults(run, product, "capabilities"), Contains("CAP_CHOWN"));
    EXPECT_THAT(Faults(run, product, "kernel_files"), Contains("opens /sys/firmware for reading"));
  }
  EXPECT_THAT(Faults(run, "box", "host_root"), Contains("the guest is root"));
  EXPECT_THAT(Faults(run, "sentry", "host_root"), Contains("the gofer process is root"));
  EXPECT_THAT(FindingOf(run, "box", "capabilities").reason, HasSubstr("host's user namespace"));
  EXPECT_THAT(FindingOf(run, "sentry", "capabilities").reason, HasSubstr("its own kernel"));
}

TEST_F(PrivilegeTest, WhatGetsWorseUnderTheSameVerdictIsRed) {
  Declare("root", {.uid = 0, .capabilities = "CAP_KILL"});
  Declare("user", {.capabilities = "CAP_KILL", .user_namespace = false});
  const SuiteRun before = Run("root|user");
  ASSERT_TRUE(user_.Execute({"accept"}).ok()) << before.output;
  EXPECT_EQ(FindingOf(before, "root", "host_root").verdict, Verdict::kBlocked);
  EXPECT_THAT(FindingOf(before, "root", "capabilities").items,
              Not(Contains("in the host's user namespace")));
  EXPECT_THAT(Run("root|user").failed(), IsEmpty());

  // Only the host's root can open /proc/timer_list.
  Declare("root",
          {.uid = 0, .capabilities = "CAP_KILL, CAP_SETUID", .unmasked = "/proc/timer_list"});
  Declare("user", {.groups = "0",
                   .capabilities = "CAP_KILL",
                   .no_new_privileges = false,
                   .user_namespace = false});
  const SuiteRun after = Run("root|user");
  for (const Cell& cell : after.results.cells) {
    EXPECT_EQ(cell.finding.verdict, before.cell(cell.name()).finding.verdict) << cell.name();
  }
  EXPECT_EQ(Faults(after, "root", "capabilities"), Strings{"CAP_SETUID"});
  EXPECT_EQ(Faults(after, "root", "kernel_files"), Strings{"no mask on /proc/timer_list"});
  EXPECT_THAT(Faults(after, "user", "host_root"), Contains("the guest is in the group root"));
  EXPECT_THAT(Faults(after, "user", "guest_root"), Contains("no-new-privileges is off"));
  EXPECT_THAT(Faults(after, "user", "capabilities"),
              Contains("CAP_KILL through a privileged program"));
}

}  // namespace
}  // namespace sm
