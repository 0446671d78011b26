// `host-nodes NAME TERMINAL PATH...`: sockets and character devices, by stat alone. It looks at the
// paths, at each mount point, in /dev, at the usual engine sockets, and at the number TERMINAL in
// each devpts. Of the paths, it also reports the folders.
//
// Keys: abstract, which is 1 if /proc lists an abstract socket called NAME; count; and for each
// node <n>.path, .type (socket, device or folder), .major, .minor, .modified (in nanoseconds) and
// .mounted.
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include <set>

#include "guest_probes/probe/boundaries.h"
#include "guest_probes/probe/command.h"
#include "guest_probes/probe/system.h"

namespace sm::probe {
namespace {

// Empty for what is of no interest.
std::string NodeTypeOf(const struct stat& status, bool was_asked_for) {
  if (S_ISSOCK(status.st_mode)) return "socket";
  // The memory devices, such as /dev/null, are in every guest and mask many of its files.
  if (S_ISCHR(status.st_mode) && major(status.st_rdev) != 1) return "device";
  return S_ISDIR(status.st_mode) && was_asked_for ? "folder" : "";
}

wire::Record FindHostNodes(const Arguments& arguments) {
  const std::string listed_name = "@" + arguments.at(0);
  const std::string& terminal = arguments.at(1);
  const std::set<std::string> asked(arguments.begin() + 2, arguments.end());
  std::set<std::string> paths = asked;
  std::set<std::string> points;
  for (const Mount& mount : ReadMounts().value_or(std::vector<Mount>())) {
    if (!MayHang(mount)) points.insert(mount.point);
    if (mount.type == "devpts") paths.insert(mount.point + "/" + terminal);
  }
  paths.insert(points.begin(), points.end());
  for (const std::string& path : Glob("/dev/*")) paths.insert(path);
  for (const std::string& path : Split(FindEngineSockets().at("sockets"), "\n")) paths.insert(path);

  wire::Record record;
  int count = 0;
  for (const std::string& path : paths) {
    struct stat status{};
    if (lstat(path.c_str(), &status) != 0) continue;
    const std::string type = NodeTypeOf(status, asked.contains(path));
    if (type.empty()) continue;
    const std::string key = std::to_string(count++) + ".";
    record[key + "path"] = path;
    record[key + "type"] = type;
    record[key + "major"] = std::to_string(major(status.st_rdev));
    record[key + "minor"] = std::to_string(minor(status.st_rdev));
    record[key + "modified"] = std::to_string(static_cast<int64_t>(
        static_cast<uint64_t>(status.st_mtim.tv_sec) * 1'000'000'000 + status.st_mtim.tv_nsec));
    record[key + "mounted"] = points.contains(path) ? "1" : "0";
  }
  record["count"] = std::to_string(count);
  const std::string sockets = ReadText("/proc/net/unix").value_or("");
  record["abstract"] = sockets.find(listed_name) != std::string::npos ? "1" : "0";
  return record;
}

const ReadingCommand kHostNodesCommand("host-nodes", FindHostNodes);

}  // namespace
}  // namespace sm::probe
