// What the page needs to compare two products. data/page/compare.js does the comparing.
#include <fmt/format.h>

#include "matrices/declarations/axes.h"
#include "matrices/document/escape.h"
#include "matrices/gate/parts.h"
#include "matrices/report/page.h"
#include "matrices/report/wording.h"

namespace sm {
namespace {

std::string RenderProductChoice(const Analysis& analysis, const char* label, const char* name) {
  std::string shown;
  std::string folded;
  for (const ProductView& view : analysis.products) {
    (IsFolded(analysis, view) ? folded : shown) +=
        fmt::format(R"(<option value="{0}">{0}</option>)", EscapeHtml(view.id()));
  }
  if (!folded.empty()) folded = R"(<optgroup label="Did not run">)" + folded + "</optgroup>";
  return fmt::format(
      R"(<label>{} <select name="{}"><option value="">choose…</option>{}{}</select></label> )",
      label, name, shown, folded);
}

}  // namespace

Strings ComparedTraits(const Cell& cell) {
  const Finding& finding = cell.finding;
  const std::string words = ShortText(cell);
  Strings traits;
  if (words != NameOf(finding.verdict)) traits.push_back(words);
  // Where nothing gets through, it does not matter which kernel would have answered.
  if (cell.axis == kSurfaceAxis && finding.verdict != Verdict::kBlocked && finding.kernel) {
    traits.push_back(fmt::format("{} kernel", NameOf(*finding.kernel)));
  }
  if (finding.value && words != fmt::format("{}", *finding.value)) {
    traits.push_back(fmt::format("value {}", *finding.value));
  }
  if (finding.filter) traits.push_back(fmt::format("filter: {}", NameOf(*finding.filter)));
  if (finding.only_workspace) traits.emplace_back("only the workspace");
  if (finding.layer.effort) {
    traits.push_back(fmt::format("effort: {}", NameOf(*finding.layer.effort)));
  }
  if (cell.kind == "documentary" && finding.total) {
    traits.push_back(fmt::format("{} in the window", *finding.total));
  }
  return Concatenate(traits, ListParts(finding.items, finding.limits));
}

std::string RenderComparisonForm(const Analysis& analysis) {
  if (analysis.products.size() < 2) return "";
  return R"(<noscript><p>The comparison needs scripts. The matrix has every cell.</p></noscript>)"
         R"(<form id="pair" hidden>)" +
         RenderProductChoice(analysis, "Compare", "first") +
         RenderProductChoice(analysis, "with", "second") +
         R"(</form><p id="tally" role="status"></p><div id="differences"></div>)";
}

}  // namespace sm
