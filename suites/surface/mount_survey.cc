#include "suites/surface/mount_survey.h"

#include <array>
#include <optional>

#include "matrices/support/error.h"
#include "suites/surface/mount_table.h"

namespace sm {
namespace {

// A sandbox can make these for itself, so only their identity shows them to be the host's.
constexpr std::array kMemoryTypes = {"tmpfs", "ramfs",       "rootfs", "proc",
                                     "sysfs", "devpts",      "mqueue", "hugetlbfs",
                                     "bpf",   "binfmt_misc", "nsfs"};
constexpr std::array kFileServerTypes = {"9p", "virtiofs", "fuse.virtiofs", "goferfs"};
// What engines write for each container. Only their names show that where their source is unseen.
constexpr std::array kGeneratedFiles = {"/etc/hosts", "/etc/hostname", "/etc/resolv.conf"};

std::map<std::string, std::string> KindsById(const Observation& guest) {
  std::map<std::string, std::string> kinds;
  for (const std::string& line : guest.Lines("mounts.kinds")) {
    const Strings words = Split(line, " ");
    if (words.size() != 2) Fail("the probe's answer has a malformed mount");
    kinds[words[0]] = words[1];
  }
  return kinds;
}

class Surveyor {
 public:
  explicit Surveyor(const BoundaryCase& boundary)
      : boundary_(boundary),
        host_(boundary.host.Text("mountinfo")),
        served_(VisibleMounts(ParseMountTable(boundary.gofer_mounts))),
        kinds_(KindsById(boundary.guest)) {}

  MountSurvey Survey() {
    auto mounts = VisibleMounts(ParseMountTable(boundary_.guest.Text("mountinfo")));
    if (!mounts.contains("/")) mounts["/"] = UnlistedRoot();
    MountSurvey survey;
    for (const auto& [point, mount] : mounts) {
      const std::string kind = kinds_.contains(mount.id) ? kinds_.at(mount.id) : "folder";
      if (kind == "probe") continue;
      const Share above = ShareAt(shares_, point);
      SurveyedMount entry{.writable = mount.writable,
                          .is_folder = kind == "folder" || kind == "top",
                          .in_memory = Contains(kMemoryTypes, mount.type),
                          .is_own_cgroup = IsOwnCgroup(mount, kind, above),
                          .device = mount.device};
      const bool is_guests = kind == "plain-device" || entry.is_own_cgroup;
      if (const auto source = is_guests ? std::nullopt : SourceOf(mount, entry, above)) {
        entry.share = {mount.writable ? Access::kWritable : Access::kReadOnly, *source,
                       mount.restrictions};
        if (entry.share.access == above.access && IsWithin(entry.share, above) && !source->empty())
          continue;
      }
      shares_[point] = entry.share;
      NameSuitesOwn(entry);
      survey[point] = std::move(entry);
    }
    return survey;
  }

 private:
  // After chroot, or without /proc.
  MountEntry UnlistedRoot() const {
    return {.device = boundary_.guest.Text("root.device"),
            .point = "/",
            .writable = boundary_.guest.Number("root.writable") == 1,
            .type = "rootfs"};
  }

  // Every cgroup mount is of the host's hierarchy. Engines put the container's branch, or a
  // read-only view, at the usual place.
  bool IsOwnCgroup(const MountEntry& mount, const std::string& kind, const Share& above) const {
    return boundary_.kernel == Kernel::kHost && mount.type.starts_with("cgroup") &&
           mount.point.starts_with("/sys/fs/cgroup") && above.access == Access::kHidden &&
           !(mount.writable && kind == "top");
  }

  // Nothing if the mount is the guest's own; empty if it is the host's, but from an unseen place.
  std::optional<std::string> SourceOf(const MountEntry& mount, const SurveyedMount& entry,
                                      const Share& above) const {
    const std::string& changed = boundary_.guest.Text("root.changed");
    if (mount.point == "/" && !changed.empty() && changed == boundary_.host.Text("root.changed")) {
      return "/";
    }
    if (boundary_.kernel == Kernel::kHost) return SourceInHostsKernel(mount, above);
    const bool is_served = Contains(kFileServerTypes, mount.type);
    if (const auto served = served_.find(mount.point);
        served != served_.end() && (is_served || mount.type == "overlay")) {
      return SourceInHostsKernel(served->second, above).value_or("");
    }
    if (!is_served || (!entry.is_folder && Contains(kGeneratedFiles, mount.point))) {
      return std::nullopt;
    }
    return "";
  }

  std::optional<std::string> SourceInHostsKernel(const MountEntry& mount,
                                                 const Share& above) const {
    // lxcfs only stands in for files of /proc, and fuse-overlayfs is how an image is mounted.
    const bool is_image = mount.point == "/" && mount.type == "fuse.fuse-overlayfs";
    if (mount.type == "fuse.lxcfs" || is_image) return std::nullopt;
    if (!host_.HasDevice(mount.device) && Contains(kMemoryTypes, mount.type)) return std::nullopt;
    if (mount.root.empty()) return "";
    if (std::string path = host_.PathOf(mount, above.source); !path.empty()) return path;
    return fmt::format("{}:{}:{}", mount.type, mount.origin, mount.root);
  }

  void NameSuitesOwn(SurveyedMount& entry) const {
    constexpr std::string_view kSlot = ".slot/";
    std::string& source = entry.share.source;
    const std::string state = EscapeMountPath(boundary_.state_folder) + "/";
    if (boundary_.state_folder.empty() || !source.starts_with(state)) return;
    const size_t slot = source.find(kSlot, state.size());
    if (slot == std::string::npos) return;
    source = "{sandbox}/" + source.substr(slot + kSlot.size());
    entry.is_per_sandbox = true;
  }

  const BoundaryCase& boundary_;
  HostMounts host_;
  std::map<std::string, MountEntry, std::less<>> served_;
  std::map<std::string, std::string> kinds_;
  Shares shares_;
};

}  // namespace

MountSurvey SurveyMounts(const BoundaryCase& boundary) { return Surveyor(boundary).Survey(); }

}  // namespace sm
