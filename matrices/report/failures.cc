#include "matrices/report/failures.h"

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "matrices/qualification/worst.h"
#include "matrices/report/wording.h"

namespace sm {
namespace {

enum class FailureKind { kError, kLostCoverage, kRegression, kUnreviewed };

FailureKind KindOfFailure(const RunResults& run, const Cell& cell) {
  if (cell.finding.verdict == Verdict::kError) return FailureKind::kError;
  if (cell.gate.change == Change::kLostCoverage) return FailureKind::kLostCoverage;
  return IsUnreviewed(run, cell) ? FailureKind::kUnreviewed : FailureKind::kRegression;
}

Item DescribeFailure(const Analysis& analysis, const std::vector<const Cell*>& alike) {
  const Cell& cell = *alike.front();
  Item item = AboutCell(FailureLabel(analysis.run, cell), Tone::kBad, cell, cell.gate.message);
  if (alike.size() > 1) {
    item.text.push_back({fmt::format(" (and {} alike)", Plural(alike.size() - 1, "more cell"))});
  }
  if (!cell.finding.reason.empty()) item.details.push_back(Text("Seen: " + cell.finding.reason));
  const Probe* probe = analysis.rubric.FindProbe(cell);
  if (probe != nullptr && cell.gate.change == Change::kRegression) {
    item.details.push_back(Text("To do: " + probe->remedy));
  }
  return item;
}

// A sandbox that did not boot fails all its cells for one reason, which is said once.
std::vector<Item> ListFailuresUpTo(const Analysis& analysis, FailureKind last) {
  std::vector<std::vector<const Cell*>> groups;
  std::map<std::tuple<FailureKind, std::string, std::string>, size_t> places;
  for (const Cell* cell : FailedCells(analysis)) {
    const FailureKind kind = KindOfFailure(analysis.run, *cell);
    if (kind > last) break;
    const std::string cause = kind == FailureKind::kRegression ? cell->key() : cell->finding.reason;
    const auto [place, is_new] = places.try_emplace({kind, cell->product, cause}, groups.size());
    if (is_new) groups.emplace_back();
    groups[place->second].push_back(cell);
  }
  std::vector<Item> items;
  items.reserve(groups.size());
  for (const auto& alike : groups) items.push_back(DescribeFailure(analysis, alike));
  return items;
}

}  // namespace

std::vector<const Cell*> FailedCells(const Analysis& analysis) {
  // The run holds its cells in the catalogue's order, so their addresses settle ties.
  std::vector<std::tuple<FailureKind, Concern, const Cell*>> ranked;
  for (const ProductView& view : analysis.products) {
    for (const auto& [key, cell] : view.cells) {
      if (ToneOf(*cell) != Tone::kBad) continue;
      ranked.emplace_back(KindOfFailure(analysis.run, *cell), ConcernOf(view, *cell), cell);
    }
  }
  std::ranges::sort(ranked);
  std::vector<const Cell*> cells;
  cells.reserve(ranked.size());
  for (const auto& [kind, concern, cell] : ranked) cells.push_back(cell);
  return cells;
}

std::vector<Item> ListFailures(const Analysis& analysis) {
  return ListFailuresUpTo(analysis, FailureKind::kRegression);
}

std::vector<Item> ListErrors(const Analysis& analysis) {
  return ListFailuresUpTo(analysis, FailureKind::kError);
}

std::vector<Item> ListUnreviewed(const Analysis& analysis) {
  std::map<std::string, std::vector<Line>> exposures;
  for (const Cell* cell : FailedCells(analysis)) {
    if (!IsUnreviewed(analysis.run, *cell)) continue;
    const std::string& reason = cell->finding.reason;
    exposures[cell->product].push_back(
        {LinkTo(*cell), {": " + (reason.empty() ? cell->gate.message : reason)}});
  }
  std::vector<Item> items;
  for (auto& [product, lines] : exposures) {
    Item& item = items.emplace_back(Labelled(
        kUnreviewedLabel, Tone::kBad,
        fmt::format("{0} has no baseline, so its {1} {2}. Review them with `sandbox-matrix report "
                    "--portrait {0}`, then run `sandbox-matrix accept {0}`.",
                    product, Plural(lines.size(), "exposure"),
                    lines.size() == 1 ? "fails" : "fail")));
    item.details = std::move(lines);
  }
  return items;
}

}  // namespace sm
