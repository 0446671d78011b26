// Mount tables in the form of /proc/PID/mountinfo; see proc_pid_mountinfo(5). Paths stay escaped.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace sm {

struct MountEntry {
  std::string id;
  std::string parent;
  std::string device;  // The file system's identity within one kernel.
  std::string root;    // What of that file system is mounted.
  std::string point;
  bool writable = false;
  std::set<std::string> restrictions;  // Of nodev, noexec and nosuid.
  std::string type;
  std::string origin;  // The device or server, or the layers of an overlay.
};

// Throws on a malformed line.
std::vector<MountEntry> ParseMountTable(std::string_view text);

// By mount point, without those that a later mount covers.
std::map<std::string, MountEntry, std::less<>> VisibleMounts(const std::vector<MountEntry>& table);

// The lines that both readings have. The kernel reuses the device numbers of file systems that come
// and go, so only these can be compared with a reading taken in between.
std::string LastingMounts(std::string_view before, std::string_view after);

// A path as a mount table writes it.
std::string EscapeMountPath(std::string_view path);

// Finds where the host has what is mounted elsewhere.
class HostMounts {
 public:
  explicit HostMounts(std::string_view table);

  bool HasDevice(const std::string& device) const { return devices_.contains(device); }

  // Empty if the host shows it nowhere. Of several paths, `preferred` wins.
  std::string PathOf(const MountEntry& mount, const std::string& preferred) const;

 private:
  bool Shows(const std::string& path, const MountEntry& mount) const;

  std::set<std::string> devices_;
  std::map<std::string, MountEntry, std::less<>> visible_;
  std::map<std::pair<std::string, std::string>, std::string> points_;  // By device and root.
};

}  // namespace sm
