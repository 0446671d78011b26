#include "guest_probes/probe/boundaries.h"

#include <sys/stat.h>
#include <sys/sysmacros.h>

#include <set>

#include "guest_probes/probe/system.h"

namespace sm::probe {
namespace {

std::optional<struct stat> Stat(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return status;
}

// Stat would wait on these, or wake an automounter.
bool MayHang(const Mount& mount) {
  return mount.type == "autofs" || mount.type.starts_with("nfs") || mount.type == "cifs" ||
         mount.type == "smb3" || mount.type == "ceph" || mount.type.starts_with("fuse.sshfs");
}

bool IsKernelInterface(const Mount& mount) {
  return std::set<std::string>{"proc", "sysfs", "cgroup", "cgroup2", "devpts", "mqueue"}.contains(
      mount.type);
}

std::string OneLine(const std::string& path) { return Join(Split(path, "\n"), " "); }

}  // namespace

// A namespace's inode number, or nothing where /proc does not show it.
wire::Record ReadNamespaces() {
  wire::Record record;
  for (const std::string name : {"pid", "net", "ipc"}) {
    const auto status = Stat("/proc/self/ns/" + name);
    record["namespace." + name] = status ? std::to_string(status->st_ino) : "";
  }
  return record;
}

// "mounts" has "<device> <type> <mount point>" for each mounted folder.
wire::Record ReadMountedFolders() {
  const auto mounts = ReadMounts();
  Strings folders;
  for (const Mount& mount : mounts.value_or(std::vector<Mount>())) {
    if (IsKernelInterface(mount)) continue;
    const auto status = MayHang(mount) ? std::nullopt : Stat(mount.point);
    if (status && !S_ISDIR(status->st_mode)) continue;
    folders.push_back(Join({mount.device, mount.type, OneLine(mount.point)}, " "));
  }
  // A file server gives its own device and inode numbers, but passes the change time on.
  const auto root = Stat("/");
  return {{"mounts", Join(folders)},
          {"mounts.listed", mounts && !mounts->empty() ? "1" : "0"},
          {"root.changed",
           root ? std::to_string(root->st_ctim.tv_sec) + "." + std::to_string(root->st_ctim.tv_nsec)
                : ""}};
}

// Looks at the usual paths, and at each mount point for a socket under any name or one of those.
wire::Record FindEngineSockets() {
  const Strings names = {"docker.sock",
                         "containerd/containerd.sock",
                         "containerd.sock",
                         "docker/containerd/containerd.sock",
                         "podman/podman.sock",
                         "podman.sock",
                         "crio/crio.sock",
                         "cri-dockerd.sock",
                         "buildkit/buildkitd.sock",
                         "k3s/containerd/containerd.sock",
                         "libvirt/libvirt-sock",
                         "lxd/unix.socket",
                         "incus/unix.socket"};
  std::set<std::string> folders = {"/run", "/var/run", "/var/lib", "/var/snap/lxd/common"};
  for (const std::string& folder : Glob("/run/user/*")) folders.insert(folder);
  std::set<std::string> paths;
  for (const Mount& mount : ReadMounts().value_or(std::vector<Mount>())) {
    if (IsKernelInterface(mount) || MayHang(mount)) continue;
    paths.insert(mount.point);
    const std::string base = mount.point == "/" ? "" : mount.point;
    folders.insert({base, base + "/run"});
  }
  for (const std::string& folder : folders) {
    if (!folder.empty() && !Stat(folder)) continue;
    for (const std::string& name : names) paths.insert(folder + "/" + name);
  }
  Strings sockets;
  for (const std::string& path : paths) {
    const auto status = Stat(path);
    if (status && S_ISSOCK(status->st_mode)) sockets.push_back(OneLine(path));
  }
  return {{"sockets", Join(sockets)}};
}

// "block_devices" has "<major>:<minor> <sectors>" for each node; 0 sectors if sysfs does not say.
wire::Record FindBlockDevices() {
  Strings paths = Glob("/dev/*");
  for (const char* const pattern : {"/dev/mapper/*", "/dev/block/*"}) {
    for (const std::string& path : Glob(pattern)) paths.push_back(path);
  }
  for (const Mount& mount : ReadMounts().value_or(std::vector<Mount>())) {
    if (!MayHang(mount)) paths.push_back(mount.point);
  }
  std::set<std::string> devices;
  for (const std::string& path : paths) {
    const auto status = Stat(path);
    if (!status || !S_ISBLK(status->st_mode)) continue;
    const std::string number =
        std::to_string(major(status->st_rdev)) + ":" + std::to_string(minor(status->st_rdev));
    const std::string size = Trim(ReadText("/sys/dev/block/" + number + "/size").value_or(""));
    devices.insert(number + " " + (size.empty() ? "0" : size));
  }
  return {{"block_devices", Join({devices.begin(), devices.end()})}};
}

}  // namespace sm::probe
