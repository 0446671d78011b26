#pragma once

#include <string>
#include <string_view>

#include "matrices/results/finding.h"
#include "matrices/support/json.h"
#include "matrices/support/probe_history.h"
#include "matrices/support/text.h"

namespace sm {

enum class Outcome { kPass, kFail, kSkip };

enum class Change {
  kNone,
  kImprovement,
  kRegression,    // An exposure that is not accepted.
  kLostCoverage,  // No verdict, where one was expected.
  kHostChanged,   // An exposure became absent.
  kPending,       // An exposure in a cell that is newer than the operator's baseline.
};

std::string_view NameOf(Outcome outcome);
std::string_view NameOf(Change change);

// What the gate made of a finding.
struct Decision {
  Outcome outcome = Outcome::kFail;
  Change change = Change::kNone;
  std::string message;   // Why, in one sentence.
  std::string baseline;  // Whose entry applied: "operator", "shipped" or none.
  std::string accepted;  // That entry, in words.
  std::string acceptance_reason;
  std::string acceptance_expires;
  bool acceptance_unneeded = false;  // The entry accepts something that is no longer seen.
  bool acceptance_partial = false;   // The entry lacks the parts or the bound that would hold it.
  Strings new_items;                 // The items that the entry does not accept.
};

struct Cell {
  std::string product;
  std::string axis;
  std::string probe;
  std::string kind;
  std::string set;
  Finding finding;
  Decision gate;
  ProbeHistory history;

  std::string key() const { return axis + "." + probe; }
  std::string name() const { return product + "." + key(); }
};

// The form that results.json has, with the finding's members beside the cell's.
void to_json(Json& json, const Cell& cell);
void from_json(const Json& json, Cell& cell);

}  // namespace sm
