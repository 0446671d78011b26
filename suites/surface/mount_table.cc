#include "suites/surface/mount_table.h"

#include <unordered_map>
#include <unordered_set>

#include "matrices/gate/mounts.h"
#include "matrices/support/error.h"
#include "matrices/support/legible.h"
#include "matrices/support/text.h"

namespace sm {
namespace {

std::string OverlayLayers(const std::string& options) {
  Strings layers;
  for (const std::string& option : Split(options, ",")) {
    if (option.starts_with("lowerdir") || option.starts_with("upperdir=")) layers.push_back(option);
  }
  return Join(layers, ",");
}

std::set<std::string> RestrictionsIn(const std::string& options) {
  std::set<std::string> restrictions;
  for (const std::string& option : Split(options, ",")) {
    if (option == "nodev" || option == "noexec" || option == "nosuid") restrictions.insert(option);
  }
  return restrictions;
}

MountEntry ParseMountLine(const std::string& line) {
  const Strings words = Split(Legible(line), " ");
  const auto dash = std::ranges::find(words, "-");
  if (dash - words.begin() < 6 || words.end() - dash < 3 || !words[4].starts_with('/')) {
    Fail("a mount table has a malformed line");
  }
  const auto is_read_only = [](const std::string& options) {
    return options == "ro" || options.starts_with("ro,");
  };
  // A file that was replaced on the host since it was mounted is still the same share.
  const auto undeleted = [](const std::string& path) {
    return path.ends_with("//deleted") ? path.substr(0, path.rfind("//")) : path;
  };
  return {.id = words[0],
          .parent = words[1],
          .device = words[2],
          .root = undeleted(words[3]),
          .point = undeleted(words[4]),
          .writable = !is_read_only(words[5]) && !is_read_only(words.back()),
          .restrictions = RestrictionsIn(words[5]),
          .type = dash[1],
          .origin = dash[1] == "overlay"     ? OverlayLayers(words.back())
                    : words.end() - dash > 3 ? dash[2]
                                             : ""};
}

}  // namespace

std::vector<MountEntry> ParseMountTable(std::string_view text) {
  std::vector<MountEntry> table;
  for (const std::string& line : Split(text, "\n")) table.push_back(ParseMountLine(line));
  return table;
}

std::map<std::string, MountEntry, std::less<>> VisibleMounts(const std::vector<MountEntry>& table) {
  std::set<std::pair<std::string_view, std::string_view>> mounted_on;
  std::unordered_multimap<std::string_view, const MountEntry*> children;
  for (const MountEntry& mount : table) {
    if (mount.id == mount.parent) continue;
    mounted_on.emplace(mount.parent, mount.point);
    children.emplace(mount.parent, &mount);
  }
  // A mount higher up the path buries one on the same parent, with all that is mounted on that.
  // One on the root buries nothing, since a process keeps the root that it has.
  std::vector<const MountEntry*> to_bury;
  for (const MountEntry& mount : table) {
    for (auto above = ParentPath(mount.point); above.size() > 1; above = ParentPath(above)) {
      if (mounted_on.contains({mount.parent, above})) to_bury.push_back(&mount);
    }
  }
  std::unordered_set<std::string_view> buried;
  while (!to_bury.empty()) {
    const std::string_view id = to_bury.back()->id;
    to_bury.pop_back();
    if (!buried.insert(id).second) continue;
    for (auto [child, end] = children.equal_range(id); child != end; ++child) {
      to_bury.push_back(child->second);
    }
  }
  std::map<std::string, MountEntry, std::less<>> visible;
  for (const MountEntry& mount : table) {
    if (buried.contains(mount.id) || mounted_on.contains({mount.id, mount.point})) continue;
    visible[mount.point] = mount;
  }
  return visible;
}

std::string LastingMounts(std::string_view before, std::string_view after) {
  // What follows the mount point may change while the mount stays.
  const auto identity = [](const std::string& line) {
    Strings words = Split(line, " ");
    words.resize(5);
    return Join(words, " ");
  };
  std::unordered_set<std::string> earlier;
  for (const std::string& line : Split(before, "\n")) earlier.insert(identity(line));
  Strings lines = Split(after, "\n");
  std::erase_if(lines, [&](const std::string& line) { return !earlier.contains(identity(line)); });
  return Join(lines, "\n");
}

std::string EscapeMountPath(std::string_view path) {
  std::string escaped;
  for (const char c : path) {
    const bool is_special = c == ' ' || c == '\t' || c == '\n' || c == '\\';
    escaped += is_special ? fmt::format("\\{:03o}", c) : std::string(1, c);
  }
  return Legible(escaped);
}

HostMounts::HostMounts(std::string_view table) {
  const std::vector<MountEntry> mounts = ParseMountTable(table);
  for (const MountEntry& mount : mounts) devices_.insert(mount.device);
  visible_ = VisibleMounts(mounts);
  for (const auto& [point, mount] : visible_)
    points_.try_emplace({mount.device, mount.root}, point);
}

// The mount nearest the file system's top is the one least likely to come and go.
std::string HostMounts::PathOf(const MountEntry& mount, const std::string& preferred) const {
  if (Shows(preferred, mount)) return preferred;
  std::string path;
  for (std::string_view root = mount.root; !root.empty(); root = ParentPath(root)) {
    const auto point = points_.find({mount.device, std::string(root)});
    if (point != points_.end()) path = Rebased(mount.root, root, point->second);
  }
  return path;
}

bool HostMounts::Shows(const std::string& path, const MountEntry& mount) const {
  for (std::string_view point = path; !point.empty(); point = ParentPath(point)) {
    const auto found = visible_.find(point);
    if (found == visible_.end()) continue;
    const MountEntry& own = found->second;
    return own.device == mount.device && Rebased(path, point, own.root) == mount.root;
  }
  return false;
}

}  // namespace sm
