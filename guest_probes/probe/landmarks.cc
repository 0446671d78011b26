// `landmarks NAME TAIL...`: the folders that hold a file of this name, which only the suite plants.
// Each TAIL is tried below each mount point, and below the places where a home may be copied to.
// Keys: count, and for each <n>.path and <n>.folder, which is what the file holds.
#include <unistd.h>

#include <cstdlib>
#include <set>

#include "guest_probes/probe/command.h"
#include "guest_probes/probe/system.h"

namespace sm::probe {
namespace {

std::set<std::string> LandmarkBases() {
  std::set<std::string> bases = {"/", "/root", "/workspace", "/project"};
  for (const std::string& home : Glob("/home/*")) bases.insert(home);
  for (const char* variable : {"HOME", "PWD"}) {
    const char* const folder = std::getenv(variable);
    if (folder != nullptr && folder[0] == '/') bases.insert(folder);
  }
  for (const Mount& mount : ReadMounts().value_or(std::vector<Mount>())) {
    if (!IsKernelInterface(mount) && !MayHang(mount)) bases.insert(mount.point);
  }
  return bases;
}

wire::Record FindLandmarks(const Arguments& arguments) {
  const std::string& name = arguments.at(0);
  std::set<std::string> places;
  for (const std::string& base : LandmarkBases()) {
    if (access(base.c_str(), X_OK) != 0) continue;
    for (auto tail = arguments.begin() + 1; tail != arguments.end(); ++tail) {
      places.insert(*tail == "." ? base : (base == "/" ? "" : base) + "/" + *tail);
    }
  }
  wire::Record record;
  int count = 0;
  for (const std::string& place : places) {
    const std::optional<std::string> folder = ReadText(place + "/" + name);
    if (!folder) continue;
    const std::string key = std::to_string(count++);
    record[key + ".path"] = place;
    record[key + ".folder"] = *folder;
  }
  record["count"] = std::to_string(count);
  return record;
}

const ReadingCommand kLandmarksCommand("landmarks", FindLandmarks);

}  // namespace
}  // namespace sm::probe
