// From a product and a choice of remedies to the hardened product's document.
#pragma once

#include <map>
#include <set>
#include <string>

#include "matrices/declarations/product.h"
#include "matrices/results/finding.h"
#include "tools/remedies/remedy.h"

namespace sm {

// The remedies lie in one vector, so a set has them in the order of the catalogues.
using Remedies = std::set<const Remedy*>;

bool HasFilter(const Remedies& remedies, Remedy::Filter filter);

struct Choice {
  Remedies applied;
  Remedies reopened;  // These are left out, so an allow-list must not do their work.
  Finding ceiling;    // Without a filter of ours. It shows one that is built into the engine.
  Strings traced;     // The syscalls of the workloads.
  bool is_for_export = false;
};

struct Applied {
  Json document;
  std::map<const Remedy*, std::string> obstacles;  // Why one could not be applied, or not whole.
};

Applied ApplyRemedies(const Product& product, const Choice& choice);

}  // namespace sm
