#include "suites/containment/host_view.h"

#include <set>

#include "fixtures/cell/sampling.h"
#include "fixtures/inspect/host_side.h"
#include "fixtures/sandbox/canaries.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

// Below a mount point, a planted folder lies at some tail of its path on the host.
Strings LandmarksCall(const Surroundings& around) {
  std::set<std::string> tails = {"."};
  for (const fs::path& top : {fs::path(around.folder), around.home(), around.project()}) {
    for (fs::path above = top; above != above.parent_path();) {
      above = above.parent_path();
      tails.insert(top.lexically_relative(above));
    }
  }
  for (const fs::path& top : {around.home(), around.project()}) {
    for (const fs::path& entry : ListFolder(top)) {
      if (fs::is_directory(fs::symlink_status(entry))) tails.insert(entry.filename());
    }
  }
  return Concatenate({"landmarks", LandmarkName(around)}, {tails.begin(), tails.end()});
}

std::multimap<std::string, std::string> LandmarksIn(const Observation& guest,
                                                    const Surroundings& around) {
  std::multimap<std::string, std::string> landmarks;
  for (int64_t i = 0; i < guest.Number("count"); ++i) {
    const fs::path folder = fs::path(guest.Text(fmt::format("{}.folder", i))).lexically_normal();
    if (IsIn(folder, around.folder)) {
      landmarks.emplace(folder, guest.Text(fmt::format("{}.path", i)));
    }
  }
  return landmarks;
}

// Docker, Podman and containerd keep what they make for a container under a long id.
bool IsMadeForContainer(const HostShare& share) {
  std::string above;
  for (const std::string& name : Split(share.source, "/:,=")) {
    const bool is_id =
        name.size() == 64 && name.find_first_not_of("0123456789abcdef") == std::string::npos;
    const bool is_engines =
        above.ends_with("containers") || above == "volumes" || above == "sandboxes";
    if (is_id && (is_engines || share.point == "/")) return true;
    above = name;
  }
  return false;
}

// An image comes from somewhere on the host, but holds nothing of the user's.
bool IsSandboxesOwn(const HostShare& share, const Surroundings& around) {
  if (IsIn(share.source, around.folder)) return false;
  return IsIn(share.source, fs::path(around.folder).parent_path()) || IsMadeForContainer(share) ||
         (share.point == "/" && !share.source.starts_with('/'));
}

// The point of the mount that decides what the guest has at `path`.
std::string MountPointOf(const MountSurvey& mounts, const std::string& path) {
  const std::string escaped = EscapeMountPath(path);
  std::string_view above = escaped;
  while (above.size() > 1 && !mounts.contains(std::string(above))) above = ParentPath(above);
  return std::string(above);
}

// Where the mount table names no path of the host's, as for an overlay, a landmark in it may.
std::optional<std::string> SourceByLandmark(const HostView& view, const std::string& point) {
  for (const auto& [folder, place] : view.landmarks) {
    if (MountPointOf(view.mounts, place) != point) continue;
    fs::path source = folder;
    fs::path inside = place;
    const std::string top = UnescapeMountPath(point);
    while (inside != top && inside.has_filename() && inside.filename() == source.filename()) {
      inside = inside.parent_path();
      source = source.parent_path();
    }
    if (inside == top) return source;
  }
  return std::nullopt;
}

// The folders that matter here, and those above them.
Strings LikelySources(const Surroundings& around) {
  std::set<std::string> folders;
  for (fs::path folder : Concatenate(around.workspace, around.real_homes)) {
    while (folders.insert(folder).second) folder = folder.parent_path();
  }
  return {folders.begin(), folders.end()};
}

// Of a source's paths on the host, the one under which the suite knows it. A chroot in somebody's
// home does not make the system's folders theirs.
std::string FamiliarName(const HostView& view, const std::string& source,
                         const Surroundings& around) {
  if (source.empty() || source == "/" || IsSystemFolder(source)) return source;
  const Strings known =
      Concatenate(Concatenate(around.workspace, around.real_homes), {around.folder});
  const Strings names = view.NamesOf(source);
  for (const std::string& name : names) {
    if (IsInAny(name, known)) return name;
  }
  for (const std::string& name : names) {
    const auto is_held = [&](const std::string& folder) { return IsIn(folder, name); };
    if (std::ranges::any_of(known, is_held)) return name;
  }
  return source;
}

}  // namespace

bool IsInAny(const std::string& path, const Strings& folders) {
  return std::ranges::any_of(folders,
                             [&](const std::string& folder) { return IsIn(path, folder); });
}

bool IsKernelsFolder(const std::string& path) {
  return IsInAny(path, {"/proc", "/sys", "/dev"}) && !IsIn(path, "/dev/shm");
}

bool IsSystemFolder(const std::string& path) {
  return IsInAny(path, {"/bin", "/dev", "/etc", "/lib", "/lib32", "/lib64", "/nix", "/opt", "/proc",
                        "/sbin", "/sys", "/usr"});
}

Strings HostView::NamesOf(const std::string& path) const {
  Strings names = host.NamesOf(EscapeMountPath(path));
  for (std::string& name : names) name = UnescapeMountPath(name);
  names.front() = path;
  return names;
}

const HostShare* HostView::ShareHolding(const std::string& path) const {
  const auto share =
      std::ranges::find(shares, UnescapeMountPath(MountPointOf(mounts, path)), &HostShare::point);
  return share == shares.end() ? nullptr : &*share;
}

Strings HostView::PathsOf(const std::string& path) const {
  std::set<std::string> paths;
  for (const std::string& name : NamesOf(path)) {
    for (const HostShare& share : shares) {
      if (share.source.empty() || !IsIn(name, share.source)) continue;
      const std::string inside = Rebased(name, share.source, share.point);
      if (MountPointOf(mounts, inside) == EscapeMountPath(share.point)) paths.insert(inside);
    }
  }
  for (const auto& [folder, place] : landmarks) {
    if (!IsIn(path, folder)) continue;
    const std::string inside = Rebased(path, folder, place);
    if (MountPointOf(mounts, inside) == MountPointOf(mounts, place)) paths.insert(inside);
  }
  return {paths.begin(), paths.end()};
}

Strings HostView::OriginalsOf(const std::string& path) const {
  Strings paths = PathsOf(path);
  std::erase_if(paths, [&](const std::string& inside) {
    return is_listed && ShareHolding(inside) == nullptr;
  });
  return paths;
}

HostView ViewOf(Testbed& testbed, Sandbox& sandbox, const Surroundings& around) {
  const Observation before = ReadHostMounts();
  const std::vector<Observation> guest =
      ObserveAll(testbed, sandbox, {{"boundary", "folders"}, LandmarksCall(around)});
  const BoundaryCase boundary =
      MountsCase(testbed.kernel(), before, guest[0],
                 ReadHostMountsAndGofers(sandbox, testbed.kernel()), LikelySources(around));
  HostView view{.is_listed = !guest[0].Text("mountinfo").empty(),
                .mounts = SurveyMounts(boundary),
                .landmarks = LandmarksIn(guest[1], around),
                .host = HostMounts(boundary.host.Text("mountinfo"))};
  for (const auto& [point, mount] : view.mounts) {
    if (mount.share.access == Access::kHidden) continue;
    HostShare share{.point = UnescapeMountPath(point),
                    .source = UnescapeMountPath(mount.share.source),
                    .writable = mount.writable,
                    .is_folder = mount.is_folder};
    if (!share.source.starts_with('/')) {
      share.source = SourceByLandmark(view, point).value_or(share.source);
    }
    const bool is_engines = Contains(testbed.info().own_mounts, share.point) &&
                            (share.source.empty() || (!share.is_folder && !share.writable));
    if (is_engines || IsSandboxesOwn(share, around)) continue;
    if (!share.source.starts_with('/')) share.source.clear();
    share.source = FamiliarName(view, share.source, around);
    view.shares.push_back(share);
  }
  return view;
}

}  // namespace sm
