// Turns what was seen of a layer into a verdict.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "fixtures/sandbox/observation.h"
#include "matrices/results/cell.h"
#include "suites/stackability/layer.h"
#include "suites/stackability/method.h"

namespace sm {

// One boot with one or more methods applied.
struct Attempt {
  enum class Outcome {
    kHolds,    // The workload ran, and the layers hold on every thread.
    kNotHeld,  // The workload ran, but one does not.
    kBreaks,   // The sandbox did not boot, or the workload failed.
    kUntried,  // The suite lacked the means.
  };

  std::vector<Method> methods;
  Outcome outcome = Outcome::kUntried;
  std::string detail;
  Json setting;  // The merge patch that was laid over the product's file.
  Strings seen;  // As in Coverage.
  std::optional<Observation> marker;
};

Finding JudgeAbsent(Layer layer);

// `live` is of the sandbox as the product ships it, and `declaration` its `layers.<layer>`.
Finding JudgeLayer(const Coverage& live, const Json& declaration,
                   const std::vector<Attempt>& attempts);

// In these, `control` is the layer's marker in a sandbox that did not ask for it.

// Nothing unless the layer binds the guest without the option. Most markers can also be stopped by
// something else, so `on_host` is then asked how the layer holds on the guest's threads.
std::optional<Finding> JudgeOnAnyway(Layer layer, const Observation& control,
                                     const std::string& wanted_label,
                                     const std::function<Coverage()>& on_host);

Finding JudgeRequest(Layer layer, const Attempt& attempt, const Observation& control,
                     const std::string& wanted_label = "");

// `attempt` applied every layer that stacks by itself.
Finding JudgeTogether(const std::vector<Layer>& by_default, const Attempt& attempt);

}  // namespace sm
