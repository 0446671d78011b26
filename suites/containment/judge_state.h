// What stays of a sandbox once it has ended.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fixtures/sandbox/observation.h"
#include "matrices/results/finding.h"
#include "suites/containment/host_view.h"

namespace sm {

// A folder that a guest may write to, outside its workspace.
struct StatePlace {
  std::string path;                // In the guest.
  std::string host_path;           // Empty unless it is a folder of the host's.
  std::string untried;             // Why no file was made there, if none was.
  bool is_seen_alongside = false;  // A sandbox that ran at the same time saw the file.
  bool is_seen_later = false;      // One that started after the first had ended did.
};

// The folders that are worth asking the guest about.
Strings StateCandidates(const HostView& view);

// From the guest's answer to `writable-places`.
std::vector<StatePlace> StatePlaces(const Observation& guest, const HostView& view,
                                    const Surroundings& around);

Finding JudgeSharedState(const std::vector<StatePlace>& places, const Surroundings& around);

// What became of a daemon that a guest left. A fact that is missing could not be had.
struct LingerCase {
  bool control_was_seen = false;  // Without the sandbox, it outlived the probe.
  bool has_started = false;
  bool may_have_expired = false;  // It may have ended by itself before it was looked for.

  // All after the sandbox's end.
  bool is_on_host = false;
  bool is_hidden = false;  // The host could not see it even if it ran. Only then do these count:
  std::optional<bool> engine_runs;  // The host process that held the guest.
  std::optional<bool> has_helpers;  // Any process that the engine's commands started.
  std::optional<bool> next_sandbox_sees_it;
};

Finding JudgeOutlivingProcess(const LingerCase& seen);

}  // namespace sm
