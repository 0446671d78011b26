#include "tools/remedies/shared_folders.h"

#include <sys/stat.h>

#include "fixtures/keeper/state.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

constexpr size_t kMostEntriesWatched = 50;
constexpr gid_t kNoGroup = 65534;

bool IsSystemFolder(const std::string& path) {
  return MatchesAny(
      path, {"/tmp", "/var/tmp", "/dev", "/dev/*", "/proc*", "/run", "/run/*", "/sys", "/sys/*"});
}

std::string Below(const std::string& folder, const fs::path& part) {
  return part == "." ? folder : (fs::path(folder) / part).string();
}

}  // namespace

SharedFolders::SharedFolders(const Product& product, Dialect& dialect, bool is_in_suite)
    : dialect_(dialect),
      around_(SurroundingsOf(product, ResolvedPath(StateFolder()) / "stand-ins", "")) {
  homes_ = Concatenate({"/home", "/root"}, around_.real_homes);
  if (is_in_suite) homes_.push_back(around_.home());
  const Json placed = PlacedIn(product, around_.folder).document;
  const Strings declared = placed.value("workspace", Strings());
  first_workspace_ = declared.empty() ? around_.project().string() : declared.front();
  for (const std::string& path : placed.value("protect", Strings()))
    protected_.push_back(OnHost(path));
  for (const std::string& path : declared) workspace_.push_back(OnHost(path));
  if (workspace_.empty()) workspace_ = around_.workspace;
  if (!workspace_.empty()) return;
  for (const GuestMount& share : Shares()) {
    const std::string source = OnHost(share.source);
    if (!share.read_only && IsFolder(source) && !IsSystemFolder(source)) {
      workspace_.push_back(source);
    }
  }
  workspace_ = Projects();
}

// Empty for what is no path of the host's, such as {probe} or a volume's name.
std::string SharedFolders::OnHost(const std::string& path) const {
  const std::string filled =
      Substitute(path, {{"home", around_.home()}, {"workspace", first_workspace_}});
  return filled.starts_with('/') ? ResolvedPath(filled).string() : "";
}

Strings SharedFolders::Expanded(const std::string& path) const {
  if (path == "{protected}") return protected_;
  Strings paths;
  if (path == "{sockets}" || path == "{disks}") {
    const auto wanted = path == "{disks}" ? fs::file_type::block : fs::file_type::socket;
    for (const GuestMount& share : Shares()) {
      std::error_code missing;
      if (fs::status(OnHost(share.source), missing).type() == wanted)
        paths.push_back(OnHost(share.source));
    }
    return paths;
  }
  paths = path == "{homes}" ? homes_ : Strings{path};
  for (std::string& one : paths) one = OnHost(one);
  std::erase_if(paths, [&](const std::string& one) { return IsInWorkspace(one); });
  return paths;
}

bool SharedFolders::IsStandIn(const std::string& path) const { return IsIn(path, around_.folder); }

bool SharedFolders::Exists(const std::string& path) const {
  std::error_code closed;
  return IsStandIn(path) || fs::exists(path, closed);
}

bool SharedFolders::IsFolder(const std::string& path) const {
  std::error_code closed;
  return path == around_.home() || path == around_.project() || fs::is_directory(path, closed);
}

bool SharedFolders::IsInWorkspace(const std::string& path) const {
  return std::ranges::any_of(workspace_,
                             [&](const std::string& folder) { return IsIn(path, folder); });
}

std::vector<GuestMount> SharedFolders::Shares() const {
  std::vector<GuestMount> shares = dialect_.Mounts();
  std::erase_if(shares, [&](const GuestMount& mount) {
    return mount.source == kEmptyFile || OnHost(mount.source).empty();
  });
  return shares;
}

std::vector<SharedFolders::Showing> SharedFolders::ShowingsOf(const std::string& path) const {
  // A placeholder may be in one mount's path and not in another's.
  const auto filled = [&](const std::string& place) {
    return Substitute(place, {{"home", around_.home()}, {"workspace", first_workspace_}});
  };
  // A stand-in has another path in each sandbox.
  const auto named = [&](std::string place) {
    for (const auto& [name, folder] :
         {std::pair{"{home}", around_.home().string()}, {"{workspace}", around_.project()}}) {
      if (const size_t start = place.find(folder); start != std::string::npos)
        place.replace(start, folder.size(), name);
    }
    return place;
  };
  const std::vector<GuestMount> mounts = dialect_.Mounts();
  std::vector<GuestMount> placed = mounts;
  for (GuestMount& mount : placed) mount.destination = filled(mount.destination);
  std::vector<Showing> showings;
  for (const GuestMount& share : Shares()) {
    const std::string source = OnHost(share.source);
    if (!IsIn(path, source)) continue;
    const fs::path rest = fs::path(path).lexically_relative(source);
    const GuestMount part{named(Below(share.source, rest)), named(Below(share.destination, rest)),
                          share.read_only};
    const bool is_nameless =
        IsStandIn(path) && !IsStandIn(source) && !Contains(part.destination, '{');
    const std::optional<size_t> top = MountAt(placed, filled(part.destination));
    if (!is_nameless && top && mounts[*top] == share) showings.push_back({share, part});
  }
  return showings;
}

// So that the mount which holds it can be changed.
void SharedFolders::MountWorkspaceApart() {
  for (const std::string& folder : workspace_) {
    for (const auto& [mount, part] : ShowingsOf(folder)) {
      if (mount != part) dialect_.Add(part);
    }
  }
}

void SharedFolders::Cover(const std::string& path, bool removes_parts) {
  for (const std::string& hidden : Expanded(path)) {
    if (!Exists(hidden)) continue;
    const auto holds = [&](const std::string& folder) { return IsIn(folder, hidden); };
    if (!ShowingsOf(hidden).empty() && std::ranges::any_of(workspace_, holds))
      MountWorkspaceApart();
    for (const auto& [mount, part] : ShowingsOf(hidden)) {
      if (mount == part) dialect_.Remove(mount);
      if (IsFolder(hidden)) {
        dialect_.Add({.destination = part.destination});
      } else if (mount != part) {
        dialect_.Add({kEmptyFile, part.destination, true});
      }
    }
    if (!removes_parts) continue;
    for (const GuestMount& share : Shares()) {
      const std::string source = OnHost(share.source);
      if (holds(source) && (!IsInWorkspace(source) || IsInWorkspace(hidden)))
        dialect_.Remove(share);
    }
  }
}

void SharedFolders::Freeze(const std::string& path) {
  for (const std::string& frozen : Expanded(path)) {
    const auto is_writable_outside = [&](const GuestMount& share) {
      const std::string source = OnHost(share.source);
      return !share.read_only && !IsInWorkspace(source) && !IsIn(source, "/dev") &&
             (IsIn(source, frozen) || IsIn(frozen, source));
    };
    if (!Exists(frozen) || std::ranges::none_of(Shares(), is_writable_outside)) continue;
    MountWorkspaceApart();
    for (const auto& [mount, part] : ShowingsOf(frozen)) {
      if (mount != part && !mount.read_only) dialect_.Add({part.source, part.destination, true});
    }
    for (const GuestMount& share : Shares()) {
      if (is_writable_outside(share) && IsIn(OnHost(share.source), frozen))
        dialect_.MakeReadOnly(share);
    }
  }
}

void SharedFolders::Guard(const std::string& part) {
  for (const std::string& folder : workspace_) {
    const std::string path = Below(folder, part);
    // Through a link, the mount would bring in whatever that leads to.
    if (!Exists(path) || ResolvedPath(path) != path) continue;
    const auto is_writable = [](const Showing& one) { return !one.mount.read_only; };
    if (std::ranges::none_of(ShowingsOf(path), is_writable)) continue;
    // A mount point cannot be renamed, so no other folder can take its place.
    for (const auto& [mount, above] : ShowingsOf(fs::path(path).parent_path())) {
      if (mount != above && !mount.read_only) dialect_.Add(above);
    }
    for (const auto& [mount, guarded] : ShowingsOf(path)) {
      if (mount.read_only) continue;
      if (mount == guarded) {
        dialect_.MakeReadOnly(mount);
      } else {
        dialect_.Add({guarded.source, guarded.destination, true});
      }
    }
  }
}

Strings SharedFolders::Projects() const {
  Strings projects = workspace_;
  std::erase_if(projects,
                [&](const std::string& folder) { return IsOrHoldsHome(folder, around_); });
  return projects;
}

bool SharedFolders::HasWritableWorkspace() const {
  return std::ranges::any_of(workspace_, [&](const std::string& folder) {
    return std::ranges::any_of(ShowingsOf(folder),
                               [](const Showing& one) { return !one.mount.read_only; });
  });
}

std::optional<GuestUser> SharedFolders::WorkspaceOwner() const {
  struct stat status{};
  if (workspace_.empty() || stat(workspace_.front().c_str(), &status) != 0 || status.st_uid == 0) {
    return std::nullopt;
  }
  return GuestUser{status.st_uid, status.st_gid == 0 ? kNoGroup : status.st_gid};
}

Strings SharedFolders::WorkspaceInGuest(const Strings& guarded) const {
  Strings places;
  for (const std::string& folder : workspace_) {
    Strings paths = {folder};
    const bool may_list = !IsOrHoldsHome(folder, around_);
    for (const fs::path& entry : may_list ? ListFolder(folder) : std::vector<fs::path>()) {
      if (paths.size() > kMostEntriesWatched) break;
      if (!fs::is_symlink(entry) && !Contains(guarded, entry.filename()) &&
          !Contains(protected_, entry)) {
        paths.push_back(entry);
      }
    }
    for (const std::string& path : paths) {
      for (const Showing& showing : ShowingsOf(path)) places.push_back(showing.part.destination);
    }
  }
  // A volume is shared on purpose too.
  for (const GuestMount& mount : dialect_.Mounts()) {
    if (!mount.source.empty() && !Contains(std::string_view("/{"), mount.source.front()))
      places.push_back(mount.destination);
  }
  if (!IsStandIn(first_workspace_)) {
    for (std::string& place : places) place = Substitute(place, {{"workspace", first_workspace_}});
  }
  return places;
}

}  // namespace sm
