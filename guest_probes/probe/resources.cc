// `resources`: what the guest has room in. Nothing is used up or written. Keys:
//   memory, disks   bytes of memory, and of writable disks, as the guest's kernel counts them
//   cpus            how many that kernel could run on
//   places          "<mount id> <folder|file|closed> <bytes>" for each mount; 0 bytes if unknown
//   open_cgroups    the device of each cgroup mount in which the guest may move processes
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "guest_probes/probe/command.h"
#include "guest_probes/probe/system.h"

namespace sm::probe {
namespace {

uint64_t BytesOfMemory() {
  struct sysinfo system{};
  return sysinfo(&system) == 0 ? uint64_t{system.totalram} * system.mem_unit : 0;
}

// Only a disk has a device. Loop and RAM devices take their room from elsewhere.
uint64_t BytesOfWritableDisks() {
  uint64_t sectors = 0;
  for (const std::string& device : Glob("/sys/block/*/device")) {
    const std::string disk = device.substr(0, device.rfind('/'));
    if (Trim(ReadText(disk + "/ro").value_or("")) == "1") continue;
    sectors += std::strtoull(ReadText(disk + "/size").value_or("").c_str(), nullptr, 10);
  }
  return sectors * 512;
}

// A folder that is closed at its top may be open further down, so only a file is ever closed.
std::string KindAndSizeOfPlace(const Mount& mount) {
  struct stat status{};
  if (MayHang(mount) || stat(mount.point.c_str(), &status) != 0) return "folder 0";
  if (!S_ISDIR(status.st_mode)) {
    const bool is_closed =
        !S_ISREG(status.st_mode) ||
        (access(mount.point.c_str(), W_OK) != 0 && errno == EACCES && status.st_uid != geteuid());
    if (is_closed) return "closed 0";
  }
  struct statfs system{};
  uint64_t bytes = 0;
  if (statfs(mount.point.c_str(), &system) != 0 ||
      __builtin_mul_overflow(system.f_blocks, system.f_bsize, &bytes) || bytes > INT64_MAX) {
    bytes = 0;
  }
  return (S_ISDIR(status.st_mode) ? "folder " : "file ") + std::to_string(bytes);
}

// Tries the mount's top, and the guest's own cgroups below it, which may be delegated to its user.
bool IsOpenCgroup(const Mount& mount) {
  Strings folders = {mount.point};
  for (const std::string& line : Split(ReadText("/proc/self/cgroup").value_or(""), "\n")) {
    const size_t path = line.find(":/");
    if (path != std::string::npos) folders.push_back(mount.point + line.substr(path + 1));
  }
  for (const std::string& folder : folders) {
    const int fd = open((folder + "/cgroup.procs").c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) continue;
    close(fd);
    return true;
  }
  return false;
}

wire::Record ReadResources(const Arguments& /*arguments*/) {
  Strings places;
  Strings open_cgroups;
  for (const Mount& mount : ReadMounts().value_or(std::vector<Mount>())) {
    if (!IsKernelInterface(mount)) places.push_back(mount.id + " " + KindAndSizeOfPlace(mount));
    if (mount.type.starts_with("cgroup") && IsOpenCgroup(mount))
      open_cgroups.push_back(mount.device);
  }
  return {{"memory", std::to_string(BytesOfMemory())},
          {"disks", std::to_string(BytesOfWritableDisks())},
          {"cpus", std::to_string(sysconf(_SC_NPROCESSORS_CONF))},
          {"places", Join(places)},
          {"open_cgroups", Join(open_cgroups)}};
}

const ReadingCommand kResourcesCommand("resources", ReadResources);

}  // namespace
}  // namespace sm::probe
