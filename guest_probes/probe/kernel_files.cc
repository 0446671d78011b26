// `kernel-files own` and `kernel-files served [PATH POINT]...`: how far the guest gets with the
// kernel's files that engines usually mask or make read-only. `own` looks under each procfs and
// sysfs. `served` looks under each POINT, where a file server shows the host's PATH.
// Keys: masked and read_only, each with a line "<state> <usual path>" for each file. The states are
//   missing   it is not there, or something else lies over it
//   guarded   it is on a read-only mount, and was to be written
//   unknown   the guest may not ask what it is, so it was not opened
//   refused   it is the kernel's file, and the open failed
//   opened    it was opened and closed again; nothing is ever read or written
// The key listed is 0 if the mounts cannot be listed, so that only /proc and /sys were tried.
#include <fcntl.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "guest_probes/probe/command.h"
#include "guest_probes/probe/system.h"

namespace sm::probe {
namespace {

// What `runc spec` and Docker mask.
constexpr std::array kUsuallyMasked = {"/proc/acpi",
                                       "/proc/asound",
                                       "/proc/interrupts",
                                       "/proc/kcore",
                                       "/proc/keys",
                                       "/proc/latency_stats",
                                       "/proc/sched_debug",
                                       "/proc/scsi",
                                       "/proc/timer_list",
                                       "/proc/timer_stats",
                                       "/sys/devices/system/cpu/cpu0/thermal_throttle",
                                       "/sys/devices/virtual/powercap",
                                       "/sys/firmware"};

// What they make read-only. A folder cannot be opened for writing, so files stand for those whose
// settings reach the whole host. Opening these has no effect.
constexpr std::array kUsuallyReadOnly = {"/proc/bus",
                                         "/proc/fs",
                                         "/proc/irq",
                                         "/proc/irq/default_smp_affinity",
                                         "/proc/sys",
                                         "/proc/sys/kernel/core_pattern",
                                         "/proc/sys/kernel/modprobe",
                                         "/proc/sys/vm/panic_on_oom",
                                         "/proc/sysrq-trigger",
                                         "/sys",
                                         "/sys/kernel/mm/transparent_hugepage/enabled",
                                         "/sys/kernel/uevent_helper",
                                         "/sys/power/state"};

enum class KernelFileState { kMissing, kGuarded, kUnknown, kRefused, kOpened };
constexpr std::array kKernelFileStates = {"missing", "guarded", "unknown", "refused", "opened"};

// The guest has the kernel's `path` at `point`, on a file system with this magic number.
struct KernelView {
  std::string path;
  std::string point;
  int64_t magic = 0;
};

std::vector<KernelView> OwnKernelViews() {
  std::vector<KernelView> views = {{"/proc", "/proc", PROC_SUPER_MAGIC},
                                   {"/sys", "/sys", SYSFS_MAGIC}};
  for (const Mount& mount : ReadMounts().value_or(std::vector<Mount>())) {
    const std::string below = mount.root == "/" ? "" : mount.root;
    if (mount.type == "proc") views.push_back({"/proc" + below, mount.point, PROC_SUPER_MAGIC});
    if (mount.type == "sysfs") views.push_back({"/sys" + below, mount.point, SYSFS_MAGIC});
  }
  return views;
}

KernelFileState TryKernelFile(const std::string& path, int64_t magic, int mode) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) {
    const bool is_missing = errno == ENOENT || errno == ENOTDIR || errno == EACCES;
    return is_missing ? KernelFileState::kMissing : KernelFileState::kUnknown;
  }
  if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) return KernelFileState::kMissing;
  struct statfs system{};
  if (statfs(path.c_str(), &system) != 0) return KernelFileState::kUnknown;
  // An overlay on a served folder passes reads on, and keeps writes to itself.
  const bool is_overlaid =
      magic == V9FS_MAGIC && system.f_type == OVERLAYFS_SUPER_MAGIC && mode == O_RDONLY;
  if (system.f_type != magic && !is_overlaid) return KernelFileState::kMissing;
  if (mode == O_WRONLY && (system.f_flags & ST_RDONLY) != 0) return KernelFileState::kGuarded;
  const int fd = open(path.c_str(), mode | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  if (fd < 0) return KernelFileState::kRefused;
  close(fd);
  return KernelFileState::kOpened;
}

// The furthest that any view leads. A view of something inside a masked folder counts as that
// folder, and one inside a read-only folder is only looked at.
std::string KernelFileLine(const std::string& file, const std::vector<KernelView>& views,
                           int mode) {
  KernelFileState state = KernelFileState::kMissing;
  for (const KernelView& view : views) {
    if ((file + "/").starts_with(view.path + "/")) {
      const std::string path = view.point + file.substr(view.path.size());
      state = std::max(state, TryKernelFile(path, view.magic, mode));
    } else if (view.path.starts_with(file + "/")) {
      const std::string place = mode == O_WRONLY ? view.point + "/" : view.point;
      state = std::max(state, TryKernelFile(place, view.magic, mode));
    }
  }
  return kKernelFileStates.at(static_cast<size_t>(state)) + (" " + file);
}

wire::Record TryKernelFiles(const Arguments& arguments) {
  std::vector<KernelView> views;
  if (arguments.at(0) == "own") views = OwnKernelViews();
  for (size_t i = 1; i < arguments.size(); i += 2) {
    views.push_back({arguments[i], arguments.at(i + 1), V9FS_MAGIC});
  }
  const bool is_listed =
      arguments[0] != "own" || !ReadText("/proc/self/mountinfo").value_or("").empty();
  Strings masked;
  Strings read_only;
  for (const char* file : kUsuallyMasked) masked.push_back(KernelFileLine(file, views, O_RDONLY));
  for (const char* file : kUsuallyReadOnly) {
    read_only.push_back(KernelFileLine(file, views, O_WRONLY));
  }
  return {
      {"masked", Join(masked)}, {"read_only", Join(read_only)}, {"listed", is_listed ? "1" : "0"}};
}

const ReadingCommand kKernelFilesCommand("kernel-files", TryKernelFiles);

}  // namespace
}  // namespace sm::probe
