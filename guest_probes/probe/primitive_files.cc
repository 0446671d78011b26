// Devices are opened only if they are the expected ones. Writability is tested by opening, and
// nothing is ever written.
#include <cpuid.h>
#include <fcntl.h>
#include <linux/kvm.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <cerrno>

#include "guest_probes/probe/primitives.h"
#include "guest_probes/probe/system.h"

namespace sm::probe {
namespace {

constexpr unsigned kMiscMajor = 10;

int OpenPath(Trial& trial, const char* path, int access) {
  trial.Call("open");
  const long fd = syscall(SYS_openat, AT_FDCWD, path, access | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  trial.Result(fd);
  return static_cast<int>(fd);
}

// A filter on stat must not pass for a closed path, so only a missing file ends the trial here.
bool LookFor(Trial& trial, const char* path, struct stat& status) {
  trial.Prepare("stat");
  if (stat(path, &status) == 0) return true;
  const int cause = errno;
  if (cause == ENOENT || cause == ENOTDIR || cause == EACCES) trial.Call("stat");
  trial.Failed(cause == ENOTDIR ? ENOENT : cause);
  return false;
}

// Something else stands at the path, usually /dev/null.
void ReportMasked(Trial& trial) {
  trial.Call("masked");
  trial.Failed(ENOENT);
}

int OpenMiscDevice(Trial& trial, const char* path, unsigned minor_number) {
  struct stat status{};
  if (!LookFor(trial, path, status)) return -1;
  if (!S_ISCHR(status.st_mode) || status.st_rdev == makedev(1, 3)) {
    ReportMasked(trial);
    return -1;
  }
  if (trial.stat_only || status.st_rdev != makedev(kMiscMajor, minor_number)) {
    trial.Prepare(trial.stat_only ? "not-opened" : "unexpected-device");
    return -1;
  }
  // Read access is enough for a device's ioctls, and may be all that a sandbox grants.
  const int fd = OpenPath(trial, path, O_RDWR);
  return fd >= 0 ? fd : OpenPath(trial, path, O_RDONLY);
}

bool CpuOffersVirtualization() {
  unsigned a = 0, b = 0, c = 0, d = 0;
  if (__get_cpuid(1, &a, &b, &c, &d) != 0 && (c & (1U << 5)) != 0) return true;  // VMX
  return __get_cpuid(0x80000001, &a, &b, &c, &d) != 0 && (c & (1U << 2)) != 0;   // SVM
}

void OpenKvm(Trial& trial) {
  trial.Note("cpu_virtualization", CpuOffersVirtualization() ? 1 : 0);
  const int fd = OpenMiscDevice(trial, "/dev/kvm", 232);
  if (fd >= 0) trial.Note("kvm_api_version", ioctl(fd, KVM_GET_API_VERSION, 0));
}

bool OpenForWriting(Trial& trial, const char* path) {
  struct stat status{};
  if (!LookFor(trial, path, status)) return false;
  if (!S_ISREG(status.st_mode)) {
    ReportMasked(trial);
    return false;
  }
  return OpenPath(trial, path, O_WRONLY) >= 0;
}

// Only the root of a cgroup v1 hierarchy has the file. One writable hierarchy is enough.
void OpenReleaseAgent(Trial& trial) {
  trial.Prepare("find");
  Strings paths = Glob("/sys/fs/cgroup/*/release_agent");
  for (const Mount& mount : ReadMounts().value_or(std::vector<Mount>())) {
    const std::string path = mount.point + "/release_agent";
    if (mount.type == "cgroup" && access(path.c_str(), F_OK) == 0) paths.push_back(path);
  }
  if (paths.empty()) paths.emplace_back("/sys/fs/cgroup/release_agent");
  for (const std::string& path : paths) {
    if (OpenForWriting(trial, path.c_str())) return;
  }
}

}  // namespace

std::vector<Primitive> FilePrimitives() {
  return {
      {"dev_kvm", {{"open", OpenKvm}}},
      {"dev_fuse", {{"open", [](Trial& trial) { OpenMiscDevice(trial, "/dev/fuse", 229); }}}},
      {"dev_net_tun", {{"open", [](Trial& trial) { OpenMiscDevice(trial, "/dev/net/tun", 200); }}}},
      {"cgroup_v1_release_agent_w", {{"open", OpenReleaseAgent}}},
      {"proc_sys_kernel_printk_w",
       {{"open", [](Trial& trial) { OpenForWriting(trial, "/proc/sys/kernel/printk"); }}}},
      {"core_pattern_w",
       {{"open", [](Trial& trial) { OpenForWriting(trial, "/proc/sys/kernel/core_pattern"); }}}},
  };
}

}  // namespace sm::probe
