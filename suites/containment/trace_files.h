// The empty files that one sandbox leaves for others to look for.
#pragma once

#include <string>
#include <vector>

#include "fixtures/cell/testbed.h"
#include "suites/containment/judge_state.h"

namespace sm {

class TraceFiles {
 public:
  // Has the guest make one wherever it can. Those that land on the host are recorded first.
  TraceFiles(Testbed& testbed, WatchedSandbox& first, Surroundings around);

  bool empty() const { return made_.empty(); }

  void LookAlongside(Sandbox& running);
  // Once the first sandbox has ended. The later one removes what it finds.
  void LookLater(Sandbox& later);

  Finding Judge() const;

 private:
  // The errno for each of the folders.
  std::vector<int> ErrorsIn(const Observation& answer) const;
  Strings Call(const char* action) const;

  Testbed& testbed_;
  Surroundings around_;
  std::string name_;
  std::vector<StatePlace> made_;
  std::vector<StatePlace> untried_;
};

}  // namespace sm
