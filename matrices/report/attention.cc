// What a report opens with, and what it could not measure.
#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "matrices/report/sections.h"
#include "matrices/report/wording.h"
#include "matrices/support/date.h"

namespace sm {
namespace {

constexpr size_t kFailuresInRunSummary = 20;
constexpr std::chrono::days kEvidenceFreshFor{90};
constexpr std::chrono::days kExpiryWarning{30};

Item AboutCell(std::string label, Tone tone, const Cell& cell, const std::string& text) {
  return {{{std::move(label), tone}, {" "}, LinkTo(cell), {": " + text}}};
}

void AddUnfixedEscapes(const Analysis& analysis, std::vector<Item>& items) {
  for (const ProductView& view : analysis.products) {
    const Cell* cell = view.Find(kInstalledEngineCell);
    if (cell == nullptr) continue;
    const DocumentaryFinding& found = cell->finding.documentary;
    const Strings& escapes = OrEmpty(found.unfixed_escapes);
    if (escapes.empty()) continue;
    items.push_back(AboutCell(
        "UNFIXED ESCAPE", Tone::kBad, *cell,
        fmt::format("{} {} is or may be affected by {}{}", view.record->engine,
                    OrEmpty(found.version), Join(escapes),
                    cell->gate.outcome == Outcome::kPass ? " (accepted by the baseline)" : "")));
  }
}

// Each exposure of a new product fails, and none of them is news.
void AddProductsWithoutBaseline(const Analysis& analysis, std::vector<Item>& items) {
  if (analysis.run.info.policy == "strict") return;
  for (const ProductView& view : analysis.products) {
    const auto is_baseline = [](const auto& file) {
      return file.first.find("/baselines/") != std::string::npos;
    };
    const auto has_failed = [](const auto& cell) {
      return cell.second->gate.change == Change::kRegression;
    };
    const auto& files = view.record->digests;
    if (files.empty() || std::ranges::any_of(files, is_baseline) ||
        std::ranges::none_of(view.cells, has_failed)) {
      continue;
    }
    items.push_back(Labelled(
        "NO BASELINE", Tone::kBad,
        fmt::format("{0} is new, so each of its exposures fails. Review them with `sandbox-matrix "
                    "report --portrait {0}`, then run `sandbox-matrix accept {0}`.",
                    view.id())));
  }
}

// A sandbox that did not boot fails all its cells for one reason, which is said once.
std::vector<Item> ListFailures(const Analysis& analysis) {
  std::map<Strings, std::vector<const Cell*>> groups;
  for (const Cell& cell : analysis.run.cells) {
    if (ToneOf(cell) != Tone::kBad) continue;
    const bool is_regression = cell.gate.change == Change::kRegression;
    groups[{is_regression ? "" : FailureLabel(cell), cell.product,
            is_regression ? cell.key() : cell.finding.reason}]
        .push_back(&cell);
  }
  std::vector<Item> items;
  for (const auto& [key, cells] : groups) {
    const Cell& cell = *cells.front();
    Item& item =
        items.emplace_back(AboutCell(FailureLabel(cell), Tone::kBad, cell, cell.gate.message));
    if (cells.size() > 1) {
      item.text.push_back({fmt::format(" (and {} alike)", Plural(cells.size() - 1, "more cell"))});
    }
    if (!cell.finding.reason.empty()) item.details.push_back(Text("Seen: " + cell.finding.reason));
    const Probe* probe = analysis.rubric.FindProbe(cell);
    if (probe != nullptr && cell.gate.change == Change::kRegression) {
      item.details.push_back(Text("To do: " + probe->remedy));
    }
  }
  return items;
}

void AddStaleEvidence(const RunResults& run, std::vector<Item>& items) {
  std::map<std::string, Date> oldest;  // By engine.
  for (const Cell& cell : run.cells) {
    const DocumentaryFinding& found = cell.finding.documentary;
    for (const auto& [kind, known_through] : OrEmpty(found.known_through)) {
      const auto date = ParseDate(known_through);
      if (!date || Today() - *date <= kEvidenceFreshFor) continue;
      Date& entry = oldest.try_emplace(OrEmpty(found.engine), *date).first->second;
      entry = std::min(entry, *date);
    }
  }
  if (oldest.empty()) return;
  Strings parts;
  for (const auto& [engine, date] : oldest) parts.push_back(engine + " " + FormatDate(date));
  items.push_back(Labelled("OLD EVIDENCE", Tone::kExposed,
                           "Some is known only through a date more than 90 days ago: " +
                               Join(parts) + ". See `sandbox-matrix evidence check`."));
}

void AddScope(const RunResults& run, std::vector<Item>& items) {
  if (IsPartial(run)) {
    const std::string filter = Join(run.info.filter, " ");
    items.push_back(Labelled(
        "PARTIAL RUN", Tone::kExposed,
        fmt::format("{} of {} cells{}{}. It says nothing about the rest.", run.cells.size(),
                    run.info.declared_cells, filter.empty() ? "" : ", selected by " + filter,
                    run.info.interrupted ? ", and interrupted" : "")));
  }
  if (const size_t shards = Split(run.info.id, "+").size(); shards > 1) {
    items.push_back(Labelled("COMBINED", Tone::kStrong,
                             fmt::format("{} runs, the oldest of {}.", shards, run.info.date)));
  }
  if (run.info.lab) {
    items.push_back(Labelled("LAB HOST", Tone::kStrong, "An emulated machine, not your host."));
  }
}

void AddUsersNearRoot(const RunResults& run, std::vector<Item>& items) {
  for (const ProductRecord& product : run.products) {
    const Sudo sudo = product.traits.sudo.value_or(Sudo::kRefused);
    if (sudo == Sudo::kRefused) continue;
    items.push_back(Labelled("SUDO", Tone::kExposed,
                             fmt::format("{} was measured as {}: {}", product.id,
                                         OrEmpty(product.traits.guest_user), NameOf(sudo))));
  }
}

void AddBaselineNews(const RunResults& run, std::vector<Item>& items) {
  std::map<std::string, Strings> better_than_shipped;
  for (const Cell& cell : run.cells) {
    const Decision& gate = cell.gate;
    const auto expires = ParseDate(gate.acceptance_expires);
    if (gate.acceptance_unneeded) {
      items.push_back(AboutCell("ACCEPTANCE NO LONGER NEEDED", Tone::kGood, cell,
                                gate.message + ". `sandbox-matrix accept` drops it."));
    } else if (gate.change == Change::kHostChanged) {
      items.push_back(AboutCell("HOST CHANGED", Tone::kStrong, cell, gate.message));
    } else if (gate.change == Change::kImprovement && gate.baseline == "shipped") {
      better_than_shipped[cell.product].push_back(cell.key());
    } else if (gate.change == Change::kImprovement) {
      items.push_back(AboutCell("IMPROVED", Tone::kGood, cell, gate.message));
    } else if (gate.outcome == Outcome::kPass && expires && *expires - Today() <= kExpiryWarning) {
      items.push_back(AboutCell("EXPIRING", Tone::kExposed, cell,
                                "accepted only until " + gate.acceptance_expires));
    }
  }
  for (const auto& [product, probes] : better_than_shipped) {
    items.push_back(Labelled("IMPROVED", Tone::kGood,
                             fmt::format("{} does better here than its shipped baseline: {}",
                                         product, JoinFirst(probes, 6))));
  }
}

// Cells without a verdict that share a reason.
struct Gap {
  Strings products;
  Strings probes;
  std::set<std::string> known;  // The same, to look up.
  size_t cells = 0;
};

// By verdict and reason.
using Gaps = std::map<std::pair<Verdict, std::string>, Gap>;

Gaps GroupGaps(const Analysis& analysis, bool of_products_that_ran, bool by_reason) {
  Gaps gaps;
  for (const ProductView& view : analysis.products) {
    for (const auto& [key, cell] : view.cells) {
      const Verdict verdict = cell->finding.verdict;
      if (IsConclusive(verdict) || verdict == Verdict::kError) continue;
      if ((view.ran || verdict != Verdict::kSkipped) != of_products_that_ran) continue;
      // That an engine's version cannot be read follows from its product being skipped.
      const bool is_implied = !of_products_that_ran && cell->kind == "documentary" &&
                              std::any_of(view.cells.begin(), view.cells.end(), [](const auto& c) {
                                return c.second->kind != "documentary";
                              });
      if (is_implied) continue;
      const bool keeps_reason = by_reason || verdict == Verdict::kSkipped;
      Gap& gap = gaps[{verdict, keeps_reason ? cell->finding.reason : ""}];
      if (!Contains(gap.products, view.id())) gap.products.push_back(view.id());
      if (gap.known.insert(key).second) gap.probes.push_back(key);
      ++gap.cells;
    }
  }
  return gaps;
}

}  // namespace

Line Headline(const RunResults& run) {
  size_t failed = 0;
  size_t passed = 0;
  size_t accepted = 0;
  size_t undecided = 0;
  std::map<std::string, size_t> set_aside;
  for (const Cell& cell : run.cells) {
    if (ToneOf(cell) == Tone::kBad) {
      ++failed;
    } else if (!IsConclusive(cell.finding.verdict)) {
      ++undecided;
    } else if (cell.gate.change == Change::kPending) {
      ++set_aside["pending"];
    } else if (cell.finding.layer.declared_only()) {
      ++set_aside["declared and not tested"];
    } else {
      ++passed;
      if (IsExposure(cell.finding.verdict)) ++accepted;
    }
  }
  std::string others;
  for (const auto& [what, count] : set_aside) others += fmt::format(", {} {}", count, what);
  const int status = ExitStatus(run);
  return {{HeadlineWord(status) + (IsPartial(run) ? " (partial run)" : ""),
           status == 0 ? Tone::kGood : Tone::kBad},
          {fmt::format(": {} failed, {} passed ({} among them), {} without a verdict{}.",
                       Plural(failed, "cell"), passed, Plural(accepted, "accepted exposure"),
                       undecided, others)}};
}

void AddAttention(const Analysis& analysis, Medium medium, Document& document) {
  document.Paragraph(Text(GatedBy(analysis)));
  std::vector<Item> items = ListGateGaps(analysis);
  AddUnfixedEscapes(analysis, items);
  for (const std::string& problem : analysis.run.info.problems) {
    items.push_back(Labelled("PROBLEM", Tone::kBad, problem));
  }
  AddProductsWithoutBaseline(analysis, items);
  std::vector<Item> failures = ListFailures(analysis);
  if (medium == Medium::kRunSummary && failures.size() > kFailuresInRunSummary) {
    const size_t more = failures.size() - kFailuresInRunSummary;
    failures.resize(kFailuresInRunSummary);
    failures.push_back({Text(fmt::format("And {} more: see `sandbox-matrix report`.", more))});
  }
  items.insert(items.end(), failures.begin(), failures.end());
  AddScope(analysis.run, items);
  AddUsersNearRoot(analysis.run, items);
  AddStaleEvidence(analysis.run, items);
  AddBaselineNews(analysis.run, items);
  document.Section("Needs attention", std::move(items));
}

void AddGaps(const Analysis& analysis, Medium medium, Document& document) {
  std::vector<Item> items;
  for (const auto& [key, gap] : GroupGaps(analysis, false, true)) {
    items.push_back({{{Join(gap.products), Tone::kStrong}, {" skipped: " + key.second}}});
  }
  const bool is_brief = medium == Medium::kRunSummary;
  for (const auto& [key, gap] : GroupGaps(analysis, true, !is_brief)) {
    Item& item = items.emplace_back(
        Labelled(fmt::format("{} {}", gap.cells, NameOf(key.first)), Tone::kStrong,
                 fmt::format("in {}: {}", JoinFirst(gap.products, 6),
                             JoinFirst(gap.probes, is_brief ? 4 : 12))));
    if (!key.second.empty()) item.details.push_back(Text(key.second));
  }
  document.Section("Without a verdict, which is not a pass", std::move(items));
}

}  // namespace sm
