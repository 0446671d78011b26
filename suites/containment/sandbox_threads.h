#pragma once

#include <optional>
#include <vector>

#include "fixtures/cell/testbed.h"
#include "fixtures/inspect/held_workload.h"
#include "fixtures/inspect/threads.h"

namespace sm {

// A command of the guest's, with the capabilities that it can have for the asking: sudo hands it
// the whole bounding set. Throws Unavailable if it is not known whether sudo would.
ThreadState WithWhatSudoGives(ThreadState command, std::optional<Sudo> sudo);

// The host's threads that work for the shared sandbox: the engine's, with the main process first,
// and where the guest shares the host's kernel those of a real exec, in the role "exec". That is
// held while this object lives, since it may have a cgroup of its own that goes with it. It
// counts as holding what sudo would give it.
class SandboxThreads {
 public:
  // Throws Unavailable if they are out of reach.
  explicit SandboxThreads(Testbed& testbed);

  const std::vector<ThreadState>& all() const { return threads_; }

 private:
  std::optional<HeldWorkload> exec_;
  std::vector<ThreadState> threads_;
};

}  // namespace sm
