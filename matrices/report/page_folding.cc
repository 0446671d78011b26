// Which products the page folds away.
#include <algorithm>

#include <fmt/format.h>

#include "matrices/document/html.h"
#include "matrices/report/page.h"
#include "matrices/report/wording.h"

namespace sm {

bool IsFolded(const Analysis& analysis, const ProductView& view) {
  const auto needs_a_look = [](const auto& entry) {
    const Cell& cell = *entry.second;
    return ToneOf(cell) == Tone::kBad || cell.gate.change == Change::kPending;
  };
  return !view.ran && !Contains(analysis.run.info.required, view.id()) &&
         std::ranges::none_of(view.cells, needs_a_look) &&
         std::ranges::any_of(analysis.products, &ProductView::ran);
}

std::string Folding::Fold(std::string_view what, std::string_view markup) const {
  if (folded.products.empty()) return "";
  return RenderHtmlFold(
      fmt::format("{} {} that did not run", what, Plural(folded.products.size(), "product")),
      markup);
}

Folding FoldProducts(const Analysis& analysis) {
  Folding folding{{analysis.run, analysis.rubric}, {analysis.run, analysis.rubric}};
  for (const ProductView& view : analysis.products) {
    (IsFolded(analysis, view) ? folding.folded : folding.shown).products.push_back(view);
  }
  return folding;
}

}  // namespace sm
