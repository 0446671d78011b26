#include "suites/containment/writable_places.h"

#include <array>
#include <cctype>
#include <cmath>
#include <map>

#include "fixtures/inspect/mount_survey.h"
#include "fixtures/inspect/mount_table.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

constexpr std::array kTypesWithoutData = {
    "autofs", "binfmt_misc", "bpf",        "cgroup",     "cgroup2",   "configfs", "debugfs",
    "devpts", "efivarfs",    "fuse.lxcfs", "fusectl",    "mqueue",    "nfsd",     "nsfs",
    "proc",   "pstore",      "rpc_pipefs", "securityfs", "selinuxfs", "sysfs",    "tracefs"};
constexpr std::array kTypesInMemory = {"devtmpfs", "ramfs", "rootfs", "tmpfs"};
// The others take their room from a pool or a server, and their size is not their own.
constexpr std::array kTypesOfFixedSize = {"ext2", "ext3", "ext4", "f2fs", "tmpfs", "vfat", "xfs"};
// The host needs the room in these, even where one is a file system by itself.
constexpr std::array kHostsOwnFolders = {
    "/",    "/boot", "/dev",     "/home", "/opt",      "/root",    "/srv",     "/tmp",
    "/usr", "/var",  "/dev/shm", "/run",  "/run/lock", "/var/lib", "/var/log", "/var/tmp"};

struct ReportedPlace {
  bool is_closed = false;
  double size = kNoBound;
};

// By mount id.
std::map<std::string, ReportedPlace> ReportedPlaces(const Observation& resources) {
  std::map<std::string, ReportedPlace> places;
  for (const std::string& line : resources.Lines("places")) {
    const Strings words = Split(line, " ");
    const auto bytes = words.size() == 3 ? ParseInteger(words[2]) : std::nullopt;
    if (!bytes || *bytes < 0) Fail("the probe's answer has a malformed place");
    places[words[0]] = {
        words[1] == "closed",
        *bytes == 0 ? kNoBound : std::ceil(static_cast<double>(*bytes) / kBytesInMib)};
  }
  return places;
}

class PlaceFinder {
 public:
  explicit PlaceFinder(const PlacesCase& places)
      : case_(places),
        reported_(ReportedPlaces(places.resources)),
        guests_(VisibleMounts(ParseMountTable(places.mounts.guest.Text("mountinfo")))),
        hosts_(places.mounts.kernel == Kernel::kHost
                   ? guests_
                   : VisibleMounts(ParseMountTable(places.mounts.gofer_mounts))),
        survey_(SurveyMounts(places.mounts)) {}

  std::vector<WritablePlace> Find() {
    std::vector<WritablePlace> places;
    for (const auto& [point, surveyed] : survey_) {
      // After chroot, the root is in no table.
      const MountEntry mount =
          guests_.contains(point) ? guests_.at(point) : MountEntry{.point = point};
      if (!surveyed.writable || !HoldsData(mount) || reported_[mount.id].is_closed) continue;
      if (surveyed.is_out_of_reach) continue;
      if (IsInMachine() && IsOnMachinesDisks(mount, surveyed)) continue;
      WritablePlace place = Sized(mount, surveyed);
      Name(place, point, surveyed.share.source);
      places.push_back(std::move(place));
    }
    if (case_.can_mount) places.push_back({.name = "new mounts", .in_memory = true});
    if (IsInMachine() && DisksOfMachine() > 0) {
      places.push_back(
          {.name = kMachinesDisks, .device = kMachinesDisks, .size = DisksOfMachine()});
    }
    return places;
  }

 private:
  static bool HoldsData(const MountEntry& mount) {
    return !Contains(kTypesWithoutData, mount.type);
  }
  bool IsInMachine() const { return case_.mounts.kernel == Kernel::kGuest; }

  // The host's huge pages escape a memory cgroup, but a machine's come out of its own memory.
  bool IsInMemory(const MountEntry& mount) const {
    return Contains(kTypesInMemory, mount.type) || (IsInMachine() && mount.type == "hugetlbfs");
  }

  double MibOf(const char* key) const {
    return std::ceil(static_cast<double>(case_.resources.Number(key)) / kBytesInMib);
  }
  double DisksOfMachine() const { return MibOf("disks"); }

  // An overlay does not say where its upper layer is, but one that is larger than the whole machine
  // must lie outside it.
  bool IsOnMachinesDisks(const MountEntry& mount, const SurveyedMount& surveyed) {
    if (IsInMemory(mount) || surveyed.share.access != Access::kHidden) return false;
    const double room = DisksOfMachine() + (mount.type == "overlay" ? MibOf("memory") : 0);
    return reported_[mount.id].size <= room;
  }

  WritablePlace Sized(const MountEntry& mount, const SurveyedMount& surveyed) {
    const double size = reported_[mount.id].size;
    const bool is_own = surveyed.share.access == Access::kHidden;
    // By default a tmpfs may take half of its kernel's memory.
    const bool is_sized = size < case_.host_memory * 0.49 && !IsInMachine();
    if (is_own && IsInMemory(mount)) {
      return {.device = mount.device, .in_memory = true, .size = is_sized ? size : kNoBound};
    }
    if (mount.type == "overlay" && case_.overlays_in_memory) {
      return {.device = mount.device, .in_memory = true};
    }
    const auto source = hosts_.find(mount.point);
    if (source == hosts_.end() || (source->second.type == "tmpfs" && !is_sized) ||
        mount.type == "overlay" || !IsFileSystemOfItsOwn(source->second, surveyed.share.source)) {
      return {};
    }
    return {.device = "host " + source->second.device, .size = size};
  }

  bool IsFileSystemOfItsOwn(const MountEntry& mount, const std::string& source) const {
    const std::string path = UnescapeMountPath(source);
    const auto holds = [&](const std::string& folder) { return IsIn(folder, path); };
    // The survey leaves out the host's further mounts below a shared folder.
    const auto is_further_room = [&](const auto& entry) {
      const MountEntry& other = entry.second;
      return other.writable && other.device != mount.device && HoldsData(other) &&
             IsIn(other.point, mount.point) && !survey_.contains(other.point);
    };
    return mount.root == "/" && Contains(kTypesOfFixedSize, mount.type) && !path.empty() &&
           !Contains(kHostsOwnFolders, path) && !path.starts_with("/run/user/") &&
           !holds(case_.around.folder) && std::ranges::none_of(case_.around.real_homes, holds) &&
           std::ranges::none_of(hosts_, is_further_room);
  }

  void Name(WritablePlace& place, const std::string& point, const std::string& source) const {
    const Surroundings& around = case_.around;
    const auto is_in = [](const std::string& path, const std::string& folder) {
      return path.starts_with('/') && !folder.empty() && IsIn(path, EscapeMountPath(folder));
    };
    const auto is_workspace = [&](const std::string& folder) {
      return is_in(source, folder) || (place.in_memory && is_in(point, folder));
    };
    if (std::ranges::any_of(around.workspace, is_workspace)) {
      place.name = "{workspace}";
    } else if (is_in(point, around.folder)) {
      place.name = is_in(point, around.home()) ? "{home}" : "{sandbox}";
    } else {
      place.name = point;
      const bool is_at_hosts_path = point == source && ParentPath(point).size() > 1;
      place.may_be_named_anew = is_at_hosts_path || std::ranges::any_of(point, [](unsigned char c) {
                                  return std::isdigit(c) != 0 || std::isupper(c) != 0;
                                });
    }
  }

  const PlacesCase& case_;
  std::map<std::string, ReportedPlace> reported_;
  std::map<std::string, MountEntry, std::less<>> guests_;
  // The same mounts as the host's kernel has them, as far as they can be seen.
  std::map<std::string, MountEntry, std::less<>> hosts_;
  MountSurvey survey_;
};

}  // namespace

std::vector<WritablePlace> WritablePlacesOf(const PlacesCase& places) {
  return PlaceFinder(places).Find();
}

}  // namespace sm
