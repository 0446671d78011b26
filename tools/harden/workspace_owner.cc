#include "tools/harden/workspace_owner.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <functional>

#include "matrices/support/error.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

// Gets a descriptor of the entry itself, its status and that of the workspace.
using EntryVisitor = std::function<void(int, const struct stat&, const struct stat&)>;

// Each entry is opened from its folder's descriptor, so no link is followed, whoever makes one.
void VisitBelow(const Fd& folder, const struct stat& top, const EntryVisitor& visit) {
  for (const fs::path& path : ListFolder(fmt::format("/proc/self/fd/{}", folder.get()))) {
    const Fd entry(openat(folder.get(), path.filename().c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
    struct stat status{};
    if (!entry || fstat(entry.get(), &status) != 0 || status.st_dev != top.st_dev) continue;
    if (status.st_uid != top.st_uid) visit(entry.get(), status, top);
    if (S_ISDIR(status.st_mode)) VisitBelow(entry, top, visit);
  }
}

void VisitForeignEntries(const fs::path& workspace, const EntryVisitor& visit) {
  const Fd folder(open(workspace.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
  struct stat top{};
  if (geteuid() == 0 && folder && fstat(folder.get(), &top) == 0 && top.st_uid != 0) {
    VisitBelow(folder, top, visit);
  }
}

}  // namespace

NewFilesGoToOwner::NewFilesGoToOwner(fs::path workspace) : workspace_(std::move(workspace)) {
  VisitForeignEntries(workspace_, [&](int, const struct stat& entry, const struct stat&) {
    foreign_.insert(entry.st_ino);
  });
}

void NewFilesGoToOwner::HandOver() const {
  VisitForeignEntries(workspace_, [&](int fd, const struct stat& entry, const struct stat& top) {
    // A second name may be that of a file outside the workspace.
    if (foreign_.contains(entry.st_ino) || (!S_ISDIR(entry.st_mode) && entry.st_nlink > 1)) return;
    if (fchownat(fd, "", top.st_uid, top.st_gid, AT_EMPTY_PATH) != 0) {
      FailErrno("cannot give a new file in {} to that folder's owner", workspace_.string());
    }
  });
}

}  // namespace sm
