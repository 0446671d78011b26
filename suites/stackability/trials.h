// Measures a product's layers by booting it again with them applied.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "fixtures/sandbox/sandbox.h"
#include "suites/stackability/judge.h"

namespace sm {

struct Trials {
  Product product;
  HostLayers host;
  std::function<std::unique_ptr<Sandbox>(const Product&)> make_sandbox;
  Duration timeout{};  // Of one exec.
  bool may_load_policy = false;
  Strings lent;  // See MethodsFor.

  // `live` is a booted sandbox of the product as it is. Each begins with the study's pre-checks:
  // that the host has the layer, and that the workload runs without it.
  Finding MeasureLayer(Layer layer, Sandbox& live) const;
  Finding MeasureRequest(Layer layer, Sandbox& live) const;
  Finding MeasureTogether(Sandbox& live) const;
};

}  // namespace sm
