// Orders products by one fact at a time. Orderings are never combined: there is no overall one.
#pragma once

#include <string>
#include <vector>

#include "matrices/qualification/facts.h"

namespace sm {

struct Contender {
  std::string product;
  std::string engine_class;
  const Facts* facts = nullptr;
};

struct Tie {
  std::string value;
  Strings products;
};

struct Ordering {
  std::string axis;
  std::string fact;
  std::string engine_class;
  std::vector<Tie> ties;  // The least exposed first.
  Strings unranked;       // Their figure is incomplete, or structurally unmeasured.
};

// An ordering for each axis's figures and each engine class in which some product has the figure.
std::vector<Ordering> OrderProducts(const std::vector<Contender>& contenders);

}  // namespace sm
