// The evidence behind each cell of the page.
#include <fmt/format.h>

#include "matrices/document/escape.h"
#include "matrices/gate/parts.h"
#include "matrices/qualification/worst.h"
#include "matrices/report/sections.h"
#include "matrices/report/wording.h"
#include "matrices/results/stored.h"
#include "matrices/support/json_members.h"

namespace sm {
namespace {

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

std::string DescribeDecision(const RunResults& run, const Cell& cell) {
  const Decision& gate = cell.gate;
  return fmt::format("{}{}{}{}", NameOf(gate.outcome),
                     ToneOf(cell) == Tone::kBad ? ", " + FailureLabel(run, cell) : "",
                     gate.message.empty() ? "" : ": ", gate.message);
}

std::string RenderCellDetail(const Analysis& analysis, const Cell& cell) {
  const Probe* probe = analysis.rubric.FindProbe(cell);
  const Decision& gate = cell.gate;
  std::string html = fmt::format(R"(<article id="{}"><h3>{}</h3><dl>)", EscapeName(cell.name()),
                                 EscapeHtml(cell.name()));
  const std::string_view verdict = NameOf(cell.finding.verdict);
  const std::string text = ShortText(cell);
  AddEntry("Verdict", text.starts_with(verdict) ? text : fmt::format("{}: {}", verdict, text),
           html);
  if (ReachesOnlyOwnKernel(cell)) {
    AddEntry("Reaches", "only the sandbox's own kernel, not the host's", html);
  }
  AddEntry("Seen", cell.finding.reason, html);
  AddEntry("Gate", DescribeDecision(analysis.run, cell), html);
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

std::string RenderCellDetails(const Analysis& analysis) {
  std::string html = R"(<dialog aria-label="The cell's evidence"><form method="dialog">)"
                     R"(<button>Close</button></form><div></div></dialog><div id="details">)";
  for (const Cell& cell : analysis.run.cells) {
    html += RenderCellDetail(analysis, cell);
  }
  return html + "</div>\n";
}

}  // namespace sm
