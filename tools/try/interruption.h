#pragma once

#include <functional>

namespace sm {

// Returns what `work` returns, in a child process. This process only waits, and passes on the
// child's end as its own. If a signal ends the child, it first waits for the keepers to destroy
// their sandboxes, and removes the runs' state, which holds the command.
int WithCleanUpAfterSignal(const std::function<int()>& work);

}  // namespace sm
