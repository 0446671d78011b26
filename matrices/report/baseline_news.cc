// What changed against the baselines without failing.
#include <map>
#include <optional>

#include <fmt/format.h>

#include "matrices/report/sections.h"
#include "matrices/report/wording.h"
#include "matrices/support/date.h"

namespace sm {
namespace {

constexpr std::chrono::days kExpiryWarning{30};
constexpr size_t kNewsInSummary = 3;  // Of one kind. More than that share an item.

std::optional<Item> NewsOf(const Cell& cell) {
  const Decision& gate = cell.gate;
  if (gate.acceptance_unneeded) {
    return AboutCell("ACCEPTANCE NO LONGER NEEDED", Tone::kGood, cell,
                     gate.message + ". `sandbox-matrix accept` drops it.");
  }
  if (gate.change == Change::kHostChanged) {
    return AboutCell("HOST CHANGED", Tone::kStrong, cell, gate.message);
  }
  if (gate.change == Change::kImprovement) {
    return AboutCell("IMPROVED", Tone::kGood, cell, gate.message);
  }
  const auto expires = ParseDate(gate.acceptance_expires);
  if (gate.outcome != Outcome::kPass || !expires || *expires - Today() > kExpiryWarning) {
    return std::nullopt;
  }
  return AboutCell("EXPIRING", Tone::kExposed, cell,
                   "accepted only until " + gate.acceptance_expires);
}

// Each item is about one cell: its label, a space, and the cell's name come first.
std::vector<Item> CondenseNews(const std::vector<Item>& news) {
  std::map<std::string, Strings> cells;
  for (const Item& item : news) cells[item.text[0].text].push_back(item.text[2].text);
  std::vector<Item> items;
  for (const Item& item : news) {
    const Span& label = item.text[0];
    const Strings& alike = cells[label.text];
    if (alike.size() <= kNewsInSummary) {
      items.push_back(item);
    } else if (item.text[2].text == alike.front()) {
      items.push_back(Labelled(label.text, label.tone,
                               JoinFirst(alike, kNewsInSummary) + ". `report` lists them."));
    }
  }
  return items;
}

// Shipped baselines allow for many hosts, so nearly every run does better somewhere.
std::vector<Item> ListBetterThanShipped(const std::vector<const Cell*>& cells, Medium medium) {
  Strings names;
  std::map<std::string, Strings> keys;
  for (const Cell* cell : cells) {
    names.push_back(cell->name());
    keys[cell->product].push_back(cell->key());
  }
  if (medium == Medium::kRunSummary && !names.empty()) {
    return {Labelled("IMPROVED", Tone::kGood, "on shipped baselines: " + JoinFirst(names, 1))};
  }
  std::vector<Item> items;
  items.reserve(keys.size());
  for (const auto& [product, probes] : keys) {
    items.push_back(Labelled("IMPROVED", Tone::kGood,
                             fmt::format("{} does better here than its shipped baseline: {}",
                                         product, JoinFirst(probes, 6))));
  }
  return items;
}

}  // namespace

std::vector<Item> ListBaselineNews(const RunResults& run, Medium medium) {
  std::vector<Item> items;
  std::vector<const Cell*> better_than_shipped;
  for (const Cell& cell : run.cells) {
    if (cell.gate.change == Change::kImprovement && cell.gate.baseline == "shipped") {
      better_than_shipped.push_back(&cell);
    } else if (std::optional<Item> news = NewsOf(cell)) {
      items.push_back(std::move(*news));
    }
  }
  if (medium == Medium::kRunSummary) items = CondenseNews(items);
  AppendItems(ListBetterThanShipped(better_than_shipped, medium), items);
  return items;
}

}  // namespace sm
