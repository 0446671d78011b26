#include "matrices/report/analysis.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <tuple>

#include <fmt/format.h>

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

std::string DocumentaryText(const Cell& cell) {
  const DocumentaryFinding& found = cell.finding.documentary;
  if (found.term) return std::string(NameOf(*found.term));
  if (found.tier) return fmt::format("tier {}", *found.tier);
  const int64_t escapes = found.CountOf(kEscape).value_or(0);
  if (escapes > 0) return fmt::format("{} Escape", escapes);
  if (cell.key() == kInstalledEngineCell && !cell.finding.items.empty()) {
    return fmt::format("{} unfixed", cell.finding.items.size());
  }
  return std::string(NameOf(cell.finding.verdict));
}

}  // namespace

const Probe* Method::FindProbe(const Cell& cell) const {
  const Probe* found = nullptr;
  for (const Probe& probe : catalogue) {
    if (!Declares(probe, cell)) continue;
    if (probe.id == cell.probe) return &probe;
    found = &probe;
  }
  return found;
}

Method LoadMethod(const Settings& settings) {
  Method method{LoadCatalogue()};
  method.rules = LoadRulebook(settings, method.catalogue);
  return method;
}

const Cell* ProductView::Find(const std::string& key) const {
  const auto cell = cells.find(key);
  return cell == cells.end() ? nullptr : cell->second;
}

Analysis Analyse(const RunResults& run, const Method& method) {
  std::map<std::string, ProductView> views;
  for (const ProductRecord& record : run.products) views[record.id].record = &record;
  for (const Cell& cell : run.cells) {
    ProductView& view = views.at(cell.product);
    view.cells[cell.key()] = &cell;
    view.ran |= cell.kind != "documentary" && cell.finding.verdict != Verdict::kSkipped;
  }
  Analysis analysis{run, method};
  for (auto& [id, view] : views) {
    view.facts = GatherFacts(view.cells, method.catalogue, method.rules.openings);
    for (const Question& question : method.rules.questions) {
      view.answers.push_back(Qualify(question, view.facts));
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
  const std::vector<Probe>& catalogue = analysis.method.catalogue;
  std::map<std::tuple<ptrdiff_t, std::string, bool, ptrdiff_t, std::string>, const Cell*> sorted;
  for (const auto& [key, cell] : distinct) {
    const Probe* probe = analysis.method.FindProbe(*cell);
    const ptrdiff_t axis = std::find(Axes().begin(), Axes().end(), cell->axis) - Axes().begin();
    const ptrdiff_t place = probe == nullptr ? std::ssize(catalogue) : probe - catalogue.data();
    sorted[{axis, cell->axis, cell->set != "study", place, key}] = cell;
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

std::string_view NameOfStatus(int status) {
  constexpr std::array<std::string_view, 3> kNames = {"passed", "failed", "incomplete"};
  return kNames.at(static_cast<size_t>(status));
}

std::string HeadlineWord(int status) {
  std::string word(NameOfStatus(status));
  for (char& c : word) c = static_cast<char>(std::toupper(c));
  return word;
}

std::string FailureLabel(const Cell& cell) {
  if (cell.finding.verdict == Verdict::kError) return "ERROR";
  return cell.gate.change == Change::kLostCoverage ? "LOST COVERAGE" : "REGRESSION";
}

std::string ShortText(const Cell& cell) {
  const Finding& finding = cell.finding;
  if (finding.verdict == Verdict::kMeasured && finding.value) {
    const bool has_no_filter = finding.filter == Filtered::kNone;
    return cell.key() == kCeilingCell && has_no_filter ? "no filter"
                                                       : fmt::format("{}", *finding.value);
  }
  if (cell.kind == "documentary" && IsConclusive(finding.verdict)) return DocumentaryText(cell);
  return fmt::format("{}{}", NameOf(finding.verdict),
                     cell.finding.layer.declared_only() ? " (declared, not tested)" : "");
}

std::string ShortTextWithKernel(const Cell& cell) {
  const Finding& finding = cell.finding;
  if (finding.verdict != Verdict::kReachable || !finding.kernel) return ShortText(cell);
  return fmt::format("{} ({} kernel)", ShortText(cell), NameOf(*finding.kernel));
}

Tone ToneOf(const Cell& cell) {
  const Verdict verdict = cell.finding.verdict;
  if (cell.gate.outcome == Outcome::kFail || verdict == Verdict::kError) return Tone::kBad;
  if (IsExposure(verdict)) return Tone::kExposed;
  if (verdict == Verdict::kMeasured) return Tone::kPlain;
  return IsConclusive(verdict) && !cell.finding.layer.declared_only() ? Tone::kGood : Tone::kMuted;
}

Tone ToneOf(Grade grade) {
  constexpr std::array kTones = {Tone::kGood, Tone::kExposed, Tone::kBad, Tone::kMuted};
  return kTones.at(static_cast<size_t>(grade));
}

Span LinkTo(const Cell& cell) { return {.text = cell.name(), .links_to = cell.name()}; }

}  // namespace sm
