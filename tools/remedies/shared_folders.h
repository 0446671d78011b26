// What a product's mounts show of the host, and the remedies that change it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fixtures/sandbox/surroundings.h"
#include "tools/remedies/dialect.h"

namespace sm {

// No mount that this adds needs a mount point to be made on the host, and none takes the workspace
// away. Where a product declares no workspace, each folder that it shares writable counts as one,
// but for homes and the system's folders.
class SharedFolders {
 public:
  // Outside the suite there is no stand-in home to hide.
  SharedFolders(const Product& product, Dialect& dialect, bool is_in_suite = true);

  // Each takes a member of a Remedy's list of that name.
  void Hide(const std::string& path) { Cover(path, true); }
  void Replace(const std::string& path) { Cover(path, false); }
  void Freeze(const std::string& path);
  void Guard(const std::string& part);

  // The workspace, without any folder that is or holds a home: those are never listed.
  Strings Projects() const;
  bool HasWritableWorkspace() const;
  // Nothing unless the workspace is an ordinary user's.
  std::optional<GuestUser> WorkspaceOwner() const;

  // The guest's paths of the workspace and of what lies at its top, which must stay as open as they
  // are. It leaves out these `guarded` parts, and what the product protects.
  Strings WorkspaceInGuest(const Strings& guarded) const;

 private:
  // A path of the host's, as a mount shows it.
  struct Showing {
    GuestMount mount;
    GuestMount part;  // What would show just that path at the same place.
  };

  std::string OnHost(const std::string& path) const;
  Strings Expanded(const std::string& path) const;
  bool IsStandIn(const std::string& path) const;
  bool Exists(const std::string& path) const;
  bool IsFolder(const std::string& path) const;
  bool IsInWorkspace(const std::string& path) const;
  std::vector<GuestMount> Shares() const;
  std::vector<Showing> ShowingsOf(const std::string& path) const;
  void MountWorkspaceApart();
  void Cover(const std::string& path, bool removes_parts);

  Dialect& dialect_;
  Surroundings around_;  // Of no sandbox: its stand-ins do not exist.
  Strings homes_;
  std::string first_workspace_;
  Strings workspace_;
  Strings protected_;
};

}  // namespace sm
