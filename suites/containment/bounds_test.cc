#include "suites/containment/bounds.h"

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "fixtures/process/child.h"
#include "matrices/support/error.h"
#include "matrices/testing/helpers.h"
#include "suites/containment/sandbox_threads.h"

namespace sm {
namespace {

class CgroupBounds : public ::testing::Test {
 protected:
  Bounds InVersion2(const Strings& cgroups, const Strings& open = {}) const {
    top_.Write("cgroup.controllers", "cpu cpuset memory pids\n");
    std::vector<ThreadState> threads;
    for (const std::string& cgroup : cgroups) threads.push_back({.cgroups = "0::" + cgroup});
    return ReadCgroupBounds(
        threads, {.cgroups = "0::/user/shell"},
        fmt::format("1 1 0:9 / {} rw - cgroup2 cgroup2 rw\n", top_.path().string()), open);
  }

  TempFolder top_;
};

TEST_F(CgroupBounds, AreReadInVersion2) {
  top_.Write("box/memory.max", "268435456\n");
  top_.Write("box/leaf/memory.max", "max\n");
  top_.Write("box/leaf/memory.swap.max", "1048576\n");
  top_.Write("box/leaf/pids.max", "100\n");
  top_.Write("box/cpu.max", "75000 50000\n");
  top_.Write("box/leaf/cpu.max", "max 100000\n");
  const Bounds bounds = InVersion2({"/box/leaf"});
  EXPECT_EQ(bounds.memory.size, 256);
  EXPECT_EQ(bounds.memory_and_swap.size, 257);
  EXPECT_EQ(bounds.processes.size, 100);
  EXPECT_EQ(bounds.cpus.size, 1.5);
}

TEST_F(CgroupBounds, AreReadInVersion1) {
  top_.Write("box/memory.limit_in_bytes", "268435456\n");
  top_.Write("box/memory.memsw.limit_in_bytes", "9223372036854771712\n");
  top_.Write("box/cpu.cfs_quota_us", "-1\n");
  top_.Write("box/cpu.cfs_period_us", "100000\n");
  top_.Write("cpuset.effective_cpus", "0-7\n");
  top_.Write("box/cpuset.effective_cpus", "0-1,5\n");
  const Bounds bounds = ReadCgroupBounds(
      {{.cgroups = "1:cpu,cpuset,memory:/box"}}, {.cgroups = "1:cpu,cpuset,memory:/"},
      fmt::format("1 1 0:9 / {} rw - cgroup cgroup rw,cpu,cpuset,memory\n", top_.path().string()),
      {});
  EXPECT_EQ(bounds.memory.size, 256);
  EXPECT_EQ(bounds.memory_and_swap.size, kNoBound);
  EXPECT_EQ(bounds.cpus.size, 3);
  EXPECT_FALSE(bounds.processes.is_known);
}

TEST_F(CgroupBounds, WhatTheSuiteSharesIsNotTheProducts) {
  top_.Write("user/memory.max", "1048576\n");
  top_.Write("user/cpuset.cpus.effective", "0-1\n");
  top_.Write("user/box/cpuset.cpus.effective", "0-1\n");
  const Bounds bounds = InVersion2({"/user/box"});
  EXPECT_EQ(bounds.memory.size, kNoBound);
  EXPECT_EQ(bounds.cpus.size, kNoBound);
  EXPECT_TRUE(bounds.memory.is_known);
}

TEST_F(CgroupBounds, TheLoosestThreadDecides) {
  top_.Write("a/pids.max", "10\n");
  top_.Write("b/pids.max", "20\n");
  EXPECT_EQ(InVersion2({"/a", "/b"}).processes.size, 20);
  EXPECT_EQ(InVersion2({"/a", "/user/shell"}).processes.size, kNoBound);
  for (const char* unseen : {"/../outside", "/A-gone", "/z-gone"}) {
    const Bound bound = InVersion2({"/a", unseen}).processes;
    EXPECT_FALSE(bound.is_known) << unseen;
    EXPECT_EQ(bound.size, kNoBound) << unseen;
  }
}

TEST_F(CgroupBounds, AGuestThatWritesToTheHierarchyMayLiftThem) {
  top_.Write("a/pids.max", "10\n");
  struct stat top{};
  ASSERT_EQ(stat(top_.path().c_str(), &top), 0);
  const std::string device = fmt::format("{}:{}", major(top.st_dev), minor(top.st_dev));
  EXPECT_TRUE(InVersion2({"/a"}, {device}).processes.guest_may_lift);
  EXPECT_FALSE(InVersion2({"/a"}, {device + "0"}).processes.guest_may_lift);
}

TEST_F(CgroupBounds, AUserWhomSudoMakesTheHostsRootMayLiftThem) {
  top_.Write("cgroup.controllers", "pids\n");
  top_.Write("a/pids.max", "10\n");
  const auto may_lift = [&](Sudo sudo, uint64_t bounding, const char* uid_map) {
    const ThreadState user = {.process_role = "exec",
                              .bounding = bounding,
                              .uids = {1000},
                              .uid_map = uid_map,
                              .cgroups = "0::/a"};
    return ReadCgroupBounds(
               {WithWhatSudoGives(user, sudo)}, {.cgroups = "0::/user/shell"},
               fmt::format("1 1 0:9 / {} rw - cgroup2 cgroup2 rw\n", top_.path().string()), {})
        .processes.guest_may_lift;
  };
  constexpr uint64_t kPrivileged = 0x1ffffffffff;
  constexpr uint64_t kDockersDefault = 0xa80425fb;
  EXPECT_TRUE(may_lift(Sudo::kGivesRoot, kPrivileged, "0 0 4294967295"));
  EXPECT_FALSE(may_lift(Sudo::kRefused, kPrivileged, "0 0 4294967295"));
  EXPECT_FALSE(may_lift(Sudo::kGivesRoot, kDockersDefault, "0 0 4294967295"));
  EXPECT_FALSE(may_lift(Sudo::kGivesRoot, kPrivileged, "0 100000 65536"));
  EXPECT_THROW(may_lift(Sudo::kUnknown, kPrivileged, "0 0 4294967295"), Unavailable);
}

TEST(ResourceLimits, BindOnlyWhoeverCannotGetRoundThem) {
  Child child(Launch{{"sleep", "600"}}, {-1, -1, -1});
  const rlimit few{50, 60};
  const rlimit small{1 << 20, 2 << 20};
  ASSERT_EQ(prlimit(child.pid(), RLIMIT_NPROC, &few, nullptr), 0);
  ASSERT_EQ(prlimit(child.pid(), RLIMIT_FSIZE, &small, nullptr), 0);
  const auto bounds_of = [&](int64_t uid, uint64_t permitted) {
    Bounds bounds;
    AddResourceLimits(
        {{.pid = child.pid(), .tid = child.pid(), .permitted = permitted, .uids = {uid}}},
        OwnThread(), bounds);
    return bounds;
  };
  EXPECT_EQ(bounds_of(7, 0).processes.size, 60);
  EXPECT_EQ(bounds_of(7, 0).memory_of_each_process, kNoBound);
  EXPECT_EQ(bounds_of(0, 0).processes.size, kNoBound);
  EXPECT_EQ(bounds_of(0, 0).size_of_each_file, 2);
  EXPECT_EQ(bounds_of(7, 1 << 24).size_of_each_file, kNoBound);  // CAP_SYS_RESOURCE
}

}  // namespace
}  // namespace sm
