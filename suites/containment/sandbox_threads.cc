#include "suites/containment/sandbox_threads.h"

#include <csignal>

#include "matrices/support/error.h"

namespace sm {

ThreadState WithWhatSudoGives(ThreadState command, std::optional<Sudo> sudo) {
  if (sudo == Sudo::kUnknown) {
    throw Unavailable("sudo did not say whether it would make the guest's user root; run again");
  }
  if (sudo == Sudo::kGivesRoot) command.permitted |= command.bounding;
  return command;
}

SandboxThreads::SandboxThreads(Testbed& testbed) {
  const std::vector<HostProcess> processes = testbed.sandbox().Processes();
  for (const HostProcess& process : processes) {
    try {
      std::ranges::move(ReadThreads({process}), std::back_inserter(threads_));
    } catch (const Error&) {
      // Other cells use the sandbox meanwhile, and their processes come and go.
      if (threads_.empty() || ReadThread(process, process.pid)) throw;
    }
  }
  if (threads_.empty()) Fail("the driver named no host process");
  if (testbed.kernel() != Kernel::kHost) return;
  if (kill(processes.front().pid, 0) != 0 && errno == EPERM) {
    throw Unavailable("the guest's processes are another user's, so none can be held; use sudo");
  }
  exec_.emplace(testbed.sandbox(), Strings{"brief"}, testbed.exec_timeout());
  for (const ThreadState& thread : ReadThreads({exec_->process()})) {
    threads_.push_back(WithWhatSudoGives(thread, testbed.info().traits.sudo));
  }
}

}  // namespace sm
