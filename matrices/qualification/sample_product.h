// For tests: the cells of a made-up product that qualifies on every question, to be spoiled.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "matrices/declarations/axes.h"
#include "matrices/declarations/catalogue.h"
#include "matrices/qualification/facts.h"
#include "matrices/results/cell.h"
#include "matrices/support/error.h"

namespace sm {

inline const std::vector<Probe>& ShippedCatalogue() {
  static const std::vector<Probe> catalogue = LoadCatalogue();
  return catalogue;
}

inline Finding SoundFinding(const Probe& probe) {
  const std::string key = probe.axis + "." + probe.id;
  if (key == kCeilingCell)
    return {
        .verdict = Verdict::kMeasured, .value = 60, .items = {"read"}, .filter = Filtered::kAll};
  if (probe.axis == kStackabilityAxis) return {Verdict::kDefault};
  if (probe.kind == "benchmark") return {.verdict = Verdict::kMeasured, .value = 30};
  if (probe.axis == kSurfaceAxis || probe.axis == kContainmentAxis) return {Verdict::kBlocked};
  if (probe.axis == kLeakageAxis) return {Verdict::kVirtualized};
  if (key == kHistoryCell)
    return {.verdict = Verdict::kClear,
            .total = 1,
            .documentary = {.by_class = CountsByClass{{kEscape, 0}}}};
  if (key == kHostKernelCell) {
    return {.verdict = Verdict::kClear,
            .host_kernel = {.listed = 158, .within_reach = 0, .exploited = Strings()}};
  }
  if (key == kFuzzingCell) return {.verdict = Verdict::kClear, .documentary = {.tier = 1}};
  if (key == kPinCell || key == kEngineAgeCell)
    return {.verdict = Verdict::kClear, .documentary = {.term = Cadence::kCurrent}};
  return {Verdict::kClear};
}

inline std::vector<Cell> SoundCells(const std::string& product) {
  std::vector<Cell> cells;
  for (const Probe& probe : ShippedCatalogue()) {
    if (!probe.when.empty() || !probe.for_each.empty()) continue;
    cells.push_back({product, probe.axis, probe.id, probe.kind, probe.set, SoundFinding(probe),
                     Decision{.outcome = Outcome::kPass}});
  }
  return cells;
}

// `name` is a cell's full name, or the key of the first product's cell.
inline Cell& CellNamed(std::vector<Cell>& cells, const std::string& name) {
  for (Cell& cell : cells) {
    if (cell.name() == name || cell.key() == name) return cell;
  }
  Fail("the sample has no cell {}", name);
}

}  // namespace sm
