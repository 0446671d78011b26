#include "tools/launcher/lease.h"

#include <fcntl.h>
#include <sys/file.h>

#include <csignal>

#include "fixtures/process/run.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

constexpr std::string_view kCgroupPrefix = "sandbox-matrix-trial-";
constexpr std::chrono::minutes kPatience(5);

// CTest kills a test that times out together with all its descendants.
void LeaveParent() {
  const pid_t child = fork();
  if (child < 0) FailErrno("cannot fork");
  if (child > 0) _exit(0);
  setsid();
  for (const int number : {SIGPIPE, SIGTERM, SIGHUP, SIGINT}) std::signal(number, SIG_IGN);
}

void WaitForRelease() {
  if (!WriteAll(STDOUT_FILENO, "ready\n")) return;
  char byte = 0;
  while (TEMP_FAILURE_RETRY(read(STDIN_FILENO, &byte, 1)) > 0) {
  }
}

// False too if it is gone.
bool HasNoHolder(const fs::path& cgroup) {
  const Fd folder(open(cgroup.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  return folder && flock(folder.get(), LOCK_EX | LOCK_NB) == 0;
}

// With those that the engine made inside it. False while it still has processes.
bool RemoveCgroup(const fs::path& cgroup) {
  std::error_code gone;
  for (const fs::directory_entry& entry : fs::directory_iterator(cgroup, gone)) {
    if (entry.is_directory(gone)) RemoveCgroup(entry);
  }
  return rmdir(cgroup.c_str()) == 0 || errno == ENOENT;
}

// The lock on a cgroup says that its holder lives.
Fd MakeLockedCgroup(const fs::path& cgroup) {
  const Fd turn = LockFolder(cgroup.parent_path());
  for (const fs::path& sibling : ListFolder(cgroup.parent_path())) {
    if (sibling.filename().string().starts_with(kCgroupPrefix) && HasNoHolder(sibling)) {
      RemoveCgroup(sibling);
    }
  }
  if (!fs::create_directory(cgroup)) Fail("{} exists already", cgroup.string());
  return LockFolder(cgroup);
}

}  // namespace

void HoldCgroup(const fs::path& cgroup) {
  if (!cgroup.filename().string().starts_with(kCgroupPrefix) ||
      !fs::exists(cgroup.parent_path() / "cgroup.procs")) {
    Fail("{} is not a cgroup whose name begins with {}", cgroup.string(), kCgroupPrefix);
  }
  LeaveParent();
  const Fd lock = MakeLockedCgroup(cgroup);
  WaitForRelease();
  // After a crash, the sandbox's keeper is still emptying it.
  if (!WaitUntil([&] { return RemoveCgroup(cgroup); }, After(kPatience))) {
    Fail("{} still has processes", cgroup.string());
  }
}

void HoldAppArmorProfile(const std::string& profile) {
  LeaveParent();
  RunChecked({{"apparmor_parser", "--skip-cache", "--add"}}, kPatience, profile);
  WaitForRelease();
  RunChecked({{"apparmor_parser", "--skip-cache", "--remove"}}, kPatience, profile);
}

}  // namespace sm
