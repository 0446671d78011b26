// What a report opens with.
#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "matrices/report/declaration_notices.h"
#include "matrices/report/failures.h"
#include "matrices/report/sections.h"
#include "matrices/report/summary_products.h"
#include "matrices/report/wording.h"
#include "matrices/support/date.h"

namespace sm {
namespace {

constexpr std::chrono::days kEvidenceFreshFor{90};

// A summary has them among the findings of each product that it shows.
void AddUnfixedEscapes(const Analysis& analysis, Medium medium, std::vector<Item>& items) {
  for (const ProductView& view : analysis.products) {
    const Cell* cell = view.Find(kInstalledEngineCell);
    if (cell == nullptr || (medium == Medium::kRunSummary && IsHere(view))) continue;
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

// A summary says this in the reason for a product's answer.
void AddEscapesOutOfReach(const Analysis& analysis, std::vector<Item>& items) {
  for (const ProductView& view : analysis.products) {
    const Cell* cell = view.Find(kInstalledEngineCell);
    if (cell == nullptr) continue;
    const DocumentaryFinding& found = cell->finding.documentary;
    const size_t count = OrEmpty(found.escapes_out_of_reach).size();
    if (count == 0) continue;
    items.push_back(AboutCell(
        "NEEDS A DEVICE", Tone::kExposed, *cell,
        fmt::format("{} {} has or may have {} in devices that this VM lacks. Adding a device can "
                    "bring them within reach.",
                    view.record->engine, OrEmpty(found.version), Plural(count, "unfixed Escape"))));
  }
}

void AddStaleEvidence(const RunResults& run, Medium medium, std::vector<Item>& items) {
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
  Strings subjects;
  const size_t kernels = oldest.count("linux");
  if (oldest.size() > kernels) subjects.push_back(Plural(oldest.size() - kernels, "engine"));
  if (kernels > 0) subjects.emplace_back("Linux");
  const std::string what =
      medium == Medium::kRunSummary
          ? fmt::format("on {}.", Join(subjects, " and "))
          : fmt::format("Some is known only through a date more than 90 days ago: {}.",
                        Join(parts));
  items.push_back(
      Labelled("OLD EVIDENCE", Tone::kExposed, what + " See `sandbox-matrix evidence check`."));
}

// Whole products are named, since the pattern that selects them is hard to read.
std::string DescribeSelection(const Analysis& analysis) {
  Strings whole;
  for (const ProductView& view : analysis.products) {
    if (std::ssize(view.cells) == view.record->declared_cells) whole.push_back(view.id());
  }
  if (!whole.empty() && whole.size() == analysis.products.size())
    return ", those of " + Join(whole);
  const Strings& filter = analysis.run.info.filter;
  return filter.empty() ? "" : ", selected by " + Join(filter, " ");
}

void AddScope(const Analysis& analysis, std::vector<Item>& items) {
  const RunResults& run = analysis.run;
  if (IsPartial(run)) {
    items.push_back(
        Labelled("PARTIAL RUN", Tone::kExposed,
                 fmt::format("{} of {} cells{}{}. It says nothing about the rest.",
                             run.cells.size(), run.info.declared_cells, DescribeSelection(analysis),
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

}  // namespace

std::vector<Item> ListProblems(const RunResults& run) {
  std::vector<Item> items;
  items.reserve(run.info.problems.size());
  for (const std::string& problem : run.info.problems) {
    items.push_back(Labelled("PROBLEM", Tone::kBad, problem));
  }
  return items;
}

std::vector<Item> ListCaveats(const Analysis& analysis, Medium medium) {
  std::vector<Item> items = ListDeclarationNotices(analysis);
  AddUsersNearRoot(analysis.run, items);
  AddStaleEvidence(analysis.run, medium, items);
  // Other reports say this under their answers.
  if (medium == Medium::kRunSummary && !analysis.rubric.rules.override_file.empty()) {
    items.push_back(Labelled("YOUR RULES", Tone::kStrong, kOwnRulesNote));
  }
  return items;
}

std::vector<Item> ListAttention(const Analysis& analysis, Medium medium,
                                std::vector<Item> failures) {
  std::vector<Item> items = ListExploitedKernelFlaws(analysis);
  AppendItems(ListGateGaps(analysis), items);
  AddUnfixedEscapes(analysis, medium, items);
  if (medium != Medium::kRunSummary) AddEscapesOutOfReach(analysis, items);
  AppendItems(ListProblems(analysis.run), items);
  AppendItems(std::move(failures), items);
  AddScope(analysis, items);
  AppendItems(ListCaveats(analysis, medium), items);
  AppendItems(ListBaselineNews(analysis.run, medium), items);
  return items;
}

void AddAttention(const Analysis& analysis, Medium medium, Document& document) {
  document.Paragraph(Text(GatedBy(analysis)));
  std::vector<Item> failures = ListFailures(analysis);
  for (Item& item : ListUnreviewed(analysis)) {
    // On the page they follow, as the product's findings.
    if (medium == Medium::kPage) item.details.clear();
    failures.push_back(std::move(item));
  }
  document.Section("Needs attention", ListAttention(analysis, medium, std::move(failures)));
}

}  // namespace sm
