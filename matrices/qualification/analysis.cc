#include "matrices/qualification/analysis.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "matrices/declarations/axes.h"

namespace sm {
namespace {

bool Declares(const Probe& probe, const Cell& cell) {
  if (probe.axis != cell.axis) return false;
  constexpr std::string_view kKey = "{key}";
  const size_t key = probe.id.find(kKey);
  if (key == std::string::npos) return probe.id == cell.probe;
  return cell.probe.starts_with(probe.id.substr(0, key)) &&
         cell.probe.ends_with(probe.id.substr(key + kKey.size()));
}

bool PredatesContainment(const RunInfo& info, const ProductView& view, const Rubric& rubric) {
  return std::ranges::none_of(rubric.catalogue, [&](const Probe& probe) {
    return probe.axis == kContainmentAxis && (probe.history.added <= info.probe_revision ||
                                              view.cells.contains(probe.axis + "." + probe.id));
  });
}

}  // namespace

const Probe* Rubric::FindProbe(const Cell& cell) const {
  const Probe* found = nullptr;
  for (const Probe& probe : catalogue) {
    if (!Declares(probe, cell)) continue;
    if (probe.id == cell.probe) return &probe;
    found = &probe;
  }
  return found;
}

Rubric LoadRubric(const Settings& settings) {
  Rubric rubric{LoadCatalogue()};
  rubric.rules = LoadRulebook(settings, rubric.catalogue);
  return rubric;
}

const Cell* ProductView::Find(const std::string& key) const {
  const auto cell = cells.find(key);
  return cell == cells.end() ? nullptr : cell->second;
}

Analysis Analyse(const RunResults& run, const Rubric& rubric) {
  std::map<std::string, ProductView> views;
  for (const ProductRecord& record : run.products) views[record.id].record = &record;
  for (const Cell& cell : run.cells) {
    ProductView& view = views.at(cell.product);
    view.cells[cell.key()] = &cell;
    const bool needs_sandbox = cell.kind != "documentary" || cell.finding.kernel;
    view.ran |= needs_sandbox && cell.finding.verdict != Verdict::kSkipped;
  }
  Analysis analysis{run, rubric};
  for (auto& [id, view] : views) {
    view.facts = GatherFacts(view.cells, rubric.catalogue, rubric.rules.openings,
                             rubric.rules.containment, view.record->optional_cells);
    for (const Question& question : rubric.rules.questions) {
      const bool is_unasked = question.is_ours() && PredatesContainment(run.info, view, rubric);
      view.answers.push_back(
          is_unasked ? Answer{.says = "The release that made this run did not measure it."}
                     : Qualify(question, view.facts));
    }
    analysis.products.push_back(std::move(view));
  }
  std::sort(analysis.products.begin(), analysis.products.end(),
            [](const ProductView& a, const ProductView& b) {
              return std::tie(b.ran, a.record->engine_class, a.id()) <
                     std::tie(a.ran, b.record->engine_class, b.id());
            });
  return analysis;
}

std::vector<const Cell*> ProbeRows(const Analysis& analysis) {
  CellsByKey distinct;
  for (const ProductView& view : analysis.products) {
    distinct.insert(view.cells.begin(), view.cells.end());
  }
  const std::vector<Probe>& catalogue = analysis.rubric.catalogue;
  std::map<std::tuple<ptrdiff_t, std::string, bool, ptrdiff_t, std::string>, const Cell*> sorted;
  for (const auto& [key, cell] : distinct) {
    const Probe* probe = analysis.rubric.FindProbe(*cell);
    const ptrdiff_t place = probe == nullptr ? std::ssize(catalogue) : probe - catalogue.data();
    sorted[{PlaceOfAxis(cell->axis), cell->axis, cell->set != "study", place, key}] = cell;
  }
  std::vector<const Cell*> rows;
  rows.reserve(sorted.size());
  for (const auto& [rank, cell] : sorted) rows.push_back(cell);
  return rows;
}

std::vector<Ordering> OrderingsOf(const Analysis& analysis) {
  std::vector<Contender> contenders;
  contenders.reserve(analysis.products.size());
  for (const ProductView& view : analysis.products) {
    contenders.push_back({view.id(), view.record->engine_class, &view.facts});
  }
  return OrderProducts(contenders);
}

bool IsPartial(const RunResults& run) {
  return run.info.interrupted || std::ssize(run.cells) < run.info.declared_cells;
}

}  // namespace sm
