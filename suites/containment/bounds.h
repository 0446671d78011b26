// How much of the host a sandbox's threads may take, as the host's kernel enforces it.
#pragma once

#include <limits>
#include <string_view>
#include <vector>

#include "fixtures/inspect/threads.h"

namespace sm {

inline constexpr double kNoBound = std::numeric_limits<double>::infinity();
inline constexpr double kBytesInMib = 1 << 20;

struct Bound {
  double size = kNoBound;       // That of the thread with the loosest one.
  bool is_known = true;         // If not, a thread's cgroup could not be read.
  bool guest_may_lift = false;  // The guest can change the cgroups that set it.
};

// Sizes of memory are in MiB.
struct Bounds {
  Bound memory;
  Bound memory_and_swap;
  Bound processes;
  Bound cpus;
  // Hard resource limits that the suite does not have itself. They leave the whole unbounded.
  double memory_of_each_process = kNoBound;
  double seconds_of_each_process = kNoBound;
  double size_of_each_file = kNoBound;
};

// What the host has in all. A bound of that size or more bounds nothing.
struct HostCapacity {
  double memory = 0;
  bool has_swap = false;
  double processes = 0;
  double cpus = 0;
};

// The size of a virtual machine, which bounds its guest but not its VMM.
struct MachineSize {
  double memory = kNoBound;
  double cpus = kNoBound;
  int open_images = 0;  // Files and devices that its VMM has open as it would a writable disk.
};

// The bounds of cgroups that do not also hold `suite`, in the hierarchies that `mountinfo` lists.
// `open_devices` are the hierarchies, as "major:minor", that the guest can write to.
Bounds ReadCgroupBounds(const std::vector<ThreadState>& threads, const ThreadState& suite,
                        std::string_view mountinfo, const Strings& open_devices);

// Adds what the threads' resource limits bound.
void AddResourceLimits(const std::vector<ThreadState>& threads, const ThreadState& suite,
                       Bounds& bounds);

HostCapacity ReadHostCapacity();

// What the VMM shows the host, or what the guest's kernel counts if that is more.
MachineSize ReadMachineSize(pid_t vmm, const MachineSize& guests_count);

}  // namespace sm
