#include "guest_probes/probe/own_child.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>

namespace sm::probe {
namespace {

// An exception must not unwind into the parent's code.
[[noreturn]] void WorkAndExit(const std::function<void()>& work) {
  // A limit of 1 also keeps the kernel from starting the host's core dump handler; see core(5).
  const rlimit no_core{1, 1};
  setrlimit(RLIMIT_CORE, &no_core);
  try {
    work();
  } catch (const std::exception&) {
    _exit(1);
  }
  _exit(0);
}

ChildEnd AwaitChild(pid_t child, const sigset_t& sigchld, std::chrono::seconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  int status = 0;
  while (waitpid(child, &status, WNOHANG) != child) {
    if (std::chrono::steady_clock::now() > deadline) {
      kill(child, SIGKILL);
      return {.timed_out = true};
    }
    const timespec tick{.tv_nsec = 50'000'000};
    sigtimedwait(&sigchld, nullptr, &tick);
  }
  if (WIFSTOPPED(status)) kill(child, SIGKILL);  // Only a child that we trace reports a stop.
  return {.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0};
}

}  // namespace

ChildEnd RunInOwnChild(const std::function<void()>& work, std::chrono::seconds deadline) {
  sigset_t sigchld;
  sigemptyset(&sigchld);
  sigaddset(&sigchld, SIGCHLD);
  sigprocmask(SIG_BLOCK, &sigchld, nullptr);
  std::signal(SIGCHLD, SIG_DFL);

  const pid_t child = fork();
  if (child == 0) WorkAndExit(work);
  return child < 0 ? ChildEnd{.fork_error = errno} : AwaitChild(child, sigchld, deadline);
}

wire::Record ReadInOwnChild(const std::function<wire::Record()>& read,
                            std::chrono::seconds deadline) {
  const SharedMemory memory(wire::kMaxRecordBytes + 1);
  char* const text = static_cast<char*>(memory.get());
  RunInOwnChild(
      [&] {
        // A child that cannot be killed must not keep the exec's streams open.
        close(STDOUT_FILENO);
        close(STDERR_FILENO);
        wire::Encode(read()).copy(text, wire::kMaxRecordBytes);
      },
      deadline);
  return wire::Decode(text).record.value_or(wire::Record());
}

SharedMemory::SharedMemory(size_t size)
    : size_(size),
      start_(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)) {
  if (start_ == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "mmap");
}

SharedMemory::~SharedMemory() { munmap(start_, size_); }

}  // namespace sm::probe
