#include "guest_probes/probe/trial.h"

#include <grp.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <new>

#include "guest_probes/probe/own_child.h"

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

void Attempt(void (*attempt)(Trial&), const TrialOptions& options, Trial& trial) {
  trial.Prepare("drop-credentials");
  if (options.credentials && !DropTo(*options.credentials)) {
    trial.Failed(errno);
  } else {
    attempt(trial);
  }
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
  for (Noted& note : notes_) {
    if (note.name != nullptr) continue;
    note = {name, value};
    return;
  }
}

wire::Record RunTrial(void (*attempt)(Trial&), const TrialOptions& options) {
  const SharedMemory memory(sizeof(Trial));
  Trial& trial = *new (memory.get()) Trial;
  trial.stat_only = options.stat_only;
  trial.Prepare("fork");
  const ChildEnd end = RunInOwnChild([&] { Attempt(attempt, options, trial); }, options.deadline);
  if (end.fork_error != 0) trial.Failed(end.fork_error);

  wire::Record record = {{"step", trial.step_},
                         {"measured", trial.is_measured_ ? "1" : "0"},
                         {"done", trial.has_result_ ? "1" : "0"},
                         {"errno", std::to_string(trial.error_)},
                         {"signal", std::to_string(end.signal)},
                         {"timed_out", end.timed_out ? "1" : "0"}};
  for (const Trial::Noted& note : trial.notes_) {
    if (note.name != nullptr) record[std::string("note.") + note.name] = std::to_string(note.value);
  }
  return record;
}

}  // namespace sm::probe
