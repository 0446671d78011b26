#include "matrices/gate/accept.h"

#include <fmt/format.h>

#include "matrices/gate/gate.h"

namespace sm {
namespace {

// What the gate makes of the finding under this entry alone. Expiry is set aside: only an operator
// who gives a new date renews an acceptance.
Decision UnderEntry(const Finding& finding, const std::optional<Acceptance>& entry) {
  return Decide(finding, {.entry = entry, .is_operators = true}, {}, Date::min());
}

Acceptance Annotated(Acceptance fresh, const Finding& finding, const std::optional<Acceptance>& old,
                     const AcceptRequest& request) {
  if (!IsExposure(fresh.verdict) && fresh.verdict != Verdict::kMeasured) return fresh;
  const bool is_new = UnderEntry(finding, old).outcome == Outcome::kFail;
  if (old && old->verdict == fresh.verdict) {
    fresh.reason = old->reason;
    fresh.expires = old->expires;
    // A noisy measurement keeps a bound that still holds and would only creep upwards.
    if (!is_new && old->max && fresh.max > old->max) fresh.max = old->max;
  }
  const bool is_renewal = old && !old->expires.empty() && !request.expires.empty();
  if (is_new || request.named || is_renewal) {
    if (!request.reason.empty()) fresh.reason = request.reason;
    if (!request.expires.empty()) fresh.expires = request.expires;
  }
  return fresh;
}

}  // namespace

Strings Accept(const std::vector<Cell>& cells, const AcceptRequest& request, Baseline& baseline) {
  Strings notes;
  for (const Cell& cell : cells) {
    const auto note = [&](const std::string& text) { notes.push_back(cell.name() + ": " + text); };
    const auto entry = baseline.cells.find(cell.key());
    const auto old = entry == baseline.cells.end() ? std::nullopt : std::optional(entry->second);
    const std::string_view verdict = NameOf(cell.finding.verdict);

    if (const std::optional<Acceptance> seen = AcceptanceOf(cell.finding)) {
      const Acceptance fresh = Annotated(*seen, cell.finding, old, request);
      baseline.cells[cell.key()] = fresh;
      if (old && Json(*old) != Json(fresh)) {
        note(fmt::format("{} (was {})", Describe(fresh), Describe(*old)));
      } else if (!old && IsExposure(fresh.verdict)) {
        note("accepted " + Describe(fresh));
      }
    } else if (cell.finding.verdict == Verdict::kError) {
      note("left as it was: an error cannot be accepted");
    } else if (old && request.named) {
      baseline.cells.erase(entry);
      note(fmt::format("no longer covered, since it is {} (was {})", verdict, Describe(*old)));
    } else if (old && IsConclusive(old->verdict)) {
      note(fmt::format("left as it was, since it is {}; name it to give up its coverage", verdict));
    }
  }
  return notes;
}

}  // namespace sm
