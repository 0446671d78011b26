// `idle`: a sandbox's first process. It reaps orphans and waits to be told to stop.
#include <sys/wait.h>

#include <csignal>

#include "guest_probes/probe/command.h"

namespace sm::probe {
namespace {

int Idle(const Arguments& /*arguments*/) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGCHLD, SIGTERM, SIGINT}) sigaddset(&signals, number);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  while (true) {
    const int number = sigwaitinfo(&signals, nullptr);
    if (number == SIGTERM || number == SIGINT) return 0;
    while (waitpid(-1, nullptr, WNOHANG) > 0) {
    }
  }
}

const Command kIdleCommand("idle", Idle);

}  // namespace
}  // namespace sm::probe
