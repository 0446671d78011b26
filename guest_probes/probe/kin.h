// The processes that a guest sees. Its /proc may show the host's too, and those are left alone.
#pragma once

#include <string>

#include "guest_probes/probe/command.h"
#include "guest_probes/probe/system.h"

namespace sm::probe {

// The words of the command line of "/proc/<pid>"; none if it is gone.
Strings CommandWords(const std::string& process);

// The fields of its stat file from the third on, which is its state; see proc_pid_stat(5).
Strings StatFields(const std::string& process);

// The folders in /proc of the other processes that this run started for this sandbox. `scope` is
// SECONDS NAMESPACE MARK..., and a process counts
//  - if it or an ancestor has a MARK in its command line, or
//  - if it is in the probe's PID namespace and is less than SECONDS older than the probe, unless
//    that namespace is the host's. NAMESPACE is the host's, as /proc/self/ns/pid names it, or
//    "none" where the guest has a kernel of its own.
Strings KinOf(const Arguments& scope);

}  // namespace sm::probe
