// Decides whether a finding is acceptable. Pure, and shared by the cells, `diff` and `accept`.
#pragma once

#include <optional>

#include "matrices/declarations/settings.h"
#include "matrices/gate/baseline.h"
#include "matrices/results/cell.h"
#include "matrices/support/date.h"

namespace sm {

// What a cell is held to.
struct Expectation {
  std::optional<Acceptance> entry;  // The operator's if there is one, else the shipped one.
  bool is_operators = false;        // Only the operator's entries guard coverage and details.
  bool required = false;
  Policy policy = Policy::kBaseline;
  Versions recorded;  // When the entry was made.
  ProbeHistory history;
  // The revision of the probes that the operator's baseline has reviewed, if the product has one.
  std::optional<int> reviewed;
};

void to_json(Json& json, const Expectation& expectation);
void from_json(const Json& json, Expectation& expectation);

// `now` only feeds the message of a failure; `today` only expires acceptances.
Decision Decide(const Finding& finding, const Expectation& expectation, const Versions& now,
                Date today);

// The entry that accepts exactly what this revision of the probes saw; none if it saw nothing.
std::optional<Acceptance> AcceptanceOf(const Finding& finding, int revision);

}  // namespace sm
