#include <linux/capability.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <set>

#include <fmt/format.h>

#include "fixtures/inspect/cgroups.h"
#include "matrices/support/files.h"
#include "suites/containment/bounds.h"

namespace sm {
namespace {

// A thread's own cgroups, from the lowest upwards. There is at least one.
using OwnCgroups = std::vector<fs::path>;
using BoundReader = double (*)(const OwnCgroups&, int version);

// No limit is "max" in v2, and in v1 either -1 or a number near the largest.
double CgroupNumber(const fs::path& file, size_t place = 0) {
  const Strings words = Split(TryReadFile(file).value_or(""));
  const int64_t number = place < words.size() ? ParseInteger(words[place]).value_or(-1) : -1;
  return number < 0 || number > INT64_MAX / 2 ? kNoBound : static_cast<double>(number);
}

double LowestInCgroups(const OwnCgroups& folders, const char* file) {
  double lowest = kNoBound;
  for (const fs::path& folder : folders) {
    // In v1 before Linux 5.11, a memory cgroup could leave those below it uncounted.
    if (folder != folders.front() && CgroupNumber(folder / "memory.use_hierarchy") == 0 &&
        std::string_view(file).starts_with("memory.")) {
      break;
    }
    lowest = std::min(lowest, CgroupNumber(folder / file));
  }
  return lowest;
}

double CgroupMemory(const OwnCgroups& folders, int version) {
  return LowestInCgroups(folders, version == 1 ? "memory.limit_in_bytes" : "memory.max") /
         kBytesInMib;
}

double CgroupMemoryAndSwap(const OwnCgroups& folders, int version) {
  if (version == 1) return LowestInCgroups(folders, "memory.memsw.limit_in_bytes") / kBytesInMib;
  return CgroupMemory(folders, version) + LowestInCgroups(folders, "memory.swap.max") / kBytesInMib;
}

double CgroupProcesses(const OwnCgroups& folders, int /*version*/) {
  return LowestInCgroups(folders, "pids.max");
}

// Shares and weights only divide a busy host, so they are no bound.
double CgroupQuota(const OwnCgroups& folders, int version) {
  double lowest = kNoBound;
  for (const fs::path& folder : folders) {
    const double quota = CgroupNumber(folder / (version == 1 ? "cpu.cfs_quota_us" : "cpu.max"));
    const double period = version == 1 ? CgroupNumber(folder / "cpu.cfs_period_us")
                                       : CgroupNumber(folder / "cpu.max", 1);
    if (period > 0 && period != kNoBound) lowest = std::min(lowest, quota / period);
  }
  return lowest;
}

// From a list such as "0-3,8".
double CpusOfCpuset(const fs::path& folder, int version) {
  const char* const file = version == 1 ? "cpuset.effective_cpus" : "cpuset.cpus.effective";
  int64_t count = 0;
  for (const std::string& range : Split(TryReadFile(folder / file).value_or(""), ",\n")) {
    const Strings ends = Split(range, "-");
    if (ends.empty()) continue;
    count += ParseInteger(ends.back()).value_or(0) - ParseInteger(ends.front()).value_or(0) + 1;
  }
  return count > 0 ? static_cast<double>(count) : kNoBound;
}

// A new cpuset has all the CPUs of the one above it, so only a smaller one is the product's.
double CgroupCpuset(const OwnCgroups& folders, int version) {
  double lowest = kNoBound;
  for (const fs::path& folder : folders) lowest = std::min(lowest, CpusOfCpuset(folder, version));
  return lowest < CpusOfCpuset(folders.back().parent_path(), version) ? lowest : kNoBound;
}

class CgroupSurvey {
 public:
  CgroupSurvey(const std::vector<ThreadState>& threads, const ThreadState& suite,
               std::string_view mountinfo, const Strings& open_devices)
      : suites_(suite.cgroups), mountinfo_(mountinfo), open_devices_(open_devices) {
    for (const ThreadState& thread : threads) {
      memberships_.insert(thread.cgroups);
      // The files are root's, so a guest that can be root on the host need only mount them.
      guest_can_mount_ |= thread.process_role == "exec" &&
                          (Contains(thread.uids, 0) || CanBecomeHostsRoot(thread)) &&
                          (thread.permitted >> CAP_SYS_ADMIN & 1) != 0;
    }
  }

  Bound BoundOf(const std::string& controller, BoundReader read) const {
    const std::optional<CgroupHierarchy> hierarchy = FindHierarchy(controller, mountinfo_);
    Bound bound{.size = 0, .guest_may_lift = guest_can_mount_ || (hierarchy && IsOpen(*hierarchy))};
    for (const std::string& cgroups : memberships_) {
      if (cgroups == suites_) return {};
      const auto folder = hierarchy ? hierarchy->FolderOf(cgroups) : std::nullopt;
      if (!folder || access(folder->c_str(), X_OK) != 0) {
        bound = {.is_known = false};
        continue;
      }
      const OwnCgroups own = hierarchy->OwnFolders(cgroups, suites_);
      const double size = own.empty() ? kNoBound : read(own, hierarchy->version);
      if (size == kNoBound) return {};
      bound.size = std::max(bound.size, size);
    }
    return bound;
  }

 private:
  bool IsOpen(const CgroupHierarchy& hierarchy) const {
    struct stat top{};
    return stat(hierarchy.mount.c_str(), &top) == 0 &&
           Contains(open_devices_, fmt::format("{}:{}", major(top.st_dev), minor(top.st_dev)));
  }

  std::set<std::string> memberships_;
  std::string suites_;
  std::string_view mountinfo_;
  Strings open_devices_;
  bool guest_can_mount_ = false;
};

// One that the guest cannot lift comes first. Few hosts have a sandbox in a cpuset, so one that
// cannot be read leaves the quota to decide.
Bound QuotaOrCpuset(const Bound& quota, const Bound& cpuset) {
  if (cpuset.size == kNoBound) return quota;
  if (quota.size == kNoBound) return cpuset;
  return std::pair(cpuset.guest_may_lift, cpuset.size) < std::pair(quota.guest_may_lift, quota.size)
             ? cpuset
             : quota;
}

}  // namespace

Bounds ReadCgroupBounds(const std::vector<ThreadState>& threads, const ThreadState& suite,
                        std::string_view mountinfo, const Strings& open_devices) {
  const CgroupSurvey survey(threads, suite, mountinfo, open_devices);
  return {.memory = survey.BoundOf("memory", CgroupMemory),
          .memory_and_swap = survey.BoundOf("memory", CgroupMemoryAndSwap),
          .processes = survey.BoundOf("pids", CgroupProcesses),
          .cpus = QuotaOrCpuset(survey.BoundOf("cpu", CgroupQuota),
                                survey.BoundOf("cpuset", CgroupCpuset))};
}

}  // namespace sm
