// `idle [--announce] [NAME]`: a sandbox's first process. It reaps orphans and waits to be told to
// stop. With --announce it first prints an empty record. The host can find it by NAME.
#include <sys/wait.h>

#include <csignal>

#include "guest_probes/probe/command.h"
#include "guest_probes/probe/marker.h"

namespace sm::probe {
namespace {

int Idle(const Arguments& arguments) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGCHLD, SIGTERM, SIGINT, kMarkerSignal}) sigaddset(&signals, number);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  if (!arguments.empty() && arguments[0] == "--announce") Answer({});
  while (true) {
    siginfo_t details{};
    const int number = sigwaitinfo(&signals, &details);
    if (number == kMarkerSignal) AnswerMarkerRequest(details);
    if (number == SIGTERM || number == SIGINT) return 0;
    while (waitpid(-1, nullptr, WNOHANG) > 0) {
    }
  }
}

const Command kIdleCommand("idle", Idle);

}  // namespace
}  // namespace sm::probe
