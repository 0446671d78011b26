#pragma once

#include "fixtures/inspect/syscall_trace.h"

namespace sm {

// The syscalls that the host's kernel gets from the engine's processes while the probe runs
// `workload <arguments>`. Where the guest shares that kernel, the workload's own calls count too.
SyscallCounts TraceWorkload(Sandbox& sandbox, bool shares_kernel, const Strings& arguments,
                            Duration timeout);

}  // namespace sm
