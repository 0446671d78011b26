#include <fcntl.h>
#include <grp.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <array>

#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "tools/launcher/layers.h"

namespace sm {
namespace {

// A namespace's maps must be written from outside it, so a child makes it.
Fd MakeUserNamespace(uid_t first_id) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) FailErrno("socketpair");
  Fd ours(ends[0]);
  Fd theirs(ends[1]);
  int cause = 0;
  const pid_t child = fork();
  if (child < 0) FailErrno("cannot fork");
  if (child == 0) {
    ours.Close();
    cause = unshare(CLONE_NEWUSER) == 0 ? 0 : errno;
    _exit(write(theirs.get(), &cause, sizeof cause) > 0 && read(theirs.get(), &cause, 1) == 0 ? 0
                                                                                              : 1);
  }
  theirs.Close();
  if (read(ours.get(), &cause, sizeof cause) <= 0) cause = ECHILD;
  errno = cause;
  if (cause != 0) FailErrno("cannot make a user namespace");
  const fs::path process = fmt::format("/proc/{}", child);
  for (const char* map : {"uid_map", "gid_map"}) {
    WriteSetting(process / map, fmt::format("0 {} 65536", first_id));
  }
  Fd handle(open((process / "ns/user").c_str(), O_RDONLY | O_CLOEXEC));
  if (!handle) FailErrno("cannot open the user namespace");
  ours.Close();
  waitpid(child, nullptr, 0);
  return handle;
}

// A detached mount of the folder, in which root's files belong to the namespace's root. Where the
// file system cannot map ids, they keep their owner and only those open to all can be used.
Fd MappedCopy(const fs::path& folder, const Fd& user_namespace) {
  Fd tree(open_tree(AT_FDCWD, folder.c_str(), OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_RECURSIVE));
  if (!tree) FailErrno("cannot lend {}", folder.string());
  mount_attr mapping{.attr_set = MOUNT_ATTR_IDMAP,
                     .userns_fd = static_cast<uint64_t>(user_namespace.get())};
  mount_setattr(tree.get(), "", AT_EMPTY_PATH, &mapping, sizeof mapping);
  return tree;
}

// A detached mount of a new node for the same device, which leaves the host's node as it is.
Fd OwnedCopy(const fs::path& device, uid_t owner) {
  struct stat status{};
  const char* const node = "/dev/node";
  if (stat(device.c_str(), &status) != 0 || mount("lent", "/dev", "tmpfs", 0, nullptr) != 0 ||
      mknod(node, S_IFCHR | 0600, status.st_rdev) != 0 || chown(node, owner, owner) != 0) {
    FailErrno("cannot lend {}", device.string());
  }
  Fd tree(open_tree(AT_FDCWD, node, OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC));
  if (!tree || umount2("/dev", MNT_DETACH) != 0) FailErrno("cannot lend {}", device.string());
  return tree;
}

// Covers the first folder on the way that strangers may not enter with an empty, open one.
void OpenWayTo(const fs::path& target) {
  fs::path above;
  for (const fs::path& part : target.parent_path()) {
    above /= part;
    fs::create_directory(above);
    if ((fs::status(above).permissions() & fs::perms::others_exec) != fs::perms::none) continue;
    if (mount("lent", above.c_str(), "tmpfs", 0, "mode=755") != 0) {
      FailErrno("cannot open the way to {}", target.string());
    }
  }
  if (!fs::exists(target)) fs::create_directory(target);
}

void Lend(std::vector<fs::path> lent, const Fd& user_namespace, uid_t owner) {
  if (unshare(CLONE_NEWNS) != 0 || mount(nullptr, "/", nullptr, MS_REC | MS_SLAVE, nullptr) != 0) {
    FailErrno("cannot make a mount namespace");
  }
  for (fs::path& path : lent) path = fs::canonical(path);
  std::sort(lent.begin(), lent.end());
  std::vector<Fd> trees;
  trees.reserve(lent.size());
  for (const fs::path& path : lent) {
    trees.push_back(fs::is_character_file(path) ? OwnedCopy(path, owner)
                                                : MappedCopy(path, user_namespace));
  }
  const fs::path working_folder = fs::current_path();
  const mode_t mask = umask(022);
  for (size_t i = 0; i < lent.size(); ++i) {
    // One inside another is reached through that one, whose folders must not be covered.
    const auto holds = [&](const fs::path& outer) {
      return lent[i].string().starts_with((outer / "").string());
    };
    if (std::none_of(lent.begin(), lent.end(), holds)) OpenWayTo(lent[i]);
    if (move_mount(trees[i].get(), "", AT_FDCWD, lent[i].c_str(), MOVE_MOUNT_F_EMPTY_PATH) != 0) {
      FailErrno("cannot lend {}", lent[i].string());
    }
  }
  umask(mask);
  std::error_code now_covered;
  fs::current_path(working_folder, now_covered);
}

// As root of the namespace, the program would gain capabilities that it did not have.
void EnterAsOrdinaryUser() {
  const uid_t uid = geteuid();
  const gid_t gid = getegid();
  if (unshare(CLONE_NEWUSER) != 0) FailErrno("cannot make a user namespace");
  WriteSetting("/proc/self/setgroups", "deny");
  WriteSetting("/proc/self/uid_map", fmt::format("{0} {0} 1", uid));
  WriteSetting("/proc/self/gid_map", fmt::format("{0} {0} 1", gid));
}

}  // namespace

void EnterUserNamespace(uid_t first_id, std::vector<fs::path> lent) {
  if (geteuid() != 0) return EnterAsOrdinaryUser();
  const Fd user_namespace = MakeUserNamespace(first_id);
  if (!lent.empty()) Lend(std::move(lent), user_namespace, first_id);
  if (setns(user_namespace.get(), CLONE_NEWUSER) != 0 || setgroups(0, nullptr) != 0 ||
      setresgid(0, 0, 0) != 0 || setresuid(0, 0, 0) != 0) {
    FailErrno("cannot enter the user namespace");
  }
  // As the exec will. Until then /proc/self is not ours to write, which the next layers need.
  prctl(PR_SET_DUMPABLE, 1);
}

}  // namespace sm
