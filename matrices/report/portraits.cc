// A product at a time: its answers and their grounds, its exposures, and its hardening.
#include <map>

#include <fmt/format.h>

#include "matrices/declarations/engines.h"
#include "matrices/gate/parts.h"
#include "matrices/qualification/reason.h"
#include "matrices/qualification/worst.h"
#include "matrices/report/sections.h"
#include "matrices/report/wording.h"

namespace sm {
namespace {

// Appends the cells as links. Only the page has room for all of them.
void AppendCells(const ProductView& view, const Strings& keys, Medium medium, Line& line) {
  const size_t limit = medium == Medium::kPage ? 30 : 5;
  for (size_t i = 0; i < keys.size() && i < limit; ++i) {
    if (i > 0) line.push_back({", "});
    const Cell* cell = view.Find(keys[i]);
    line.push_back({.text = keys[i], .links_to = cell == nullptr ? "" : cell->name()});
  }
  if (keys.size() > limit) line.push_back({fmt::format(" and {} more", keys.size() - limit)});
}

Line GroundsOf(const ProductView& view, const std::string& name, Medium medium) {
  const Fact& fact = view.facts.at(name);
  Line line = Text(fmt::format("{}: {}", FactNamed(name).label, Describe(fact)));
  // A count of none rests on every cell that was looked at.
  const bool lists_all = fact.counted.empty() && medium != Medium::kTerminal;
  const Strings& keys = lists_all ? fact.examined : fact.counted;
  if (keys.empty()) return line;
  line.push_back({lists_all ? " (examined: " : " ("});
  AppendCells(view, keys, medium, line);
  line.push_back({")"});
  return line;
}

Item ExplainAnswer(const Analysis& analysis, const ProductView& view, size_t place, Medium medium) {
  const Question& question = analysis.rubric.rules.questions[place];
  const Answer& answer = view.answers[place];
  Item item{{{.text = MarkedIfOurs(question.id, question.title) + ": ",
              .anchor = view.AnchorOf(question)},
             {std::string(NameOf(answer.grade)), ToneOfAnswer(analysis, view, place)},
             {". " + answer.says}}};
  if (const std::string reason = ReasonOf(analysis, view, place); reason != answer.says) {
    item.text.push_back({" Here: " + reason + "."});
  }
  for (const std::string& name : answer.facts) {
    // Containment has ten facts, and a terminal needs only those that are not plainly 0.
    const bool is_quiet = question.is_ours() && view.facts.at(name).high == 0;
    if (!is_quiet || medium != Medium::kTerminal)
      item.details.push_back(GroundsOf(view, name, medium));
  }
  if (answer.structurally_unmeasured) {
    item.details.push_back(Text("Structurally unmeasured: no CVE and no fuzzer.", Tone::kExposed));
  }
  if (!answer.missing.empty()) {
    AppendCells(view, answer.missing, medium,
                item.details.emplace_back(Text("without a verdict: ", Tone::kMuted)));
  }
  if (!answer.moot.empty()) {
    AppendCells(view, answer.moot, medium,
                item.details.emplace_back(
                    Text("absent or commonplace on this host, so no credit: ", Tone::kMuted)));
  }
  return item;
}

std::vector<Item> ExplainAnswers(const Analysis& analysis, const ProductView& view, Medium medium) {
  std::vector<Item> items;
  Strings unanswered;
  for (size_t i = 0; i < view.answers.size(); ++i) {
    const Question& question = analysis.rubric.rules.questions[i];
    if (!view.ran && view.answers[i].grade == Grade::kNotMeasured) {
      unanswered.push_back(question.id);
    } else {
      items.push_back(ExplainAnswer(analysis, view, i, medium));
    }
  }
  if (!unanswered.empty()) {
    items.push_back({Text("No sandbox ran, so not measured: " + Join(unanswered), Tone::kMuted)});
  }
  return items;
}

// The catalogue's remedy is for a call that reaches the host.
std::string RemedyFor(const Analysis& analysis, const Cell& cell) {
  if (cell.finding.routes && cell.finding.has_own_kernel()) {
    return fmt::format("The {} kernel answers, not the host's. Restrict the guest only for depth.",
                       NameOr(cell.finding.kernel, ""));
  }
  const Probe* probe = analysis.rubric.FindProbe(cell);
  std::string remedy = probe == nullptr ? "" : probe->remedy;
  if (cell.kind != "probe") remedy = cell.finding.reason + ". " + remedy;
  return cell.finding.layer.declared_only() ? "(declared, not tested) " + remedy : remedy;
}

// The gravest come first. Exposures that share a remedy share a line.
Item ListExposures(const Analysis& analysis, const ProductView& view,
                   const std::vector<const Cell*>& rows) {
  Item item{Text("Exposures, and what to change", Tone::kStrong)};
  std::multimap<Concern, const Cell*> exposures;
  for (const Cell* row : rows) {
    const Cell* cell = view.Find(row->key());
    if (cell == nullptr) continue;
    const bool is_unfiltered =
        IsConclusive(cell->finding.verdict) &&
        (cell->finding.filter == Filtered::kNone || cell->finding.filter == Filtered::kPartial);
    if (IsExposure(cell->finding.verdict) || is_unfiltered) {
      exposures.emplace(ConcernOf(view, *cell), cell);
    }
  }
  Strings remedies;
  std::map<std::string, Strings> keys;
  for (const auto& [concern, cell] : exposures) {
    const std::string remedy = RemedyFor(analysis, *cell);
    if (!keys.contains(remedy)) remedies.push_back(remedy);
    keys[remedy].push_back(cell->key());
  }
  for (const std::string& remedy : remedies) {
    Line& line = item.details.emplace_back();
    AppendCells(view, keys[remedy], Medium::kPage, line);
    if (!remedy.empty()) line.push_back({": " + remedy});
  }
  return item;
}

// What `accept` would record of the probes. The benchmarks' and advisories' lists are on the page.
Item ListProbeParts(const ProductView& view, const std::vector<const Cell*>& rows) {
  constexpr size_t kPartsShown = 20;
  Item item{Text("Parts that an acceptance covers", Tone::kStrong)};
  for (const Cell* row : rows) {
    const Cell* cell = view.Find(row->key());
    if (cell == nullptr || cell->kind != "probe") continue;
    const Strings parts = ListParts(cell->finding.items, cell->finding.limits);
    if (parts.empty()) continue;
    Line& line = item.details.emplace_back();
    AppendCells(view, {cell->key()}, Medium::kPage, line);
    line.push_back({": " + JoinFirst(parts, kPartsShown)});
  }
  return item;
}

// A trial's setting is no advice: its policy is far too loose, and its names are temporary. What
// the product's file declares is its maker's word.
Item ListHardening(const ProductView& view, const std::vector<const Cell*>& rows) {
  Item item{Text("Hardening", Tone::kStrong)};
  Strings by_default;
  Strings stacking;
  for (const Cell* row : rows) {
    const Cell* cell = view.Find(row->key());
    if (cell == nullptr) continue;
    const LayerFinding& layer = cell->finding.layer;
    if (cell->finding.verdict == Verdict::kDefault) by_default.push_back(cell->key());
    // The other cells stack even where their layer is on.
    if (cell->finding.verdict != Verdict::kStacks || cell->set != "study") continue;
    if (!layer.declared_only()) {
      stacking.push_back(cell->key());
      continue;
    }
    Line& line = item.details.emplace_back();
    AppendCells(view, {cell->key()}, Medium::kPage, line);
    line.push_back({" (declared, not tested)" + (layer.setting ? ": " + *layer.setting : "")});
  }
  for (const auto& [lead, keys] :
       {std::pair{"off, and can be added: ", stacking}, {"on by default: ", by_default}}) {
    if (!keys.empty())
      AppendCells(view, keys, Medium::kPage, item.details.emplace_back(Text(lead)));
  }
  if (view.ran && MayBeHardened(view.record->driver, view.record->engine)) {
    item.details.push_back(Text("This writes settings that are measured to close exposures:"));
    item.details.push_back(Text("sandbox-matrix harden " + view.id(), Tone::kCode));
  }
  return item;
}

}  // namespace

void AddPortrait(const Analysis& analysis, const ProductView& view,
                 const std::vector<const Cell*>& rows, Medium medium, Document& document) {
  document.Subheading(fmt::format("{} ({})", view.id(), DescribeEngine(*view.record)));
  std::vector<Item> items = ExplainAnswers(analysis, view, medium);
  for (const Item& item : {ListExposures(analysis, view, rows), ListKernelAdvice(view),
                           ListProbeParts(view, rows), ListHardening(view, rows)}) {
    if (!item.details.empty()) items.push_back(item);
  }
  document.List(std::move(items));
}

}  // namespace sm
