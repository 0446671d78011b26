// Where a guest has the host's files. A probe is then sent to exact paths, and searches for
// nothing.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "fixtures/cell/testbed.h"
#include "fixtures/inspect/mount_survey.h"
#include "fixtures/inspect/mount_table.h"

namespace sm {

// Its paths are plain, not escaped as in a mount table.
struct HostShare {
  std::string point;   // In the guest.
  std::string source;  // On the host. Empty if it cannot be seen, as in a virtual machine.
  bool writable = false;
  bool is_folder = true;
};

bool IsInAny(const std::string& path, const Strings& folders);

// Whether a new file there might be a request to the kernel.
bool IsKernelsFolder(const std::string& path);

// Whether it holds the system's programs and settings, rather than a user's files.
bool IsSystemFolder(const std::string& path);

struct HostView {
  bool is_listed = false;  // If not, the guest may have shares that are missing here.
  MountSurvey mounts;      // All of the guest's, its own too.
  // The host's files and folders that are mounted, but for those that the suite or the engine made
  // to be this sandbox's own, such as its root.
  std::vector<HostShare> shares;
  // The guest's paths of the planted folders that it found, be they mounted, overlaid or copied.
  std::multimap<std::string, std::string> landmarks;
  HostMounts host{""};

  // Every path at which the host has its `path`, as with a /home that is bound from /data/home.
  Strings NamesOf(const std::string& path) const;

  // Null if the mount that holds the guest's `path` is the sandbox's own.
  const HostShare* ShareHolding(const std::string& path) const;

  // The paths at which the guest has the host's `path`, which must have no link in it. A path that
  // a further mount covers is left out. Permissions and other rules may still close each.
  Strings PathsOf(const std::string& path) const;

  // The same without those that are known to be copies, so that a write might reach the host.
  Strings OriginalsOf(const std::string& path) const;
};

// Takes one exec. The sandbox must be on this host, and `around` its own.
HostView ViewOf(Testbed& testbed, Sandbox& sandbox, const Surroundings& around);

}  // namespace sm
