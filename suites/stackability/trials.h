// Measures a product's layers by booting it again with them applied.
#pragma once

#include "fixtures/cell/testbed.h"
#include "suites/stackability/judge.h"

namespace sm {

// What every trial of one cell works with.
struct Trials {
  Testbed& testbed;
  HostLayers host;
  bool may_load_policy = false;
  Strings lent;  // See MethodsFor.

  const Product& product() const { return testbed.product(); }
  Duration timeout() const { return testbed.exec_timeout(); }
};

// Reads what this host offers.
Trials TrialsOnThisHost(Testbed& testbed);

// Each begins with the study's pre-checks: that the host has the layer, and that the workload runs
// in the shared sandbox, which is the product as it is.
Finding TryLayer(const Trials& trials, Layer layer);
Finding TryRequest(const Trials& trials, Layer layer);
Finding TryTogether(const Trials& trials);

}  // namespace sm
