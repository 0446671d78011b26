#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "matrices/results/verdict.h"
#include "matrices/support/json.h"
#include "matrices/support/probe_history.h"
#include "matrices/support/text.h"

namespace sm {

// Sizes by name, such as "pids.max". More is looser, and one that is missing is unlimited.
using Limits = std::map<std::string, double>;

// What a suite concluded from its observations.
struct Finding {
  Verdict verdict = Verdict::kError;
  std::string reason;  // One sentence on what was seen; for a skip, also the remedy.
  // Keys that the gate and the reports read:
  //   kernel              which kernel answered: host, guest or userspace
  //   unavailable         true if the cell was skipped because the product cannot run here
  //   tested              false if the verdict rests on the product file's word
  //   identifies_nothing  true if inconclusive only because the matching value is commonplace
  Json evidence = Json::object();
  std::optional<double> value;  // Of a measurement; more is worse.
  std::optional<double> bound;  // What `accept` records as its limit, if noise needs a margin.
  // The parts, which are accepted one by one: mounts, routes, CVE ids, allowed syscalls. They must
  // be the same in every run of an unchanged sandbox. Any conclusive verdict may have them.
  Strings items;
  Limits limits;
};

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
