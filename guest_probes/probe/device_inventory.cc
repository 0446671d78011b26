// `devices`: lists /dev, and tries the study's ten ioctls on the devices that are safe to open.
#include <fcntl.h>
#include <linux/fs.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "guest_probes/probe/command.h"
#include "guest_probes/probe/context.h"
#include "guest_probes/probe/system.h"

namespace sm::probe {
namespace {

struct SafeDevice {
  const char* name;
  unsigned major;
  unsigned minor;
};

// Opening these loads no module and starts nothing. Both the name and the number must fit.
constexpr std::array<SafeDevice, 7> kSafeDevices = {{{"null", 1, 3},
                                                     {"zero", 1, 5},
                                                     {"full", 1, 7},
                                                     {"random", 1, 8},
                                                     {"urandom", 1, 9},
                                                     {"tty", 5, 0},
                                                     {"ptmx", 5, 2}}};

// Each only asks, or changes nothing but the probe's own descriptor.
constexpr std::array<std::pair<const char*, unsigned long>, 10> kStudyIoctls = {
    {{"FIONREAD", FIONREAD},
     {"FIONBIO", FIONBIO},
     {"FIOCLEX", FIOCLEX},
     {"FIONCLEX", FIONCLEX},
     {"FIOQSIZE", FIOQSIZE},
     {"TIOCGWINSZ", TIOCGWINSZ},
     {"TCGETS", TCGETS},
     {"BLKGETSIZE", BLKGETSIZE},
     {"BLKSSZGET", BLKSSZGET},
     {"_IOC_NULL", 0}}};

// A line a device and request: "<device> <request> <errno>", with "open" as the first request.
Strings TryIoctls(const SafeDevice& device) {
  const std::string path = std::string("/dev/") + device.name;
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISCHR(status.st_mode) ||
      status.st_rdev != makedev(device.major, device.minor)) {
    return {};
  }
  const auto line = [&](const char* request, int result) {
    const int cause = result < 0 ? errno : 0;
    return std::string(device.name) + " " + request + " " + std::to_string(cause);
  };
  const int fd = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  Strings lines = {line("open", fd)};
  if (fd < 0) return lines;
  for (const auto& [name, request] : kStudyIoctls) {
    std::array<int, 64> buffer = {1};
    lines.push_back(line(name, ioctl(fd, request, buffer.data())));
  }
  close(fd);
  return lines;
}

int ListDevices(const Arguments& /*arguments*/) {
  Strings character;
  Strings block;
  for (const char* pattern : {"/dev/*", "/dev/*/*", "/dev/*/*/*", "/dev/*/*/*/*"}) {
    for (const std::string& path : Glob(pattern)) {
      // /dev/fd leads out of /dev, and terminals come and go with their sessions.
      if (path.starts_with("/dev/fd/") || path.starts_with("/dev/pts/") ||
          path.starts_with("/dev/std")) {
        continue;
      }
      struct stat status{};
      if (lstat(path.c_str(), &status) != 0) continue;
      if (S_ISCHR(status.st_mode)) character.push_back(path.substr(5));
      if (S_ISBLK(status.st_mode)) block.push_back(path.substr(5));
    }
  }
  Strings ioctls;
  for (const SafeDevice& device : kSafeDevices) {
    for (const std::string& line : TryIoctls(device)) ioctls.push_back(line);
  }
  wire::Record record = ReadContext();
  // A folder that can be entered but not listed may hold any device.
  record["listable"] = access("/dev", R_OK) == 0 || errno == ENOENT ? "1" : "0";
  record["entries"] = std::to_string(Glob("/dev/*").size());
  record["character"] = Join(character);
  record["block"] = Join(block);
  record["ioctls"] = Join(ioctls);
  return Answer(record);
}

const Command kDevicesCommand("devices", ListDevices);

}  // namespace
}  // namespace sm::probe
