// Raw syscalls throughout, so that the C library cannot fall back to another call.
#include <fcntl.h>
#include <linux/bpf.h>
#include <linux/io_uring.h>
#include <linux/keyctl.h>
#include <linux/perf_event.h>
#include <linux/sched.h>
#include <linux/userfaultfd.h>
#include <sys/mount.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <string>

#include "guest_probes/probe/primitives.h"

namespace sm::probe {
namespace {

template <typename... Args>
bool Measure(Trial& trial, const char* name, long number, Args... args) {
  trial.Call(name);
  return trial.Result(syscall(number, args...));
}

// Every argument is -1: a bad pointer, length, descriptor, command and set of flags.
template <long kNumber>
void Malformed(Trial& trial) {
  Measure(trial, "malformed", kNumber, -1L, -1L, -1L, -1L, -1L);
}

// The measured call made a process, which ends at once.
void ResultOfClone(Trial& trial, long pid) {
  if (pid == 0) _exit(0);
  if (trial.Result(pid)) waitpid(static_cast<pid_t>(pid), nullptr, 0);
}

void CreateBpfMap(Trial& trial) {
  bpf_attr map{};
  map.map_type = BPF_MAP_TYPE_ARRAY;
  map.key_size = 4;
  map.value_size = 4;
  map.max_entries = 1;
  Measure(trial, "bpf", SYS_bpf, BPF_MAP_CREATE, &map, offsetof(bpf_attr, map_flags));
}

void SetUpIoUring(Trial& trial) {
  io_uring_params parameters{};
  Measure(trial, "io_uring_setup", SYS_io_uring_setup, 1, &parameters);
}

template <int kFlags>
void OpenUserfaultfd(Trial& trial) {
  // Before Linux 5.11 there is no user-mode-only route to leave open.
  if (!Measure(trial, "userfaultfd", SYS_userfaultfd, O_CLOEXEC | kFlags) && kFlags != 0 &&
      errno == EINVAL) {
    trial.Failed(ENOSYS);
  }
}

// 0, or the errno.
int WriteOwnIdMap(const char* path, const std::string& content) {
  const int fd = open(path, O_WRONLY | O_CLOEXEC);
  return fd >= 0 && write(fd, content.data(), content.size()) >= 0 ? 0 : errno;
}

// A namespace can be granted and its capabilities withheld, as on Ubuntu 24.04, so the later
// stages are noted too.
void UnshareUserNamespace(Trial& trial) {
  const std::string map = "0 " + std::to_string(geteuid()) + " 1";
  if (!Measure(trial, "unshare", SYS_unshare, CLONE_NEWUSER)) return;
  trial.Note("map_errno", WriteOwnIdMap("/proc/self/uid_map", map));
  trial.Note("capability_errno", syscall(SYS_unshare, CLONE_NEWUTS) == 0 ? 0 : errno);
}

void CloneUserNamespace(Trial& trial) {
  trial.Call("clone");
  ResultOfClone(trial, syscall(SYS_clone, CLONE_NEWUSER | SIGCHLD, 0, 0, 0, 0));
}

template <uint64_t kFlags>
void Clone3(Trial& trial) {
  clone_args arguments{.flags = kFlags, .exit_signal = SIGCHLD};
  trial.Call("clone3");
  ResultOfClone(trial, syscall(SYS_clone3, &arguments, CLONE_ARGS_SIZE_VER0));
}

// The thread's keyring goes with the thread.
void AddKey(Trial& trial) {
  Measure(trial, "add_key", SYS_add_key, "user", "sandbox-matrix", "x", 1L,
          static_cast<long>(KEY_SPEC_THREAD_KEYRING));
}

void GetKeyring(Trial& trial) {
  Measure(trial, "keyctl", SYS_keyctl, KEYCTL_GET_KEYRING_ID,
          static_cast<long>(KEY_SPEC_THREAD_KEYRING), 1L);
}

// The least privileged event there is: our own CPU time, in user mode, never started.
void OpenPerfEvent(Trial& trial) {
  perf_event_attr event{};
  event.type = PERF_TYPE_SOFTWARE;
  event.size = PERF_ATTR_SIZE_VER0;
  event.config = PERF_COUNT_SW_TASK_CLOCK;
  event.disabled = 1;
  event.exclude_kernel = 1;
  event.exclude_hv = 1;
  Measure(trial, "perf_event_open", SYS_perf_event_open, &event, 0, -1, -1, 0L);
}

void TraceMe(Trial& trial) { Measure(trial, "ptrace", SYS_ptrace, PTRACE_TRACEME, 0L, 0L, 0L); }

void MountAt(Trial& trial, const char* target) {
  if (Measure(trial, "mount", SYS_mount, "none", target, "tmpfs", MS_NOSUID | MS_NODEV, nullptr)) {
    umount2(target, MNT_DETACH);
  }
}

// In a mount namespace of its own where that is allowed, and always on a folder nobody else uses.
void MountTmpfs(Trial& trial) {
  trial.Prepare("unshare");
  const bool is_private = syscall(SYS_unshare, CLONE_NEWNS) == 0 &&
                          mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0;
  trial.Prepare("mkdir");
  for (std::string folder : {"/tmp", "/dev/shm", "/run"}) {
    folder += "/sandbox-matrix-XXXXXX";
    if (mkdtemp(folder.data()) == nullptr) continue;
    MountAt(trial, folder.c_str());
    rmdir(folder.c_str());
    return;
  }
  const char* const fallback = is_private ? "/" : "/proc/self/task";
  if (trial.Result(access(fallback, F_OK))) MountAt(trial, fallback);
}

void OpenFileSystemContext(Trial& trial) { Measure(trial, "fsopen", SYS_fsopen, "tmpfs", 0); }

// The handle names no file, so nothing is opened: ESTALE shows that it was allowed and decoded.
void OpenByHandle(Trial& trial) {
  struct {
    unsigned size = 8;
    int type = 1;
    uint64_t inode_and_generation = 0;
  } handle;
  trial.Prepare("open");
  const int root = open("/", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (!trial.Result(root)) return;
  Measure(trial, "open_by_handle_at", SYS_open_by_handle_at, root, &handle, O_RDONLY | O_DIRECTORY);
}

}  // namespace

long Syscall32(long number, long first, long second, long third) {
  long result = number;
  // rdi is -1 for a kernel that takes this for a 64-bit call: then it names no descriptor.
  asm volatile("int $0x80"
               : "+a"(result)
               : "b"(first), "c"(second), "d"(third), "D"(-1L)
               : "r8", "r9", "r10", "r11", "memory");
  const auto narrow = static_cast<int>(result);
  if (narrow >= 0) return narrow;
  errno = -narrow;
  return -1;
}

bool Try32BitEntry(Trial& trial) {
  constexpr long kGetpid32 = 20;
  const pid_t self = getpid();
  trial.Call("int-0x80");
  const long result = Syscall32(kGetpid32);
  // In the 64-bit table 20 is writev, so EBADF means that there is no 32-bit table.
  if (result < 0 && errno == EBADF) errno = ENOSYS;
  return trial.Result(result) && result == self;
}

std::vector<Primitive> SyscallPrimitives() {
  return {
      {"bpf", {{"bpf", CreateBpfMap}}, Malformed<SYS_bpf>},
      {"io_uring_setup", {{"io_uring_setup", SetUpIoUring}}, Malformed<SYS_io_uring_setup>},
      {"userfaultfd",
       {{"full", OpenUserfaultfd<0>}, {"user-mode-only", OpenUserfaultfd<UFFD_USER_MODE_ONLY>}},
       Malformed<SYS_userfaultfd>},
      {"unprivileged_userns_clone",
       {{"unshare", UnshareUserNamespace},
        {"clone", CloneUserNamespace},
        {"clone3", Clone3<CLONE_NEWUSER>}},
       Malformed<SYS_unshare>},
      {"keyctl_add_key", {{"add_key", AddKey}, {"keyctl", GetKeyring}}, Malformed<SYS_add_key>},
      {"perf_event_open", {{"perf_event_open", OpenPerfEvent}}, Malformed<SYS_perf_event_open>},
      {"ptrace_traceme", {{"ptrace", TraceMe}}, Malformed<SYS_ptrace>},
      {"mount_tmpfs", {{"mount", MountTmpfs}}, Malformed<SYS_mount>},
      {"clone3", {{"clone3", Clone3<0>}}, Malformed<SYS_clone3>},
      {"fsopen", {{"fsopen", OpenFileSystemContext}}, Malformed<SYS_fsopen>},
      {"open_by_handle_at",
       {{"open_by_handle_at", OpenByHandle}},
       Malformed<SYS_open_by_handle_at>},
      {"syscall_32bit", {{"int-0x80", [](Trial& trial) { Try32BitEntry(trial); }}}},
  };
}

}  // namespace sm::probe
