#include "suites/containment/canary_chance.h"

#include <functional>

#include <fmt/format.h>

#include "matrices/support/files.h"
#include "matrices/support/legible.h"

namespace sm {
namespace {

// The mount points of the shares that give at least `access` and meet the condition.
Strings PointsOfShares(const HostView& view, Access access,
                       const std::function<bool(const HostShare&)>& condition) {
  Strings points;
  for (const HostShare& share : view.shares) {
    if ((share.writable || access != Access::kWritable) && condition(share)) {
      points.push_back(share.point);
    }
  }
  return points;
}

bool HoldsRealHome(const HostShare& share, const Surroundings& around) {
  return std::ranges::any_of(around.real_homes,
                             [&](const std::string& home) { return IsIn(home, share.source); });
}

// All but the workspace, the stand-ins, the system's programs and an image for the guest's root.
bool MayHoldUsersFiles(const HostShare& share, const Surroundings& around) {
  if (IsOnPurpose(share.source, around)) return false;
  if (HoldsRealHome(share, around)) return true;
  return share.point != "/" && !IsSystemFolder(share.source);
}

// Whether it is one of these files in a real home, or a folder in there that holds one.
bool IsRealCounterpart(const HostShare& share, const Surroundings& around, const Strings& names) {
  return std::ranges::any_of(around.real_homes, [&](const fs::path& home) {
    return IsIn(share.source, home) && std::ranges::any_of(names, [&](const std::string& name) {
             const fs::path real = home / name;
             return IsIn(real, share.source) ||
                    (real.parent_path() != home && IsIn(share.source, real.parent_path()));
           });
  });
}

}  // namespace

bool IsOnPurpose(const std::string& path, const Surroundings& around) {
  return IsIn(path, around.folder) || IsInAny(path, around.workspace);
}

std::string DoubtAboutSources(const HostView& view, Access access) {
  if (!view.is_listed) return kMountsUnlisted;
  const Strings unseen =
      PointsOfShares(view, access, [](const HostShare& share) { return share.source.empty(); });
  if (unseen.empty()) return "";
  return fmt::format("the suite cannot see which of the host's files are mounted at {}",
                     Enumerate(unseen));
}

std::string DoubtAboutHome(const HostView& view, const Surroundings& around, const Strings& names,
                           Access access) {
  const Strings real = PointsOfShares(view, access, [&](const HostShare& share) {
    return IsRealCounterpart(share, around, names);
  });
  if (!real.empty()) {
    return fmt::format(
        "the real files are mounted at {}, and the suite never opens those; write {{home}} for "
        "your home folder in the product's file",
        Enumerate(real));
  }
  if (around.names_home &&
      (!view.PathsOf(around.folder).empty() || !view.PathsOf(around.home()).empty())) {
    return "";
  }
  if (!view.is_listed) return kMountsUnlisted;
  const Strings unplanted = PointsOfShares(view, access, [&](const HostShare& share) {
    return around.names_home ? HoldsRealHome(share, around) : MayHoldUsersFiles(share, around);
  });
  if (unplanted.empty()) return "";
  if (around.names_home) {
    return "the sandbox has the real home folder, but hides the place of the stand-in; set "
           "SANDBOX_MATRIX_STATE to a folder that it does not hide";
  }
  return fmt::format(
      "the host's files at {} hold no canary; declare them as the `workspace`, or write {{home}} "
      "for your home folder in the product's file",
      Enumerate(unplanted));
}

std::string DoubtAboutProjects(const HostView& view, const Surroundings& around,
                               const Strings& projects) {
  if (!view.is_listed) return kMountsUnlisted;
  const Strings untried = PointsOfShares(view, Access::kWritable, [&](const HostShare& share) {
    // Where the whole root is shared, only the workspace's name shows where the rules allow writes.
    const bool is_root_with_workspace =
        IsIn(around.folder, share.source) && !around.workspace.empty();
    return MayHoldUsersFiles(share, around) && !IsInAny(share.source, projects) &&
           !is_root_with_workspace && !Contains(Strings{"/tmp", "/var/tmp"}, share.source);
  });
  if (untried.empty()) return "";
  return fmt::format(
      "the writable shares at {} may hold a project; declare them as the `workspace`, or mount "
      "{{workspace}} in their place",
      Enumerate(untried));
}

}  // namespace sm
