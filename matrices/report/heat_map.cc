// The page's product-by-probe map, its legend and its filters.
#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "matrices/declarations/axes.h"
#include "matrices/document/escape.h"
#include "matrices/document/html.h"
#include "matrices/qualification/worst.h"
#include "matrices/report/page.h"
#include "matrices/report/sections.h"
#include "matrices/report/wording.h"

namespace sm {
namespace {

// Every state has a sign of its own, so that colour is never the only clue.
struct Look {
  const char* style;
  const char* sign;
  const char* meaning;
};

constexpr Look kHolds = {"good", "✓", "not exposed"};
constexpr Look kAddable = {"addable", "+", "a layer that holds once it is added"};
constexpr Look kAccepted = {"exposed", "▲", "accepted exposure"};
constexpr Look kAcceptedOnOwnKernel = {"exposed own", "◇",
                                       "accepted exposure of only the sandbox's own kernel"};
constexpr Look kPending = {"exposed", "△", "exposure that is pending review"};
constexpr Look kPendingOnOwnKernel = {"exposed own", "△◇", "pending, on only its own kernel"};
constexpr Look kNotReviewed = {"bad", "!", "not yet reviewed, so it fails the gate"};
constexpr Look kNotReviewedOnOwnKernel = {"bad own", "!◇",
                                          "not yet reviewed, on only its own kernel"};
constexpr Look kFails = {"bad", "✖", "fails the gate"};
constexpr Look kFailsOnOwnKernel = {"bad own", "✖◇", "fails the gate, on only its own kernel"};
constexpr Look kUndecided = {"gap", "?", "inconclusive, unmeasured or untested"};
constexpr Look kAbsentHere = {"gap", "∅", "absent from this host"};
constexpr Look kNotRun = {"skip", "–", "skipped"};
constexpr Look kMeasurement = {"value", "", ""};

const Look* LookOf(const RunResults& run, const Cell& cell) {
  const bool is_own = ReachesOnlyOwnKernel(cell);
  switch (ToneOf(cell)) {
    case Tone::kBad:
      if (IsUnreviewed(run, cell)) return is_own ? &kNotReviewedOnOwnKernel : &kNotReviewed;
      return is_own ? &kFailsOnOwnKernel : &kFails;
    case Tone::kExposed:
      if (cell.gate.change == Change::kPending) return is_own ? &kPendingOnOwnKernel : &kPending;
      return is_own ? &kAcceptedOnOwnKernel : &kAccepted;
    case Tone::kGood:
      return cell.finding.verdict == Verdict::kStacks ? &kAddable : &kHolds;
    case Tone::kPlain:
      return &kMeasurement;
    default:
      if (cell.finding.verdict == Verdict::kSkipped) return &kNotRun;
      return cell.finding.verdict == Verdict::kAbsent ? &kAbsentHere : &kUndecided;
  }
}

// What has no baseline has not changed since one.
bool HasChanged(const RunResults& run, const Cell& cell) {
  return cell.gate.change != Change::kNone && !IsUnreviewed(run, cell);
}

std::string MapWords(const Cell& cell) {
  if (ReachesOnlyOwnKernel(cell)) return "own kernel only";
  const Finding& finding = cell.finding;
  const bool reaches_host =
      finding.verdict == Verdict::kReachable && finding.routes && finding.kernel == Kernel::kHost;
  return reaches_host ? "reaches host kernel" : ShortText(cell);
}

std::string RenderProductBoxes(const Analysis& analysis, bool of_folded) {
  std::string html;
  for (const ProductView& view : analysis.products) {
    if (IsFolded(analysis, view) != of_folded) continue;
    html +=
        fmt::format(R"(<label><input type="checkbox" name="product" value="{0}"{1}> {0}</label> )",
                    EscapeHtml(view.id()), of_folded ? "" : " checked");
  }
  return html;
}

std::string RenderFilters(const Analysis& analysis, const std::vector<const Cell*>& rows) {
  const std::string folded = RenderProductBoxes(analysis, true);
  std::string html = R"(<form id="filters" hidden><fieldset><legend>Products</legend>)" +
                     RenderProductBoxes(analysis, false) +
                     R"(<button type="button" name="all">All</button> )"
                     R"(<button type="button" name="none">None</button>)" +
                     RenderHtmlFold("Products that did not run", folded) +
                     R"(</fieldset><label>Axis <select name="axis"><option value="">all</option>)";
  Strings axes;
  for (const Cell* row : rows) {
    if (Contains(axes, row->axis)) continue;
    axes.push_back(row->axis);
    html += "<option>" + EscapeHtml(row->axis) + "</option>";
  }
  html += R"(</select></label> <label><input type="checkbox" name="changed"> Changed only</label> )"
          R"(<label><input type="checkbox" name="exposed"> Exposures and failures only</label> )"
          R"(<output name="count"></output></form>)";
  if (folded.empty()) return html;
  return html + R"(<noscript><label><input type="checkbox" id="unfold"> )"
                "Show the products that did not run</label></noscript>";
}

// Explains only the signs that the run has.
std::string RenderLegend(const RunResults& run) {
  std::set<const Look*> used;
  for (const Cell& cell : run.cells) used.insert(LookOf(run, cell));
  std::string html = R"(<p class="legend">)";
  for (const Look* look : {&kFails, &kFailsOnOwnKernel, &kNotReviewed, &kNotReviewedOnOwnKernel,
                           &kPending, &kPendingOnOwnKernel, &kAccepted, &kAcceptedOnOwnKernel,
                           &kHolds, &kAddable, &kUndecided, &kAbsentHere, &kNotRun}) {
    if (!used.contains(look)) continue;
    html +=
        fmt::format(R"(<span class="{}">{} {}</span> )", look->style, look->sign, look->meaning);
  }
  if (std::ranges::any_of(run.cells, [&](const Cell& cell) { return HasChanged(run, cell); })) {
    html += "<span>Δ changed since the baseline</span> ";
  }
  if (std::ranges::any_of(run.cells,
                          [](const Cell& c) { return c.finding.layer.declared_only(); })) {
    html += "<span>† declared, not tested</span>";
  }
  html += "</p>";
  if (std::ranges::none_of(run.cells, ReachesOnlyOwnKernel)) return html;
  return html +
         R"(<p class="muted">◇ marks a call that a microVM's or a userspace kernel answers. It is )"
         "still an exposure, but a bug behind it is in that kernel and not in the host's.</p>";
}

// For compare.js. A cell without a verdict has none, and nor has one that was only declared.
std::string ComparisonAttributes(const Cell& cell) {
  if (!IsConclusive(cell.finding.verdict) || cell.finding.layer.declared_only()) return "";
  return fmt::format(R"( data-verdict="{}" data-traits="{}")", NameOf(cell.finding.verdict),
                     EscapeHtml(DumpJson(ComparedTraits(cell))));
}

std::string RenderMapCell(const RunResults& run, const Cell* cell, const char* hidden) {
  if (cell == nullptr) {
    return fmt::format(R"(<td class="skip"{}><span class="word">not run</span></td>)", hidden);
  }
  const Look* look = LookOf(run, *cell);
  const bool changed = HasChanged(run, *cell);
  return fmt::format(
      R"(<td class="{}{}"{}{}><a href="#{}">{} <span class="word">{}</span>{}{}</a></td>)",
      look->style, changed ? " changed" : "", ComparisonAttributes(*cell), hidden,
      EscapeName(cell->name()), look->sign, EscapeHtml(MapWords(*cell)),
      cell->finding.layer.declared_only() ? "†" : "", changed ? " Δ" : "");
}

std::string MapGroupOf(const Cell& row) {
  const bool is_extra =
      row.set != "study" && row.kind != "documentary" && row.axis != kContainmentAxis;
  return MarkedIfOurs(row.axis, row.axis) + (is_extra ? ", extra" : "");
}

}  // namespace

std::string RenderHeatMap(const Analysis& analysis) {
  const std::vector<const Cell*> rows = ProbeRows(analysis);
  if (rows.empty()) return "";
  std::string html = RenderFilters(analysis, rows) + RenderLegend(analysis.run) +
                     R"(<div class="map"><table id="map"><thead><tr><th scope="col">Probe</th>)";
  std::map<std::string, const char*> hidden;  // Each product's attribute.
  for (const ProductView& view : analysis.products) {
    hidden[view.id()] = IsFolded(analysis, view) ? " hidden" : "";
    html += fmt::format(
        R"(<th scope="col" data-product="{0}"{1}><span>{0}</span><small>{2}</small></th>)",
        EscapeHtml(view.id()), hidden[view.id()], EscapeHtml(view.record->engine_class));
  }
  html += "</tr></thead>\n";
  std::string group;
  for (const Cell* row : rows) {
    if (const std::string title = MapGroupOf(*row); title != group) {
      html += fmt::format(
          R"({}<tbody data-axis="{}"><tr class="group"><th scope="rowgroup" colspan="{}">{}</th></tr>)",
          group.empty() ? "" : "</tbody>", EscapeHtml(row->axis), analysis.products.size() + 1,
          EscapeHtml(title));
      group = title;
    }
    html += "<tr><th scope=\"row\">" + EscapeHtml(row->probe) + "</th>";
    for (const ProductView& view : analysis.products) {
      html += RenderMapCell(analysis.run, view.Find(row->key()), hidden[view.id()]);
    }
    html += "</tr>\n";
  }
  return html + "</tbody></table></div>\n";
}

}  // namespace sm
