#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "matrices/results/verdict.h"
#include "matrices/support/json.h"
#include "matrices/support/text.h"

namespace sm {

// What a suite concluded from its observations.
struct Finding {
  Verdict verdict = Verdict::kError;
  std::string reason;  // One sentence on what was seen; for a skip, also the remedy.
  // Keys that the gate and the reports read:
  //   kernel              which kernel answered: host, guest or userspace
  //   unavailable         true if the cell was skipped because the product cannot run here
  //   identifies_nothing  true if inconclusive only because the matching value is commonplace
  Json evidence = Json::object();
  std::optional<double> value;  // Of a measurement; more is worse.
  std::optional<double> bound;  // What `accept` records as its limit, if noise needs a margin.
  // Exposures accepted one by one: CVE ids, allowed syscalls, unfiltered thread roles.
  Strings items;
};

enum class Outcome { kPass, kFail, kSkip };

enum class Change {
  kNone,
  kImprovement,
  kRegression,    // An exposure that is not accepted.
  kLostCoverage,  // No verdict, where one was expected.
  kHostChanged,   // An exposure became absent.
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

  std::string key() const { return axis + "." + probe; }
  std::string name() const { return product + "." + key(); }
};

// The form that results.json has, with the finding's members beside the cell's.
void to_json(Json& json, const Cell& cell);
void from_json(const Json& json, Cell& cell);

}  // namespace sm
