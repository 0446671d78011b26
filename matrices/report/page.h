// matrix.html: one host's run as a page. Each function gives markup, or nothing if it has nothing.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "matrices/qualification/analysis.h"
#include "matrices/qualification/study.h"

namespace sm {

// page.cc
// What stands between the page's title and its end.
std::string RenderPageBody(const Analysis& analysis, const std::optional<Study>& study);

// page_folding.cc
// A product that did not run is folded away, unless it was required, one of its cells fails or
// awaits review, or no product ran.
bool IsFolded(const Analysis& analysis, const ProductView& view);

struct Folding {
  Analysis shown;
  Analysis folded;

  // `markup` is about the folded products, and `what` opens its summary: "Portraits of".
  std::string Fold(std::string_view what, std::string_view markup) const;
};

Folding FoldProducts(const Analysis& analysis);

// page_answers.cc
std::string RenderAnswerTable(const Analysis& analysis);
std::string RenderFindingCards(const Analysis& analysis);

// page_counts.cc
std::string RenderCountTable(const Analysis& analysis);

// page_compare.cc
// Everything beside the verdict in which two products' cells can differ, each as a few words.
Strings ComparedTraits(const Cell& cell);
std::string RenderComparisonForm(const Analysis& analysis);

}  // namespace sm
