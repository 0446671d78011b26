#include "matrices/support/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "matrices/support/error.h"

namespace sm {
namespace {

Fd TakeLock(const fs::path& path, int open_flags, int flags) {
  Fd fd(open(path.c_str(), open_flags | O_CLOEXEC, 0600));
  if (!fd) FailErrno("cannot open {}", path.string());
  if (TEMP_FAILURE_RETRY(flock(fd.get(), LOCK_EX | flags)) == 0) return fd;
  if (errno != EWOULDBLOCK) FailErrno("cannot lock {}", path.string());
  return {};
}

Fd CreateWithFolder(const fs::path& path) {
  constexpr int kFlags = O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC;
  Fd fd(open(path.c_str(), kFlags, 0666));
  if (fd || errno != ENOENT) return fd;
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  if (error) Fail("cannot create {}: {}", path.parent_path().string(), error.message());
  return Fd(open(path.c_str(), kFlags, 0666));
}

}  // namespace

std::optional<std::string> TryReadFile(const fs::path& path, size_t limit) {
  const Fd fd(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!fd) return std::nullopt;
  std::string content;
  std::array<char, 65536> buffer;
  while (content.size() <= limit) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(fd.get(), buffer.data(), buffer.size()));
    if (count < 0) return std::nullopt;
    if (count == 0) return content;
    content.append(buffer.data(), count);
  }
  errno = EFBIG;
  return std::nullopt;
}

std::string ReadFile(const fs::path& path, size_t limit) {
  std::optional<std::string> content = TryReadFile(path, limit);
  if (content) return std::move(*content);
  if (errno == EFBIG) Fail("{}: larger than the limit of {} bytes", path.string(), limit);
  FailErrno("cannot read {}", path.string());
}

bool WriteAll(int fd, std::string_view content) {
  while (!content.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(write(fd, content.data(), content.size()));
    if (count < 0) return false;
    content.remove_prefix(count);
  }
  return true;
}

void WriteFile(const fs::path& path, std::string_view content, Durability durability) {
  std::error_code ignored;
  const fs::path target = fs::is_symlink(path, ignored) ? fs::weakly_canonical(path) : path;
  struct stat old{};
  const bool existed = stat(target.c_str(), &old) == 0;
  if (existed && !S_ISREG(old.st_mode)) Fail("cannot write {}: not a plain file", path.string());

  const fs::path draft =
      target.parent_path() / fmt::format(".{}.{}.tmp", target.filename().string(), gettid());
  const Fd fd = CreateWithFolder(draft);
  if (fd && (!existed || fchmod(fd.get(), old.st_mode & 0777) == 0) &&
      WriteAll(fd.get(), content) && (durability == Durability::kScratch || fsync(fd.get()) == 0) &&
      rename(draft.c_str(), target.c_str()) == 0) {
    return;
  }
  const int cause = errno;
  unlink(draft.c_str());
  errno = cause;
  FailErrno("cannot write {}", path.string());
}

std::vector<fs::path> ListFolder(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator it(folder, error); it != fs::directory_iterator();
       it.increment(error)) {
    entries.push_back(it->path());
  }
  if (error && error != std::errc::no_such_file_or_directory &&
      error != std::errc::no_such_process) {
    Fail("cannot list {}: {}", folder.string(), error.message());
  }
  std::sort(entries.begin(), entries.end());
  return entries;
}

Fd Lock(const fs::path& path) { return TakeLock(path, O_RDWR | O_CREAT, 0); }

Fd TryLock(const fs::path& path) { return TakeLock(path, O_RDWR | O_CREAT, LOCK_NB); }
Fd LockFolder(const fs::path& folder) { return TakeLock(folder, O_RDONLY | O_DIRECTORY, 0); }

fs::path ResolvedPath(const fs::path& path) {
  std::error_code closed;
  fs::path resolved = fs::weakly_canonical(fs::absolute(path), closed);
  if (closed) resolved = fs::absolute(path).lexically_normal();
  return resolved.has_filename() ? resolved : resolved.parent_path();
}

bool IsIn(const fs::path& path, const fs::path& folder) {
  return !folder.empty() &&
         std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
             folder.end();
}

}  // namespace sm
