#include "matrices/report/summary_products.h"

#include <algorithm>

#include <fmt/format.h>

#include "matrices/document/terminal.h"
#include "matrices/qualification/reason.h"
#include "matrices/qualification/worst.h"
#include "matrices/report/wording.h"

namespace sm {
namespace {

constexpr std::string_view kFindingLead = "  - ";
constexpr size_t kCellsListed = 8;

Line ProductTitle(const ProductView& view) {
  const auto undecided = std::ranges::count_if(
      view.cells, [](const auto& cell) { return !IsConclusive(cell.second->finding.verdict); });
  Line title = {{view.id(), Tone::kStrong}, {fmt::format(" ({})", DescribeEngine(*view.record))}};
  if (undecided > 0) {
    title.push_back(
        {fmt::format(": no verdict in {} of {}", undecided, Plural(view.cells.size(), "cell")),
         Tone::kMuted});
  }
  return title;
}

// A filtered run leaves most questions open, and those then share a line.
std::string RenderAnswers(const Analysis& analysis, const ProductView& view, bool colour) {
  const bool is_filtered = std::ssize(view.cells) < view.record->declared_cells;
  std::string text;
  Strings open;
  for (size_t i = 0; i < view.answers.size(); ++i) {
    const std::string& question = analysis.rubric.rules.questions[i].id;
    const Grade grade = view.answers[i].grade;
    if (is_filtered && grade == Grade::kNotMeasured) {
      open.push_back(question);
      continue;
    }
    text += RenderHanging({{fmt::format("  {:<16}", question)},
                           {fmt::format("{:<18}", NameOf(grade)), ToneOfAnswer(analysis, view, i)}},
                          Text(ReasonOf(analysis, view, i)), colour);
  }
  if (open.empty()) return text;
  return text +
         RenderHanging(Text("  "), Text("not measured: " + Join(open), Tone::kMuted), colour);
}

// Whoever picks out a few cells wants to see what each of them found.
std::string RenderFewCells(const ProductView& view, bool colour) {
  if (view.cells.size() > kCellsListed) return "";
  std::string text;
  for (const auto& [key, cell] : view.cells) {
    Line line = {{key + ": "}, {ShortTextWithKernel(*cell), ToneOf(*cell)}};
    const Finding& finding = cell->finding;
    if (!IsConclusive(finding.verdict) && ToneOf(*cell) != Tone::kBad && !finding.reason.empty()) {
      line.push_back({"; " + finding.reason});
    }
    text += RenderHanging(Text("  "), line, colour);
  }
  return text;
}

// With as many names as fit on one line.
std::string NameWithinLine(const WorstFinding& finding) {
  std::string text;
  for (size_t shown = finding.names.size(); shown > 0; --shown) {
    text = fmt::format("{}: {}", finding.title, JoinFirst(finding.names, shown));
    if (kFindingLead.size() + text.size() <= kTerminalColumns) break;
  }
  return text;
}

std::string CountInBrief(const WorstFinding& finding) {
  const size_t count = finding.cells.size();
  switch (finding.concern) {
    case Concern::kHostKernel:
      return fmt::format("{} to the host's kernel", Plural(count, "way"));
    case Concern::kOwnKernel:
      return fmt::format("{} to its own kernel", Plural(count, "way"));
    case Concern::kIdentifier:
      return Plural(count, "identifier");
    default:
      return Plural(count, "other");
  }
}

// Without this line, "reads no secrets" would be read into the list.
std::string RenderUndecided(const ProductView& view, bool colour) {
  WorstFinding undecided{.title = kNotRuledOut};
  for (const Cell* cell : UndecidedGraveCells(view)) undecided.names.push_back(cell->probe);
  if (undecided.names.empty()) return "";
  return RenderHanging({{"  ? ", Tone::kExposed}}, Text(NameWithinLine(undecided)), colour);
}

std::string RenderWorstFindings(const Analysis& analysis, const ProductView& view,
                                LesserFindings lesser, bool colour) {
  const Line lead = Text(std::string(kFindingLead));
  std::string text;
  std::string mild;
  Strings counts;
  for (const WorstFinding& finding : WorstFindings(analysis, view)) {
    if (finding.is_grave()) {
      text += RenderHanging({{"  ! ", Tone::kBad}},
                            {{finding.title, Tone::kBad}, {": " + Join(finding.names)}}, colour);
    } else if (lesser == LesserFindings::kNamed) {
      mild += RenderHanging(lead, Text(NameWithinLine(finding)), colour);
    } else {
      counts.push_back(CountInBrief(finding));
    }
  }
  if (!counts.empty()) mild = RenderHanging(lead, Text("Exposed: " + Join(counts)), colour);
  return text + RenderUndecided(view, colour) + mild;
}

}  // namespace

bool IsHere(const ProductView& view) {
  return view.ran || std::ranges::all_of(view.cells, [](const auto& cell) {
           return cell.second->kind == "documentary";
         });
}

std::string RenderProductSummary(const Analysis& analysis, const ProductView& view,
                                 LesserFindings lesser, bool colour) {
  const std::string cells = lesser == LesserFindings::kNamed ? RenderFewCells(view, colour) : "";
  return RenderHanging({}, ProductTitle(view), colour) + cells +
         RenderAnswers(analysis, view, colour) +
         RenderWorstFindings(analysis, view, lesser, colour);
}

}  // namespace sm
