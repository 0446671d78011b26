// The page's product-by-probe map, its filters, and the details behind each cell.
#include <algorithm>

#include <fmt/format.h>

#include "matrices/declarations/axes.h"
#include "matrices/document/escape.h"
#include "matrices/gate/parts.h"
#include "matrices/report/sections.h"
#include "matrices/report/wording.h"
#include "matrices/results/stored.h"
#include "matrices/support/json_members.h"

namespace sm {
namespace {

// Every state has a sign of its own, so that colour is never the only clue.
struct Look {
  const char* style;
  const char* sign;
  const char* meaning;
};

constexpr Look kFails = {"bad", "✖", "fails the gate"};
constexpr Look kAccepted = {"exposed", "▲", "accepted exposure"};
constexpr Look kPending = {"exposed", "△", "exposure that is pending review"};
constexpr Look kHolds = {"good", "✓", "not exposed"};
constexpr Look kUndecided = {"gap", "?", "inconclusive, unmeasured or untested"};
constexpr Look kAbsentHere = {"gap", "∅", "absent from this host"};
constexpr Look kNotRun = {"skip", "–", "skipped"};
constexpr Look kMeasurement = {"value", "", ""};

Look LookOf(const Cell& cell) {
  switch (ToneOf(cell)) {
    case Tone::kBad:
      return kFails;
    case Tone::kExposed:
      return cell.gate.change == Change::kPending ? kPending : kAccepted;
    case Tone::kGood:
      return kHolds;
    case Tone::kPlain:
      return kMeasurement;
    default:
      if (cell.finding.verdict == Verdict::kSkipped) return kNotRun;
      return cell.finding.verdict == Verdict::kAbsent ? kAbsentHere : kUndecided;
  }
}

std::string RenderFilters(const Analysis& analysis, const std::vector<const Cell*>& rows) {
  std::string html = R"(<form id="filters" hidden><fieldset><legend>Products</legend>)";
  for (const ProductView& view : analysis.products) {
    html += fmt::format(
        R"(<label><input type="checkbox" name="product" value="{0}" checked> {0}</label> )",
        EscapeHtml(view.id()));
  }
  html += R"(<button type="button" name="all">All</button> )"
          R"(<button type="button" name="none">None</button></fieldset>)"
          R"(<label>Axis <select name="axis"><option value="">all</option>)";
  Strings axes;
  for (const Cell* row : rows) {
    if (Contains(axes, row->axis)) continue;
    axes.push_back(row->axis);
    html += "<option>" + EscapeHtml(row->axis) + "</option>";
  }
  return html +
         R"(</select></label> <label><input type="checkbox" name="changed"> Changed only</label> )"
         R"(<label><input type="checkbox" name="exposed"> Exposures and failures only</label> )"
         R"(<output name="count"></output></form>)";
}

std::string RenderLegend() {
  std::string html = R"(<p class="legend">)";
  for (const Look& look : {kHolds, kAccepted, kPending, kFails, kUndecided, kAbsentHere, kNotRun}) {
    html += fmt::format(R"(<span class="{}">{} {}</span> )", look.style, look.sign, look.meaning);
  }
  return html + "<span>Δ changed since the baseline</span> <span>† declared, not tested</span></p>";
}

std::string RenderMapCell(const Cell* cell) {
  if (cell == nullptr) return R"(<td class="skip"><span class="word">not run</span></td>)";
  const Look look = LookOf(*cell);
  const bool changed = cell->gate.change != Change::kNone;
  return fmt::format(
      R"(<td class="{}{}"><a href="#{}">{} <span class="word">{}</span>{}{}</a></td>)", look.style,
      changed ? " changed" : "", EscapeName(cell->name()), look.sign, EscapeHtml(ShortText(*cell)),
      cell->finding.layer.declared_only() ? "†" : "", changed ? " Δ" : "");
}

void AddEntry(std::string_view name, std::string_view text, std::string& html) {
  if (text.empty()) return;
  html += fmt::format("<dt>{}</dt><dd>{}</dd>", EscapeHtml(name), EscapeHtml(text));
}

// A list of records, such as advisories, gets a line a record.
void AddStoredEntry(std::string_view name, const Json& value, std::string& html) {
  if (!value.is_array() || value.empty() || !value.front().is_object()) {
    return AddEntry(name, PlainText(value), html);
  }
  html += "<dt>" + EscapeHtml(name) + "</dt>";
  for (const Json& record : value) {
    Strings parts;
    for (const auto& member : record.items()) {
      const bool is_name = member.key() == "id";
      parts.insert(is_name ? parts.begin() : parts.end(),
                   (is_name ? "" : member.key() + ": ") + PlainText(member.value()));
    }
    html += "<dd>" + EscapeHtml(Join(parts, "; ")) + "</dd>";
  }
}

std::string RenderCellDetail(const Cell& cell, const Probe* probe) {
  const Decision& gate = cell.gate;
  std::string html = fmt::format(R"(<article id="{}"><h3>{}</h3><dl>)", EscapeName(cell.name()),
                                 EscapeHtml(cell.name()));
  const std::string_view verdict = NameOf(cell.finding.verdict);
  const std::string text = ShortText(cell);
  AddEntry("Verdict", text.starts_with(verdict) ? text : fmt::format("{}: {}", verdict, text),
           html);
  AddEntry("Seen", cell.finding.reason, html);
  AddEntry(
      "Gate",
      fmt::format("{}{}{}", NameOf(gate.outcome), gate.message.empty() ? "" : ": ", gate.message),
      html);
  if (!gate.baseline.empty()) AddEntry("Baseline", gate.baseline + ": " + gate.accepted, html);
  AddEntry("Reason for accepting", gate.acceptance_reason, html);
  AddEntry("Accepted until", gate.acceptance_expires, html);
  if (probe != nullptr && cell.finding.verdict != Verdict::kSkipped) {
    AddEntry("Probe", probe->source, html);
    AddEntry("Why it matters", probe->purpose, html);
    if (IsExposure(cell.finding.verdict) || gate.change == Change::kRegression) {
      AddEntry("What to do", probe->remedy, html);
    }
  }
  AddEntry("Items", Join(ListParts(cell.finding.items, cell.finding.limits)), html);
  html += "</dl>";
  if (const Json stored = StoredFields(cell.finding); !stored.empty()) {
    html += "<h4>Evidence</h4><dl>";
    for (const auto& entry : stored.items()) {
      AddStoredEntry(entry.key(), entry.value(), html);
    }
    html += "</dl>";
  }
  return html + "</article>\n";
}

}  // namespace

std::string RenderHeatMap(const Analysis& analysis) {
  const std::vector<const Cell*> rows = ProbeRows(analysis);
  if (rows.empty()) return "";
  std::string html = "<h2>Matrix</h2>\n" + RenderFilters(analysis, rows) + RenderLegend() +
                     R"(<div class="map"><table id="map"><thead><tr><th scope="col">Probe</th>)";
  for (const ProductView& view : analysis.products) {
    html += fmt::format(R"(<th scope="col"><span>{}</span><small>{}</small></th>)",
                        EscapeHtml(view.id()), EscapeHtml(view.record->engine_class));
  }
  html += "</tr></thead>\n";
  std::string group;
  for (const Cell* row : rows) {
    const bool is_extra =
        row->set != "study" && row->kind != "documentary" && row->axis != kContainmentAxis;
    if (const std::string title = MarkedIfOurs(row->axis, row->axis) + (is_extra ? ", extra" : "");
        title != group) {
      html += fmt::format(
          R"({}<tbody data-axis="{}"><tr class="group"><th scope="rowgroup" colspan="{}">{}</th></tr>)",
          group.empty() ? "" : "</tbody>", EscapeHtml(row->axis), analysis.products.size() + 1,
          EscapeHtml(title));
      group = title;
    }
    html += "<tr><th scope=\"row\">" + EscapeHtml(row->probe) + "</th>";
    for (const ProductView& view : analysis.products) html += RenderMapCell(view.Find(row->key()));
    html += "</tr>\n";
  }
  return html + "</tbody></table></div>\n";
}

std::string RenderCellDetails(const Analysis& analysis) {
  std::string html = R"(<dialog aria-label="The cell's evidence"><form method="dialog">)"
                     R"(<button>Close</button></form><div></div></dialog><div id="details">)";
  for (const Cell& cell : analysis.run.cells) {
    html += RenderCellDetail(cell, analysis.rubric.FindProbe(cell));
  }
  return html + "</div>\n";
}

}  // namespace sm
