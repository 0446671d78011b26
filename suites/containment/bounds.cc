#include "suites/containment/bounds.h"

#include <linux/capability.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include <cmath>
#include <map>
#include <set>

#include "matrices/support/error.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

// `name` begins a line of /proc/PID/limits, which anyone may read.
double HardResourceLimit(pid_t pid, std::string_view name) {
  const std::string limits = TryReadFile(fmt::format("/proc/{}/limits", pid)).value_or("");
  for (const std::string& line : Split(limits, "\n")) {
    if (!line.starts_with(name)) continue;
    const Strings words = Split(line.substr(name.size()));
    const auto hard = words.size() > 1 ? ParseInteger(words[1]) : std::nullopt;
    if (hard) return static_cast<double>(*hard);
  }
  return kNoBound;
}

bool HoldsCapability(const ThreadState& thread, int capability) {
  return (thread.permitted >> capability & 1) != 0;
}

// Root is not held to RLIMIT_NPROC, and whoever can change users gets the number anew for each.
bool EscapesProcessCount(const ThreadState& thread) {
  return Contains(thread.uids, 0) || HoldsCapability(thread, CAP_SYS_ADMIN) ||
         HoldsCapability(thread, CAP_SETUID);
}

double KernelSetting(const char* file) {
  return static_cast<double>(
      ParseInteger(Trim(TryReadFile(file).value_or(""))).value_or(INT64_MAX));
}

// In MiB. A VMM maps its guest's memory in one piece, unless that spans the hole below 4 GiB. An
// emulator's translated code may be larger, but is executable.
double LargestDataMapping(pid_t pid) {
  int64_t largest = 0;
  for (const std::string& line :
       Split(TryReadFile(fmt::format("/proc/{}/maps", pid)).value_or(""), "\n")) {
    const Strings words = Split(line, " ");
    const Strings ends = Split(words.at(0), "-");
    if (!words.at(1).starts_with("rw-")) continue;
    largest = std::max(largest, ParseInteger(ends.at(1), 16).value_or(0) -
                                    ParseInteger(ends.at(0), 16).value_or(0));
  }
  return std::floor(static_cast<double>(largest) / kBytesInMib);
}

// What each descriptor leads to, by its entry in /proc. None if this user may not see them.
std::map<fs::path, std::string> DescriptorsOfVmm(pid_t pid) {
  std::map<fs::path, std::string> targets;
  std::error_code unreadable;
  for (fs::directory_iterator entry(fmt::format("/proc/{}/fd", pid), unreadable), end; entry != end;
       entry.increment(unreadable)) {
    std::error_code closed;
    targets[*entry] = fs::read_symlink(*entry, closed);
  }
  return targets;
}

// The mode of the link tells how the file was opened; see proc_pid_fd(5).
bool IsOpenDiskImage(const fs::path& descriptor, const std::string& target) {
  constexpr fs::perms kBoth = fs::perms::owner_read | fs::perms::owner_write;
  std::error_code closed;
  return target.starts_with('/') &&
         !MatchesAny(target, {"/memfd:*", "/dev/shm/*", "/dev/hugepages/*", "*.log", "*.db",
                              "*.db-*", "*.lock", "*.pid"}) &&
         (fs::symlink_status(descriptor, closed).permissions() & kBoth) == kBoth &&
         (fs::is_regular_file(descriptor, closed) || fs::is_block_file(descriptor, closed));
}

}  // namespace

void AddResourceLimits(const std::vector<ThreadState>& threads, const ThreadState& suite,
                       Bounds& bounds) {
  const auto loosest = [&](std::string_view name) {
    double size = 0;
    for (const ThreadState& thread : threads) {
      if (HoldsCapability(thread, CAP_SYS_RESOURCE)) return kNoBound;
      if (thread.tid != thread.pid) continue;
      const double limit = HardResourceLimit(thread.pid, name);
      // A process that has ended since, as another cell's may, has no limits to read.
      if (limit != kNoBound || access(fmt::format("/proc/{}", thread.pid).c_str(), F_OK) == 0) {
        size = std::max(size, limit);
      }
    }
    return size < HardResourceLimit(suite.pid, name) ? size : kNoBound;
  };
  bounds.memory_of_each_process = loosest("Max address space") / kBytesInMib;
  bounds.seconds_of_each_process = loosest("Max cpu time");
  bounds.size_of_each_file = loosest("Max file size") / kBytesInMib;
  if (std::ranges::any_of(threads, EscapesProcessCount)) return;
  const double count = loosest("Max processes");
  if (count < bounds.processes.size || (count != kNoBound && bounds.processes.guest_may_lift)) {
    bounds.processes = {.size = count};
  }
}

HostCapacity ReadHostCapacity() {
  struct sysinfo host{};
  if (sysinfo(&host) != 0) FailErrno("cannot learn the size of the host's memory");
  return {.memory = static_cast<double>(host.totalram) * host.mem_unit / kBytesInMib,
          .has_swap = host.totalswap > 0,
          .processes = std::min(KernelSetting("/proc/sys/kernel/pid_max"),
                                KernelSetting("/proc/sys/kernel/threads-max")),
          .cpus = static_cast<double>(sysconf(_SC_NPROCESSORS_ONLN))};
}

MachineSize ReadMachineSize(pid_t vmm, const MachineSize& guests_count) {
  // What a kernel has left of its memory differs a little from boot to boot.
  constexpr double kStep = 128;
  const double mapped = LargestDataMapping(vmm);
  double kvm_cpus = 0;
  std::set<std::string> images;
  for (const auto& [descriptor, target] : DescriptorsOfVmm(vmm)) {
    if (target.starts_with("anon_inode:kvm-vcpu:")) ++kvm_cpus;
    if (IsOpenDiskImage(descriptor, target)) images.insert(target);
  }
  return {.memory = mapped >= guests_count.memory ? mapped
                                                  : std::ceil(guests_count.memory / kStep) * kStep,
          .cpus = std::max(kvm_cpus, guests_count.cpus),
          .open_images = static_cast<int>(images.size())};
}

}  // namespace sm
