#include "tools/harden/compare.h"

#include "matrices/gate/gate.h"
#include "matrices/gate/parts.h"

namespace sm {
namespace {

Decision DecideAgainst(const Cell& before, const Cell& after) {
  std::optional<Acceptance> entry = AcceptanceOf(before.finding, before.history.latest());
  // A place that gets a bound leaves the parts and adds to this sum.
  if (entry && !WiderItems(after.finding.items, before.finding.items).empty()) {
    entry->limits.erase("mib_of_bounded_places");
  }
  return Decide(after.finding, {.entry = entry, .is_operators = true, .history = after.history}, {},
                Date::min());
}

}  // namespace

const Cell* CellNamed(const Cells& cells, const std::string& key) {
  const auto found = std::ranges::find(cells, key, &Cell::key);
  return found == cells.end() ? nullptr : &*found;
}

bool IsOpen(const Cell& cell) {
  return IsExposure(cell.finding.verdict) ||
         (cell.finding.verdict == Verdict::kStacks && cell.set == "study");
}

bool IsBetter(const Cell& before, const Cell& after) {
  return DecideAgainst(before, after).change == Change::kImprovement;
}

std::string HowWorse(const Cell& before, const Cell& after) {
  const Verdict now = after.finding.verdict;
  if (!IsConclusive(before.finding.verdict) && !IsExposure(now) && now != Verdict::kError)
    return "";
  // It has no verdict once no layer is left to add.
  if (after.probe == "all-layers" && now == Verdict::kInconclusive) return "";
  // Only root can read a filter, but any is better than none.
  if (before.finding.filter == Filtered::kNone && after.finding.filter == Filtered::kUnreadable)
    return "";
  const Decision decision = DecideAgainst(before, after);
  const bool is_worse =
      decision.outcome == Outcome::kFail || decision.change == Change::kHostChanged;
  return is_worse ? decision.message : "";
}

}  // namespace sm
