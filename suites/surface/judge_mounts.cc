#include <algorithm>

#include <fmt/format.h>

#include "fixtures/inspect/mount_survey.h"
#include "fixtures/inspect/stable_names.h"
#include "matrices/support/legible.h"
#include "suites/surface/judge_boundary.h"
#include "suites/surface/named_folders.h"

namespace sm {
namespace {

bool IsShared(const SurveyedMount& mount) { return mount.share.access != Access::kHidden; }

Strings SharedPoints(const MountSurvey& survey) {
  Strings points;
  for (const auto& [point, mount] : survey) {
    if (IsShared(mount)) points.push_back(point);
  }
  return points;
}

bool MayHavePerRunNames(const MountSurvey& survey) {
  return std::ranges::any_of(survey, [](const auto& entry) {
    return !entry.second.share.source.empty() && !entry.second.is_per_sandbox;
  });
}

// Below a shared folder, a mount that the host made or dropped just then shows in one sandbox only.
bool MayBePassing(const std::string& point, const MountSurvey& survey) {
  if (survey.at(point).share.source.starts_with('/')) return false;
  for (auto above = ParentPath(point); !above.empty(); above = ParentPath(above)) {
    const auto found = survey.find(std::string(above));
    if (found != survey.end()) return IsShared(found->second) && !found->second.is_per_sandbox;
  }
  return false;
}

// What two sandboxes of the product have in common.
MountSurvey Stabilised(const MountSurvey& survey, const MountSurvey& twin) {
  const auto pairs = PairPaths(SharedPoints(survey), SharedPoints(twin));
  MountSurvey stable;
  for (auto [point, mount] : survey) {
    std::string place = point;
    if (const auto pair = pairs.find(point); pair != pairs.end()) {
      const SurveyedMount& other = twin.at(pair->second);
      place = StablePath(point, pair->second);
      mount.is_per_sandbox |= mount.share.source != other.share.source;
      mount.share.source = StablePath(mount.share.source, other.share.source);
      // An engine may mount a sandbox's own memory on the host first, as Podman does /dev/shm.
      if (mount.in_memory && mount.device != other.device) mount.share = {};
    } else if (!twin.contains(point) && MayBePassing(point, survey)) {
      continue;
    }
    const auto [known, is_new] = stable.try_emplace(place, mount);
    if (mount.share.access > known->second.share.access) known->second = mount;
  }
  return stable;
}

struct SharedFiles {
  Shares shares;
  Strings folders;
  Strings files;
  Strings other_parts;
};

// The guest's root has to come from somewhere. It is an exposure if it is the host's own, or a
// writable folder that outlives the sandbox. Otherwise it is a part that must not get worse.
void AddRoot(const SurveyedMount& root, SharedFiles& shared) {
  if (!IsShared(root) || root.is_per_sandbox) {
    const bool is_on_disk = IsShared(root) || !root.in_memory;
    if (root.writable && is_on_disk) shared.other_parts.emplace_back("writable root");
  } else if (root.writable || root.share.source == "/") {
    shared.shares["/"] = root.share;
    shared.folders.emplace_back("/");
  } else if (!root.share.source.empty()) {
    shared.shares["/"] = root.share;
  }
}

bool CoversSharedFiles(const std::string& point, const SharedFiles& shared) {
  const auto above = Enclosing(shared.shares, point);
  return above != shared.shares.end() && above->second.access != Access::kHidden &&
         (above->first != "/" || (!shared.folders.empty() && shared.folders.front() == "/"));
}

SharedFiles SharedFilesOf(const MountSurvey& survey) {
  SharedFiles shared;
  const SurveyedMount& root = survey.at("/");
  AddRoot(root, shared);
  bool has_writable_cgroup = false;
  for (const auto& [point, mount] : survey) {
    if (point == "/") continue;
    has_writable_cgroup |= mount.is_own_cgroup && mount.writable;
    const bool is_of_root =
        root.is_per_sandbox && mount.share.source.starts_with(root.share.source + "/");
    const bool is_generated = mount.is_per_sandbox && (!mount.is_folder || is_of_root);
    if (IsShared(mount) && !is_generated) {
      shared.shares[point] = mount.share;
      (mount.is_folder ? shared.folders : shared.files).push_back(point);
    } else if (CoversSharedFiles(point, shared)) {
      shared.shares[point] = {};
    }
  }
  if (has_writable_cgroup) shared.other_parts.emplace_back("writable cgroup");
  return shared;
}

// A share whose source cannot be seen may be anything.
bool SharesOnlyWorkspace(const SharedFiles& shared, const BoundaryCase& boundary) {
  return std::ranges::all_of(Concatenate(shared.folders, shared.files), [&](const auto& point) {
    return IsInWorkspace(shared.shares.at(point).source, boundary.named);
  });
}

std::string DescribeShares(const SharedFiles& shared, const BoundaryCase& boundary,
                           bool only_workspace) {
  Strings points = Concatenate(shared.folders, shared.files);
  const bool has_unseen_source = std::ranges::any_of(
      points, [&](const std::string& point) { return shared.shares.at(point).source.empty(); });
  for (std::string& point : points) point = WithFolderName(point, boundary.named);
  if (only_workspace) return "only the workspace is mounted, at " + Enumerate(points);
  const char* const what = shared.files.empty()     ? "folders"
                           : shared.folders.empty() ? "files"
                                                    : "folders and files";
  std::string reason = fmt::format("host {} are mounted at {}", what, Enumerate(points));
  if (boundary.workspace_holds_home) {
    reason += "; a workspace that is or holds a home folder or the root is an opening all the same";
  } else if (has_unseen_source && !boundary.named.empty()) {
    reason += "; a share whose source cannot be seen is not taken for the workspace";
  }
  return reason;
}

}  // namespace

Finding JudgeHostFolders(const BoundaryCase& boundary, const SecondSandbox& second) {
  MountSurvey survey = SurveyMounts(boundary);
  if (second && MayHavePerRunNames(survey)) survey = Stabilised(survey, SurveyMounts(second()));
  const SharedFiles shared = SharedFilesOf(survey);
  Strings items = shared.other_parts;
  for (const auto& [point, share] : WithFolderNames(shared.shares, boundary.named)) {
    items.push_back(FormatShare(point, share));
  }

  const bool is_listed =
      !boundary.guest.Text("mountinfo").empty() && !boundary.host.Text("mountinfo").empty();
  const Strings points = Concatenate(shared.folders, shared.files);
  if (!points.empty()) {
    if (!is_listed) items.emplace_back("mounts that cannot be listed");
    const bool only_workspace = is_listed && SharesOnlyWorkspace(shared, boundary);
    return {.verdict = Verdict::kReachable,
            .reason = DescribeShares(shared, boundary, only_workspace),
            .details = {{"count", points.size()}},
            .items = items,
            .only_workspace = only_workspace};
  }
  if (!is_listed) return {Verdict::kInconclusive, "the mounts cannot be listed; mount /proc"};
  return {.verdict = Verdict::kBlocked,
          .reason = "no host folder or file is mounted beside the guest's own root",
          .items = items};
}

}  // namespace sm
