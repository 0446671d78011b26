// Finds the remedies that help and do no harm.
//
// In each round, every remedy for an open cell is measured alone, on top of those kept so far. The
// ones that help must together run the work, and make no cell worse in a whole run. If they do not,
// halving finds the ones to blame. It ends when no further remedy helps.
#pragma once

#include <map>

#include "tools/harden/bench.h"

namespace sm {

struct Wishes {
  Strings kept_open;  // Cells, as "<axis>.<probe>".
  bool is_tight = false;
};

struct Hardening {
  Choice choice;
  Cells before;
  Cells after;                                  // From a whole run of exactly this choice.
  Remedies barred;                              // These help, but at a price.
  std::map<const Remedy*, Objection> left_out;  // Those, and the ones that did not help.
};

// Throws if a workload or a cell does not behave the same way twice.
Hardening Harden(const RemedyBook& book, const Cells& before, const Wishes& wishes, Bench& bench);

}  // namespace sm
