// What a run could not measure.
#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "matrices/report/sections.h"

namespace sm {
namespace {

// Cells without a verdict that share a reason.
struct Gap {
  Strings products;
  Strings probes;
  std::set<std::string> known;  // The same, to look up.
  size_t cells = 0;
};

// By verdict and reason.
using Gaps = std::map<std::pair<Verdict, std::string>, Gap>;

Gaps GroupGaps(const Analysis& analysis, bool of_products_that_ran) {
  Gaps gaps;
  for (const ProductView& view : analysis.products) {
    for (const auto& [key, cell] : view.cells) {
      const Verdict verdict = cell->finding.verdict;
      if (IsConclusive(verdict) || verdict == Verdict::kError) continue;
      if ((view.ran || verdict != Verdict::kSkipped) != of_products_that_ran) continue;
      // That an engine's version cannot be read follows from its product being skipped.
      const bool is_implied = !of_products_that_ran && cell->kind == "documentary" &&
                              std::any_of(view.cells.begin(), view.cells.end(), [](const auto& c) {
                                return c.second->kind != "documentary";
                              });
      if (is_implied) continue;
      Gap& gap = gaps[{verdict, cell->finding.reason}];
      if (!Contains(gap.products, view.id())) gap.products.push_back(view.id());
      if (gap.known.insert(key).second) gap.probes.push_back(key);
      ++gap.cells;
    }
  }
  return gaps;
}

}  // namespace

std::vector<Item> ListSkippedProducts(const Analysis& analysis) {
  std::vector<Item> items;
  for (const auto& [key, gap] : GroupGaps(analysis, false)) {
    items.push_back({{{Join(gap.products), Tone::kStrong}, {" skipped: " + key.second}}});
  }
  return items;
}

void AddGaps(const Analysis& analysis, Document& document) {
  std::vector<Item> items = ListSkippedProducts(analysis);
  for (const auto& [key, gap] : GroupGaps(analysis, true)) {
    Item& item = items.emplace_back(
        Labelled(fmt::format("{} {}", gap.cells, NameOf(key.first)), Tone::kStrong,
                 fmt::format("in {}: {}", JoinFirst(gap.products, 6), JoinFirst(gap.probes, 12))));
    if (!key.second.empty()) item.details.push_back(Text(key.second));
  }
  document.Section("Without a verdict, which is not a pass", std::move(items));
}

}  // namespace sm
