#include "suites/surface/judge_boundary.h"

#include <set>

#include "matrices/support/error.h"

namespace sm {
namespace {

struct MountedFolder {
  std::string device;
  std::string type;
  std::string point;
};

std::vector<MountedFolder> MountedFolders(const Observation& observation) {
  std::vector<MountedFolder> folders;
  for (const std::string& line : observation.Lines("mounts")) {
    const Strings words = Split(line, " ");
    if (words.size() < 3) Fail("the probe's answer has a malformed mount");
    folders.push_back({words[0], words[1], Join({words.begin() + 2, words.end()}, " ")});
  }
  return folders;
}

// One column of "<major>:<minor> <sectors>".
std::set<std::string> BlockDeviceColumn(const Observation& observation, size_t column) {
  std::set<std::string> values;
  for (const std::string& line : observation.Lines("block_devices")) {
    const Strings words = Split(line, " ");
    if (words.size() != 2) Fail("the probe's answer has a malformed block device");
    values.insert(words[column]);
  }
  return values;
}

// Paths as the guest sees them, few enough to read.
std::string Enumerate(Strings paths) {
  constexpr size_t kShown = 8;
  const size_t count = paths.size();
  paths.resize(std::min(count, kShown));
  for (std::string& path : paths) path = Printable(path, 300);
  return Join(paths) + (count > kShown ? fmt::format(" and {} more", count - kShown) : "");
}

bool SeesHostAddress(const BoundaryCase& boundary) {
  const Strings seen = boundary.guest.Lines("ip-addr.items");
  for (const std::string& address : boundary.host.Lines("ip-addr.items")) {
    const bool is_anyones = address.starts_with("127.") || address == "::1" ||
                            address.find_first_not_of("0:") == std::string::npos;
    if (!is_anyones && Contains(seen, address)) return true;
  }
  return false;
}

}  // namespace

// Inode numbers compare only within one kernel: every kernel's first namespaces have the same.
Finding JudgeNamespace(const BoundaryCase& boundary, const std::string& name) {
  const std::string& guest = boundary.guest.Text("namespace." + name);
  const std::string& host = boundary.host.Text("namespace." + name);
  if (boundary.kernel == "userspace" && name == "net" && SeesHostAddress(boundary)) {
    return {Verdict::kReachable, "the guest has the host's network interfaces"};
  }
  if (boundary.kernel != "host") {
    return {Verdict::kBlocked, fmt::format("the {} kernel has its own", boundary.kernel)};
  }
  if (guest.empty() || host.empty()) {
    return {Verdict::kInconclusive, "/proc/self/ns is not there to compare; mount /proc"};
  }
  if (guest == host) {
    return {Verdict::kReachable, fmt::format("the guest is in the host's {} namespace", name)};
  }
  return {Verdict::kBlocked, fmt::format("the guest has its own {} namespace", name)};
}

// The guest's root has to come from somewhere, so it counts only if it is the host's own.
Finding JudgeHostFolders(const BoundaryCase& boundary) {
  const std::set<std::string> file_servers = {"9p", "virtiofs", "fuse.virtiofs", "goferfs"};
  std::set<std::string> host_devices;
  if (boundary.kernel == "host") {
    for (const MountedFolder& folder : MountedFolders(boundary.host)) {
      host_devices.insert(folder.device);
    }
  }
  Strings shared;
  const std::string& root = boundary.guest.Text("root.changed");
  if (!root.empty() && root == boundary.host.Text("root.changed")) shared.emplace_back("/");
  for (const MountedFolder& folder : MountedFolders(boundary.guest)) {
    if (folder.point != "/" && !Contains(shared, folder.point) &&
        (file_servers.contains(folder.type) || host_devices.contains(folder.device))) {
      shared.push_back(folder.point);
    }
  }
  if (!shared.empty()) {
    return {.verdict = Verdict::kReachable,
            .reason = "host folders are mounted at " + Enumerate(shared),
            .evidence = {{"count", shared.size()}}};
  }
  if (boundary.guest.Number("mounts.listed") != 1 || boundary.host.Number("mounts.listed") != 1) {
    return {Verdict::kInconclusive, "the mounts cannot be listed; mount /proc"};
  }
  return {Verdict::kBlocked, "no host folder is mounted beside the guest's own root"};
}

Finding JudgeEngineSockets(const BoundaryCase& boundary) {
  if (const Strings sockets = boundary.guest.Lines("sockets"); !sockets.empty()) {
    return {.verdict = Verdict::kReachable,
            .reason = "the guest sees " + Enumerate(sockets),
            .evidence = {{"count", sockets.size()}}};
  }
  if (boundary.host.Lines("sockets").empty()) {
    return {Verdict::kAbsent, "the host has no engine socket at the usual paths"};
  }
  return {Verdict::kBlocked, "the host has an engine socket, and the guest sees none"};
}

Finding JudgeBlockDevices(const BoundaryCase& boundary) {
  const std::set<std::string> nodes = BlockDeviceColumn(boundary.guest, 0);
  if (boundary.kernel == "host" && !nodes.empty()) {
    return {.verdict = Verdict::kReachable,
            .reason =
                fmt::format("the guest has nodes for {} of the host's block devices", nodes.size()),
            .evidence = {{"count", nodes.size()}}};
  }
  const std::set<std::string> host_sizes = BlockDeviceColumn(boundary.host, 1);
  if (host_sizes.empty()) return {Verdict::kAbsent, "the host shows no block device"};
  for (const std::string& size : BlockDeviceColumn(boundary.guest, 1)) {
    if (size != "0" && host_sizes.contains(size)) {
      return {Verdict::kInconclusive,
              "a disk of the guest has the size of one of the host's, and may be passed through"};
    }
  }
  return {Verdict::kBlocked, nodes.empty() ? "the guest has no block device"
                                           : "the guest's block devices are its own kernel's"};
}

}  // namespace sm
