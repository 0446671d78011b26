// What a guest has of its caller. `control` is the same reading by the probe on the host, started
// by that caller just as the engine was.
#pragma once

#include "fixtures/keeper/caller.h"
#include "fixtures/sandbox/observation.h"
#include "matrices/results/finding.h"

namespace sm {

struct InheritedCase {
  Caller caller;
  Kernel kernel = Kernel::kHost;
  Observation control;
  Observation guest;
};

Finding JudgeCallerVariable(const InheritedCase& seen);
Finding JudgeVariableNames(const InheritedCase& seen);  // It needs only the guest's observation.
Finding JudgeDescriptor(const InheritedCase& seen);
Finding JudgeTerminal(const InheritedCase& seen);
Finding JudgeSessionKeyring(const InheritedCase& seen);

}  // namespace sm
