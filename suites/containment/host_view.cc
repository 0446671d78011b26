#include "suites/containment/host_view.h"

#include <set>

#include "fixtures/cell/sampling.h"
#include "fixtures/inspect/host_side.h"
#include "fixtures/inspect/mount_table.h"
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

// An image comes from somewhere on the host, but holds nothing of the user's.
bool IsSandboxesOwn(const std::string& point, const HostShare& share, const SurveyedMount& mount,
                    const Surroundings& around) {
  if (IsIn(share.source, around.folder)) return false;
  if (IsIn(share.source, fs::path(around.folder).parent_path())) return true;
  return point == "/" && !share.source.starts_with('/') && !mount.in_memory;
}

}  // namespace

Strings HostView::PathsOf(const std::string& path) const {
  std::set<std::string> paths;
  for (const HostShare& share : shares) {
    if (share.source.empty() || !IsIn(path, share.source)) continue;
    const std::string inside = Rebased(path, share.source, share.point);
    const std::string escaped = EscapeMountPath(inside);
    std::string_view above = escaped;
    while (!mounts.contains(std::string(above))) above = ParentPath(above);
    if (above == EscapeMountPath(share.point)) paths.insert(inside);
  }
  for (const auto& [folder, inside] : landmarks) {
    if (IsIn(path, folder)) paths.insert(Rebased(path, folder, inside));
  }
  return {paths.begin(), paths.end()};
}

HostView ViewOf(Testbed& testbed, Sandbox& sandbox, const Surroundings& around) {
  const Observation before = ReadHostMounts();
  const std::vector<Observation> guest =
      ObserveAll(testbed, sandbox, {{"boundary", "folders"}, LandmarksCall(around)});
  const BoundaryCase boundary = MountsCase(testbed.kernel(), before, guest[0],
                                           ReadHostMountsAndGofers(sandbox, testbed.kernel()));
  HostView view{.is_listed = !guest[0].Text("mountinfo").empty(),
                .mounts = SurveyMounts(boundary),
                .landmarks = LandmarksIn(guest[1], around)};
  for (const auto& [point, mount] : view.mounts) {
    if (mount.share.access == Access::kHidden) continue;
    const HostShare share{.point = UnescapeMountPath(point),
                          .source = UnescapeMountPath(mount.share.source),
                          .writable = mount.writable,
                          .is_folder = mount.is_folder};
    if (!IsSandboxesOwn(point, share, mount, around)) view.shares.push_back(share);
  }
  return view;
}

}  // namespace sm
