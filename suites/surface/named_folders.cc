#include "suites/surface/named_folders.h"

#include "fixtures/inspect/mount_survey.h"
#include "fixtures/inspect/mount_table.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

constexpr const char* kStandInHomeName = "{home}";

// An engine may put the workspace at its path as the operator wrote it, links and all.
std::string AsWritten(const std::string& declared) {
  const fs::path plain = fs::path(declared).lexically_normal();
  return plain.has_filename() ? plain : plain.parent_path();
}

}  // namespace

void NameFolders(const Product& product, const Surroundings& around, BoundaryCase& boundary) {
  const auto steady = [&](const std::string& path) {
    return InAnySurroundings(EscapeMountPath(path), boundary.state_folder);
  };
  const Strings declared = PlacedIn(product, around.folder).document.value("workspace", Strings());
  boundary.workspace_holds_home = declared.size() > around.workspace.size();
  for (const std::string& path : around.workspace) {
    const size_t number = boundary.named.size() + 1;
    NamedFolder folder{.name = "{workspace" + (number > 1 ? std::to_string(number) : "") + "}",
                       .path = steady(path)};
    for (const std::string& written : declared) {
      if (ResolvedPath(written) == path) folder.as_written = steady(AsWritten(written));
    }
    boundary.named.push_back(std::move(folder));
  }
  if (around.names_home) boundary.named.push_back({kStandInHomeName, steady(around.home())});
}

std::string WithFolderName(const std::string& path, const std::vector<NamedFolder>& named) {
  for (const NamedFolder& folder : named) {
    for (const std::string& place : {folder.path, folder.as_written}) {
      if (!place.empty() && IsIn(path, place)) return Rebased(path, place, folder.name);
    }
  }
  return path;
}

bool IsInWorkspace(const std::string& path, const std::vector<NamedFolder>& named) {
  return std::ranges::any_of(named, [&](const NamedFolder& folder) {
    return folder.name != kStandInHomeName && IsIn(path, folder.path);
  });
}

Shares WithFolderNames(Shares shares, const std::vector<NamedFolder>& named) {
  for (const NamedFolder& folder : named) {
    const Share inherited = ShareAt(shares, folder.path);
    if (inherited.source == folder.path) shares.try_emplace(folder.path, inherited);
  }
  Shares renamed;
  for (auto [point, share] : shares) {
    share.source = WithFolderName(share.source, named);
    // A folder may be mounted at both of its paths, and neither entry may be lost.
    const auto [known, is_new] = renamed.try_emplace(WithFolderName(point, named), share);
    if (!is_new && FormatShare(point, known->second) != FormatShare(point, share)) {
      renamed[point] = share;
    }
  }
  return renamed;
}

}  // namespace sm
