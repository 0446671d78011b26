// Every cell that the declarations call for, with what it is held to.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "matrices/declarations/catalogue.h"
#include "matrices/declarations/product.h"
#include "matrices/gate/gate.h"

namespace sm {

struct PlannedCell {
  std::shared_ptr<const Product> product;  // One for all of its cells, since it may be large.
  Probe probe;
  Expectation expectation;

  std::string key() const { return probe.axis + "." + probe.id; }
  std::string name() const { return product->id + "." + key(); }
  Strings labels() const;
};

struct PlannedProduct {
  Product product;  // A wrong baseline is also its `problem`.
  Strings baseline_files;
  std::vector<PlannedCell> cells;
};

struct Plan {
  std::vector<PlannedProduct> products;
  Strings problems;                     // Wrong files. They fail a run, whichever cells it selects.
  int probe_revision = kFirstRevision;  // The newest in the catalogue.
};

// Throws if a required product is unknown.
Plan MakePlan(const Settings& settings);

}  // namespace sm
