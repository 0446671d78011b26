#include "matrices/report/summary.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "matrices/document/format.h"
#include "matrices/document/terminal.h"
#include "matrices/qualification/worst.h"
#include "matrices/report/failures.h"
#include "matrices/report/sections.h"
#include "matrices/report/summary_products.h"
#include "matrices/report/wording.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

constexpr size_t kFailuresNamed = 4;

size_t CountLines(const std::string& text) { return std::ranges::count(text, '\n'); }

std::string RenderItems(std::vector<Item> items, bool colour) {
  Document document;
  document.List(std::move(items));
  return RenderTerminal(document, colour);
}

// A summary's head and foot, between which the products go.
struct SummaryFrame {
  std::string head;
  std::string foot;
};

std::string FillFrame(const Analysis& analysis, const SummaryFrame& frame, LesserFindings lesser,
                      bool colour) {
  std::string text = frame.head;
  for (const ProductView& view : analysis.products) {
    if (IsHere(view)) text += "\n" + RenderProductSummary(analysis, view, lesser, colour);
  }
  return text + "\n" + frame.foot;
}

std::string FitFrame(const Analysis& analysis, const SummaryFrame& frame, bool colour) {
  std::string text = FillFrame(analysis, frame, LesserFindings::kNamed, colour);
  if (CountLines(text) <= kSummaryLines) return text;
  return FillFrame(analysis, frame, LesserFindings::kCounted, colour);
}

// Where nothing ran, the reasons are the news.
std::string RenderAbsent(const Analysis& analysis, bool colour) {
  Strings absent;
  for (const ProductView& view : analysis.products) {
    if (!IsHere(view)) absent.push_back(view.id());
  }
  if (absent.empty()) return "";
  if (absent.size() == analysis.products.size()) {
    return RenderItems(ListSkippedProducts(analysis), colour);
  }
  std::ranges::sort(absent);
  return RenderHanging({}, Text("Not here (`doctor` says why): " + Join(absent) + "."), colour);
}

std::string SayIfUnchanged(const RunResults& run) {
  const bool is_unchanged =
      ExitStatus(run) == 0 && std::ranges::all_of(run.cells, [](const Cell& cell) {
        return cell.gate.change == Change::kNone;
      });
  return is_unchanged ? " No change against them." : "";
}

// Here a step's command lacks the program.
NextStep StepAfterFailure(const RunResults& run, const Cell& cell) {
  if (cell.gate.change != Change::kRegression) {
    return {"Check the set-up", "doctor " + cell.product};
  }
  if (IsUnreviewed(run, cell)) return {"Review, then accept", "report --portrait " + cell.product};
  return {"See what to change", "report --portrait " + cell.product};
}

// The first product with a grave finding, or else with any.
const ProductView* ProductToLookAt(const Analysis& analysis) {
  const ProductView* exposed = nullptr;
  for (const ProductView& view : analysis.products) {
    const std::vector<WorstFinding> findings = WorstFindings(analysis, view);
    if (!IsHere(view) || findings.empty()) continue;
    if (findings.front().is_grave()) return &view;
    if (exposed == nullptr) exposed = &view;
  }
  return exposed;
}

NextStep ChooseNextStep(const Analysis& analysis) {
  if (const auto failed = FailedCells(analysis); !failed.empty()) {
    return StepAfterFailure(analysis.run, *failed.front());
  }
  if (analysis.run.cells.empty()) return {"See the cells", "list"};
  if (ExitStatus(analysis.run) != 0) return {"Check the set-up", "doctor"};
  const ProductView* view = ProductToLookAt(analysis);
  if (view == nullptr) return {"See every cell", "report"};
  return {"See what to change", "report --portrait " + view->id()};
}

std::string RenderRunFoot(const Analysis& analysis, const Settings& settings,
                          const std::string& command, bool colour) {
  const NextStep next = ChooseNextStep(analysis);
  const std::string page = PathForReader(settings.results / "matrix.html");
  // The outcome is said again, since the head may have scrolled away.
  return RenderAbsent(analysis, colour) +
         RenderCopyable(Text("The whole matrix: `report`, or"), page, colour) +
         RenderCopyable({Headline(analysis.run).front(), {fmt::format(". {}:", next.purpose)}},
                        command + " " + next.command, colour);
}

// Stands in the summary for the failures that are printed before it.
std::vector<Item> ListFailuresInBrief(const Analysis& analysis) {
  std::map<std::string, Strings> names;
  Strings labels;
  for (const Cell* cell : FailedCells(analysis)) {
    if (IsUnreviewed(analysis.run, *cell)) continue;
    const std::string label = FailureLabel(analysis.run, *cell);
    if (!names.contains(label)) labels.push_back(label);
    names[label].push_back(cell->name());
  }
  std::vector<Item> items;
  for (const std::string& label : labels) {
    items.push_back(Labelled(
        label, Tone::kBad, JoinFirst(names[label], kFailuresNamed) + ". See the messages above."));
  }
  for (Item& item : ListUnreviewed(analysis)) items.push_back({std::move(item.text)});
  return items;
}

}  // namespace

fs::path PathForReader(const fs::path& path) {
  const fs::path relative = path.lexically_relative(GetEnv("PWD").value_or(""));
  return relative.empty() || *relative.begin() == ".." ? path : relative;
}

std::string RenderRunSummary(const RunResults& run, const Settings& settings,
                             const std::string& command) {
  const Rubric rubric = LoadRubric(settings);
  const Analysis analysis = Analyse(run, rubric);
  const bool colour = WantsColour();
  const std::string foot = RenderRunFoot(analysis, settings, command, colour);
  const auto summary_with = [&](std::vector<Item> failures) {
    std::vector<Item> items = ListAttention(analysis, Medium::kRunSummary, std::move(failures));
    return FitFrame(analysis,
                    {RenderHanging({}, Headline(run), colour) +
                         RenderHanging({}, Text(GatedBy(analysis) + SayIfUnchanged(run)), colour) +
                         RenderItems(std::move(items), colour),
                     foot},
                    colour);
  };
  std::vector<Item> failures = ListFailures(analysis);
  AppendItems(ListUnreviewed(analysis), failures);
  std::string whole = summary_with(failures);
  if (failures.empty() || CountLines(whole) <= kSummaryLines) return whole;
  return RenderItems(std::move(failures), colour) + "\n" +
         summary_with(ListFailuresInBrief(analysis));
}

std::string RenderTrySummary(const RunResults& run, const Settings& settings,
                             const std::vector<NextStep>& next_steps) {
  const Rubric rubric = LoadRubric(settings);
  const Analysis analysis = Analyse(run, rubric);
  const bool colour = WantsColour();
  std::vector<Item> items = ListExploitedKernelFlaws(analysis);
  AppendItems(ListProblems(run), items);
  AppendItems(ListErrors(analysis), items);
  AppendItems(ListCaveats(analysis, Medium::kRunSummary), items);
  std::string foot = RenderAbsent(analysis, colour);
  for (const NextStep& step : next_steps) {
    foot += RenderCopyable(Text(step.purpose + ":"), step.command, colour);
  }
  return FitFrame(
      analysis,
      {RenderHanging({}, UngatedHeadline(run), colour) + RenderItems(items, colour), foot}, colour);
}

}  // namespace sm
