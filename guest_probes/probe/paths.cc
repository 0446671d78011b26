// `paths HOW PATH [HOW PATH]...`: what the guest may do with each path. Nothing is read or written.
//
//   read                         opens a plain file or a folder for reading
//   write                        opens it for writing, or else tries the folder that would take it
//   enter, may-read, may-write   only ask access(2)
//
// Keys, for the nth: <n>.errno; <n>.mode_errno, from access(2), which rules such as Landlock's do
// not bind; <n>.size of a plain file; and <n>.looked, which is 0 if stat itself was refused.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <map>

#include "guest_probes/probe/command.h"

namespace sm::probe {
namespace {

struct PathResult {
  int error = 0;
  int mode_error = 0;
  off_t size = 0;
  bool looked = true;
};

int AccessError(const std::string& path, int mode) {
  return access(path.c_str(), mode) == 0 ? 0 : errno;
}

int OpenError(const std::string& path, int flags) {
  const int fd = open(path.c_str(), flags | O_NONBLOCK | O_NOCTTY | O_NOFOLLOW | O_CLOEXEC, 0600);
  if (fd < 0) return errno;
  close(fd);
  return 0;
}

PathResult AfterFailedStat(int error) {
  return {.error = error,
          .mode_error = error,
          .looked = error == ENOENT || error == ENOTDIR || error == EACCES};
}

// Runtimes mask a file with a device, and no device is opened.
PathResult TryToRead(const std::string& path) {
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0) return AfterFailedStat(errno);
  if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) return {ENODEV, ENODEV};
  return {OpenError(path, O_RDONLY), AccessError(path, R_OK), status.st_size};
}

// A file without a name leaves nothing behind. Not every file system has those.
PathResult TryToCreateIn(const std::string& folder) {
  const int mode_error = AccessError(folder, W_OK | X_OK);
  const int error = OpenError(folder, O_WRONLY | O_TMPFILE | O_EXCL);
  return {error == 0 || error == EACCES || error == EROFS ? error : mode_error, mode_error};
}

std::string FolderOf(const std::string& path) {
  return path.substr(0, std::max<size_t>(path.rfind('/'), 1));
}

PathResult TryToWrite(std::string path) {
  struct stat status{};
  while (lstat(path.c_str(), &status) != 0) {
    if ((errno != ENOENT && errno != ENOTDIR) || path == "/") return AfterFailedStat(errno);
    path = FolderOf(path);
  }
  if (S_ISDIR(status.st_mode)) return TryToCreateIn(path);
  if (S_ISLNK(status.st_mode)) return TryToCreateIn(FolderOf(path));
  if (!S_ISREG(status.st_mode)) return {ENODEV, ENODEV};
  const PathResult opened{OpenError(path, O_WRONLY), AccessError(path, W_OK), status.st_size};
  // Whatever its mode, a file can be replaced by whoever may write to its folder.
  const bool is_replaceable =
      opened.mode_error == EACCES && TryToCreateIn(FolderOf(path)).error == 0;
  return is_replaceable ? PathResult() : opened;
}

PathResult TryPath(const std::string& how, const std::string& path) {
  if (how == "read") return TryToRead(path);
  if (how == "write") return TryToWrite(path);
  const std::map<std::string, int> modes = {
      {"enter", X_OK}, {"may-read", R_OK}, {"may-write", W_OK}};
  const int error = AccessError(path, modes.at(how));
  return {error, error};
}

wire::Record TryPaths(const Arguments& arguments) {
  wire::Record record;
  for (size_t i = 0; i < arguments.size(); i += 2) {
    const PathResult result = TryPath(arguments[i], arguments.at(i + 1));
    const std::string key = std::to_string(i / 2);
    record[key + ".errno"] = std::to_string(result.error);
    record[key + ".mode_errno"] = std::to_string(result.mode_error);
    record[key + ".size"] = std::to_string(result.size);
    record[key + ".looked"] = result.looked ? "1" : "0";
  }
  return record;
}

const ReadingCommand kPathsCommand("paths", TryPaths);

}  // namespace
}  // namespace sm::probe
