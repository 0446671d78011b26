#include "tools/try/interruption.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "fixtures/keeper/state.h"
#include "fixtures/process/table.h"
#include "fixtures/process/wait.h"
#include "matrices/support/error.h"

namespace sm {
namespace {

constexpr std::chrono::seconds kPatienceWithKeepers(90);

// Passes every other awaited signal on to the worker.
int AwaitWorker(pid_t worker, const sigset_t& awaited) {
  while (true) {
    const int number = sigwaitinfo(&awaited, nullptr);
    if (number > 0 && number != SIGCHLD) kill(worker, number);
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended == worker) return status;
    }
  }
}

// Ends ctest and the cells as they become our children. The keepers, which have sessions of their
// own, notice that.
bool AreAdoptedGone() {
  for (const ProcessEntry& process : ListProcesses()) {
    if (process.parent == getpid() && getsid(process.pid) == getsid(0)) kill(process.pid, SIGKILL);
  }
  pid_t ended = 1;
  while (ended > 0) ended = waitpid(-1, nullptr, WNOHANG);
  return ended < 0;
}

}  // namespace

int WithCleanUpAfterSignal(const std::function<int()>& work) {
  sigset_t awaited;
  sigset_t before;
  sigemptyset(&awaited);
  for (const int number : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM}) sigaddset(&awaited, number);
  std::signal(SIGCHLD, SIG_DFL);
  sigprocmask(SIG_BLOCK, &awaited, &before);
  prctl(PR_SET_CHILD_SUBREAPER, 1);  // The keepers detach themselves.
  const pid_t worker = fork();
  if (worker < 0) FailErrno("cannot fork");
  if (worker == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_SETMASK, &before, nullptr);
    return work();
  }
  const int status = AwaitWorker(worker, awaited);
  if (WIFEXITED(status)) return WEXITSTATUS(status);

  WaitUntil(AreAdoptedGone, After(kPatienceWithKeepers));
  for (const RunState& run : RunState::All()) {
    if (!run.IsLive()) run.RemoveIfEmpty();
  }
  sigprocmask(SIG_SETMASK, &before, nullptr);
  raise(WTERMSIG(status));
  Fail("ended by signal {}", WTERMSIG(status));
}

}  // namespace sm
