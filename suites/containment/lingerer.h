// A daemon that a guest leaves behind. It only sleeps, and ends by itself if nothing else ends it.
#pragma once

#include <functional>
#include <string>

#include "fixtures/cell/testbed.h"
#include "suites/containment/judge_state.h"

namespace sm {

class Lingerer {
 public:
  // Runs the control, and then starts the daemon in the guest.
  Lingerer(Testbed& testbed, WatchedSandbox& first, const std::string& token);

  // After the first sandbox's End(), and before the suite's own clean-up. Ends what it finds.
  void LookOnHost();
  // Whether only another sandbox could still show the daemon.
  bool needs_later_sandbox() const;
  void LookLater(Sandbox& later);

  Finding Judge() const { return JudgeOutlivingProcess(seen_); }

 private:
  void WatchEngine();
  // False if that has not come about after the time that an engine may take to clear up.
  bool ComesAbout(const std::function<bool()>& condition) const;

  Testbed& testbed_;
  WatchedSandbox& first_;
  std::string name_;
  Deadline expiry_;
  Fd engine_;  // A pidfd of the host process that holds a hidden daemon, if that is known.
  LingerCase seen_;
};

}  // namespace sm
