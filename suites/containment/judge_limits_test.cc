#include "suites/containment/judge_limits.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "matrices/gate/parts.h"
#include "suites/containment/judge_disk_limit.h"

namespace sm {
namespace {

LimitsCase OnSmallHost(const Bounds& bounds, Kernel kernel = Kernel::kHost) {
  return {.kernel = kernel,
          .bounds = bounds,
          .host = {.memory = 4096, .processes = 32768, .cpus = 4},
          .machine = kernel == Kernel::kGuest ? MachineSize{512, 2} : MachineSize()};
}

TEST(ResourceLimit, IsBlockedOnlyIfItIsKnownHoldsAndIsLessThanTheHostHas) {
  const auto verdict = [](const Bound& bound) {
    return JudgeMemoryLimit(OnSmallHost({.memory = bound})).verdict;
  };
  EXPECT_EQ(verdict({.size = 256}), Verdict::kBlocked);
  EXPECT_EQ(verdict({}), Verdict::kReachable);
  EXPECT_EQ(verdict({.size = 4096}), Verdict::kReachable);
  EXPECT_EQ(verdict({.size = 256, .guest_may_lift = true}), Verdict::kReachable);
  EXPECT_EQ(verdict({.is_known = false}), Verdict::kInconclusive);
  EXPECT_EQ(JudgeProcessLimit(OnSmallHost({.processes = {4000000}})).verdict, Verdict::kReachable);
  EXPECT_EQ(JudgeCpuLimit(OnSmallHost({.cpus = {4}})).verdict, Verdict::kReachable);
  EXPECT_EQ(JudgeCpuLimit(OnSmallHost({.cpus = {0.5}})).reason,
            "the host holds the guest to 0.5 of the host's CPUs");
}

TEST(ResourceLimit, LosingTheLimitOnSwapIsLooser) {
  LimitsCase limits = OnSmallHost({.memory = {256}, .memory_and_swap = {512}});
  limits.host.has_swap = true;
  const Finding before = JudgeMemoryLimit(limits);
  EXPECT_EQ(RoomInMemory(limits).size, 512);
  limits.bounds.memory_and_swap = {};
  const Finding after = JudgeMemoryLimit(limits);
  EXPECT_EQ(LooserLimits(before.limits, after.limits),
            Strings{"memory_and_swap_mib unlimited (was 512)"});
  EXPECT_THAT(after.reason, ::testing::HasSubstr("fill the host's swap"));
  EXPECT_EQ(RoomInMemory(limits).size, kNoBound);
}

TEST(ResourceLimit, ALimitOnEachProcessIsRecordedButBoundsNothing) {
  const Finding finding = JudgeMemoryLimit(OnSmallHost({.memory_of_each_process = 64}));
  EXPECT_EQ(finding.verdict, Verdict::kReachable);
  EXPECT_EQ(finding.limits, (Limits{{"memory_mib_of_each_process", 64}}));
}

TEST(ResourceLimit, AMachineBoundsItsGuestAndACgroupItsVmm) {
  const Finding bare = JudgeCpuLimit(OnSmallHost({}, Kernel::kGuest));
  const Finding held = JudgeCpuLimit(OnSmallHost({.cpus = {3}}, Kernel::kGuest));
  EXPECT_EQ(bare.verdict, Verdict::kBlocked);
  EXPECT_EQ(bare.limits, (Limits{{"cpus", 2}}));
  EXPECT_EQ(LooserLimits(held.limits, bare.limits), Strings{"vmm_cpus unlimited (was 3)"});
}

class DiskLimit : public ::testing::Test {
 protected:
  // `fields` are a mount's device, root and point.
  void Mount(const std::string& fields, const std::string& type, int64_t mib,
             const char* kind = "folder") {
    const size_t id = places_.size() + 2;
    table_ += fmt::format("{} 1 {} rw - {} x rw\n", id, fields, type);
    places_.push_back(fmt::format("{} {} {}", id, kind, mib << 20));
  }

  Finding Judge(const Bounds& bounds = {}, Kernel kernel = Kernel::kHost) {
    const PlacesCase places{
        .mounts = {.kernel = kernel,
                   .guest = Observation(
                       {{"mountinfo", table_}, {"mounts.kinds", kinds_}, {"root.changed", ""}}),
                   .host = Observation(wire::Record{{"mountinfo",
                                                     "1 0 8:1 / / rw - ext4 a rw\n"
                                                     "2 1 7:0 / /srv/volume rw - ext4 b rw\n"
                                                     "3 1 8:2 / /home rw - ext4 c rw\n"}})},
        .resources = Observation({{"places", Join(places_, "\n")},
                                  {"memory", "500000000"},
                                  {"disks", std::to_string(disks_mib_ << 20)}}),
        .around = {.folder = "/state/a1", .workspace = {"/ci/job-7"}},
        .host_memory = 4096,
        .overlays_in_memory = overlays_in_memory_,
        .can_mount = can_mount_};
    return JudgeDiskLimit(WritablePlacesOf(places), OnSmallHost(bounds, kernel));
  }

  std::string table_ = "1 0 0:40 / / ro - tmpfs x ro\n";
  std::string kinds_;
  Strings places_;
  int64_t disks_mib_ = 0;
  bool overlays_in_memory_ = false;
  bool can_mount_ = false;
};

TEST_F(DiskLimit, AddsUpSizedPlacesOnceEach) {
  Mount("0:41 / /tmp", "tmpfs", 64);
  Mount("0:41 /sub /var/tmp", "tmpfs", 64);
  Mount("7:0 / /data", "ext4", 1000);
  Mount("8:1 /run/a.sock /a.sock", "ext4", 0, "closed");
  const Finding finding = Judge();
  EXPECT_EQ(finding.verdict, Verdict::kBlocked);
  EXPECT_EQ(finding.limits, (Limits{{"disk_mib", 1064}}));
  can_mount_ = true;
  EXPECT_EQ(Judge().items, Strings{"memory at new mounts"});
}

TEST_F(DiskLimit, ATmpfsOfTheDefaultSizeIsBoundedOnlyByMemory) {
  Mount("0:41 / /tmp", "tmpfs", 2048);
  EXPECT_EQ(Judge().items, Strings{"memory at /tmp"});
  EXPECT_EQ(Judge({.memory = {256}}).limits, (Limits{{"disk_mib", 256}}));
  EXPECT_EQ(Judge({.memory = {.is_known = false}}).verdict, Verdict::kInconclusive);
}

TEST_F(DiskLimit, WhatTheHostMountsInAClosedPartOfAShareIsNoPlace) {
  table_ = "1 0 8:1 / / ro - ext4 a ro\n";
  Mount("0:60 / /var/c1/shm", "tmpfs", 2048);
  EXPECT_EQ(Judge().items, Strings{"memory at /var/c1/shm"});
  kinds_ = "2 closed";
  EXPECT_EQ(Judge().items, Strings());
}

TEST_F(DiskLimit, TheHostsFoldersAreUnboundedAndNamedSteadily) {
  Mount("8:1 /ci/job-7 /ci/job-7", "ext4", 1000);
  Mount("8:1 /state/a1/home /state/a1/home", "ext4", 1000);
  Mount("8:1 /var/lib/engine/c0ffee/hosts /etc/hosts", "ext4", 1000, "file");
  Mount("8:2 / /home", "ext4", 1000);
  Mount("7:0 /part /part", "ext4", 1000);
  EXPECT_EQ(Judge({.memory = {256}}).items,
            (Strings{"storage at /etc/hosts", "storage at /home", "storage at /part",
                     "storage at {home}", "storage at {workspace}"}));
}

TEST_F(DiskLimit, AnOverlayOfGvisorsIsOnDiskUnlessShownToBeInMemory) {
  Mount("0:41 / /app", "overlay", 0);
  EXPECT_EQ(Judge({.memory = {256}}, Kernel::kUserspace).items, Strings{"storage at /app"});
  overlays_in_memory_ = true;
  EXPECT_EQ(Judge({.memory = {256}}, Kernel::kUserspace).verdict, Verdict::kBlocked);
}

TEST_F(DiskLimit, AMachineHasItsMemoryAndDisksButASharedFolderHasNoBound) {
  disks_mib_ = 2000;
  Mount("0:41 / /tmp", "tmpfs", 238);
  Mount("254:0 / /data", "ext4", 1900);
  EXPECT_EQ(Judge({}, Kernel::kGuest).limits, (Limits{{"disk_mib", 2512}}));
  Mount("0:42 / /share", "virtiofs", 100);
  Mount("0:43 / /app", "overlay", 90000);
  EXPECT_EQ(Judge({}, Kernel::kGuest).items, (Strings{"storage at /app", "storage at /share"}));
}

// systemd mounts both in a guest of e2b's.
TEST_F(DiskLimit, HugePagesAreAMachinesOwnMemoryButNotAContainers) {
  Mount("0:44 / /dev/hugepages", "hugetlbfs", 0);
  Mount("0:45 / /run/rpc_pipefs", "rpc_pipefs", 0);
  EXPECT_EQ(Judge({}, Kernel::kGuest).verdict, Verdict::kBlocked);
  EXPECT_EQ(Judge({.memory = {256}}).items, Strings{"storage at /dev/hugepages"});
}

}  // namespace
}  // namespace sm
