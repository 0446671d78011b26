#include "guest_probes/probe/trial.h"

#include <grp.h>
#include <linux/capability.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <new>
#include <system_error>

namespace sm::probe {
namespace {

// Capabilities are only ever dropped: those that we lack are left out.
bool DropTo(const Credentials& credentials) {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> sets{};
  if (prctl(PR_SET_KEEPCAPS, 1) != 0 || setgroups(0, nullptr) != 0 ||
      setgid(credentials.gid) != 0 || setuid(credentials.uid) != 0 ||
      syscall(SYS_capget, &header, sets.data()) != 0) {
    return false;
  }
  for (size_t half = 0; half < sets.size(); ++half) {
    sets[half].permitted &= static_cast<uint32_t>(credentials.capabilities >> (32 * half));
    sets[half].effective = sets[half].permitted;
    sets[half].inheritable = 0;
  }
  return syscall(SYS_capset, &header, sets.data()) == 0;
}

[[noreturn]] void RunInChild(void (*attempt)(Trial&), const TrialOptions& options, Trial& trial) {
  // A limit of 1 also keeps the kernel from starting the host's core dump handler; see core(5).
  const rlimit no_core{1, 1};
  setrlimit(RLIMIT_CORE, &no_core);
  trial.Prepare("drop-credentials");
  if (options.credentials && !DropTo(*options.credentials)) {
    trial.Failed(errno);
  } else {
    attempt(trial);
  }
  _exit(0);
}

// The child's wait status; nothing if it had to be killed at the deadline.
std::optional<int> AwaitChild(pid_t child, const sigset_t& sigchld, std::chrono::seconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  int status = 0;
  while (waitpid(child, &status, WNOHANG) != child) {
    if (std::chrono::steady_clock::now() > deadline) {
      kill(child, SIGKILL);
      return std::nullopt;
    }
    const timespec tick{.tv_nsec = 50'000'000};
    sigtimedwait(&sigchld, nullptr, &tick);
  }
  if (WIFSTOPPED(status)) kill(child, SIGKILL);  // Only a child that we trace reports a stop.
  return status;
}

}  // namespace

void Trial::Begin(const char* step, bool is_measured) {
  step_ = step;
  is_measured_ = is_measured;
  has_result_ = false;
}

bool Trial::Result(long result) {
  Failed(result < 0 ? errno : 0);
  return result >= 0;
}

void Trial::Failed(int error) {
  error_ = error;
  has_result_ = true;
}

void Trial::Note(const char* name, long value) {
  for (Fact& note : notes_) {
    if (note.name != nullptr) continue;
    note = {name, value};
    return;
  }
}

wire::Record RunTrial(void (*attempt)(Trial&), const TrialOptions& options) {
  void* const memory =
      mmap(nullptr, sizeof(Trial), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "mmap");
  Trial& trial = *new (memory) Trial;
  trial.stat_only = options.stat_only;

  sigset_t sigchld;
  sigemptyset(&sigchld);
  sigaddset(&sigchld, SIGCHLD);
  sigprocmask(SIG_BLOCK, &sigchld, nullptr);
  std::signal(SIGCHLD, SIG_DFL);

  trial.Prepare("fork");
  const pid_t child = fork();
  if (child == 0) RunInChild(attempt, options, trial);
  if (child < 0) trial.Failed(errno);
  const std::optional<int> status = child < 0 ? 0 : AwaitChild(child, sigchld, options.deadline);

  wire::Record record = {
      {"step", trial.step_},
      {"measured", trial.is_measured_ ? "1" : "0"},
      {"done", trial.has_result_ ? "1" : "0"},
      {"errno", std::to_string(trial.error_)},
      {"signal", std::to_string(status && WIFSIGNALED(*status) ? WTERMSIG(*status) : 0)},
      {"timed_out", status ? "0" : "1"}};
  for (const Trial::Fact& note : trial.notes_) {
    if (note.name != nullptr) record[std::string("note.") + note.name] = std::to_string(note.value);
  }
  munmap(memory, sizeof(Trial));
  return record;
}

}  // namespace sm::probe
