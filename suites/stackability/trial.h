// One trial: a private sandbox with methods applied, and the controls that it needs.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "suites/stackability/trials.h"

namespace sm {

// Given a hardened sandbox whose workload ran, says how the attempt came out.
using Inspection = std::function<void(Sandbox&, Attempt&)>;

// Throws unless the workload runs in this sandbox, to which no layer was added.
void RequireWorkload(Sandbox& plain, Duration timeout);

// The product as it is, booted afresh. Throws, as a fault of the suite, unless its workload runs.
std::unique_ptr<Sandbox> BootControl(const Trials& trials);

// How each layer holds on the engine's threads.
std::map<Layer, Coverage> ReadCoverage(const Trials& trials, Sandbox& sandbox);

// One boot with no control, so kBreaks is only a suspicion.
Attempt TryOnce(const Trials& trials, const std::vector<Method>& methods,
                const Inspection& inspect);

// Comes out as kBreaks only if the product works without the methods straight after it failed with
// them, and then goes on failing with them. Throws if it fails without them too.
Attempt Try(const Trials& trials, const std::vector<Method>& methods, const Inspection& inspect);

}  // namespace sm
