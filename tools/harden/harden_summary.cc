#include "tools/harden/harden_summary.h"

#include <functional>

#include <fmt/format.h>

#include "matrices/declarations/axes.h"

namespace sm {
namespace {

struct Tally {
  const char* label;
  std::function<bool(const Cell&)> covers;
};

bool IsStudysProbe(const Cell& cell, const char* axis) {
  return cell.axis == axis && cell.set == "study" && cell.kind == "probe";
}

std::vector<Tally> Tallies() {
  return {
      {"Containment exposures", [](const Cell& cell) { return cell.axis == kContainmentAxis; }},
      {"Primitives reachable", [](const Cell& cell) { return IsStudysProbe(cell, kSurfaceAxis); }},
      {"Identifiers leaked", [](const Cell& cell) { return IsStudysProbe(cell, kLeakageAxis); }},
      {"Further exposures",
       [](const Cell& cell) {
         return cell.kind == "probe" && cell.set != "study" &&
                (cell.axis == kSurfaceAxis || cell.axis == kLeakageAxis);
       }},
      {"Layers off", [](const Cell& cell) { return IsStudysProbe(cell, kStackabilityAxis); }}};
}

// A cell without a verdict may be open, unless the host lacks the thing or its value is
// commonplace.
Line CountIn(const Cells& cells, const Tally& tally) {
  size_t all = 0;
  size_t open = 0;
  size_t unknown = 0;
  for (const Cell& cell : cells) {
    if (!tally.covers(cell)) continue;
    const Finding& finding = cell.finding;
    const bool is_moot = finding.verdict == Verdict::kAbsent || finding.identifies_nothing;
    ++all;
    open += IsOpen(cell) ? 1 : 0;
    unknown += IsConclusive(finding.verdict) || is_moot ? 0 : 1;
  }
  return Text(fmt::format("{} of {}{}", open, all,
                          unknown == 0 ? "" : fmt::format(", {} unknown", unknown)),
              open + unknown > 0 ? Tone::kExposed : Tone::kPlain);
}

Line CeilingIn(const Cells& cells) {
  const Cell* const cell = CellNamed(cells, kCeilingCell);
  const bool is_known = cell != nullptr && cell->finding.value;
  return Text(is_known ? fmt::format("{}", *cell->finding.value) : "unknown");
}

Line KernelCvesIn(const Cells& cells) {
  const Cell* const cell = CellNamed(cells, kHostKernelCell);
  if (cell == nullptr || !cell->finding.host_kernel.within_reach)
    return Text("unknown", Tone::kExposed);
  const KernelFinding& found = cell->finding.host_kernel;
  return Text(fmt::format("{} of {}", found.within_reach.value_or(0), found.unfixed.value_or(0)),
              found.within_reach > 0 ? Tone::kExposed : Tone::kPlain);
}

Table CountsOf(const Hardening& hardening) {
  Table table{.header = {"", "Before", "After"}};
  for (const Tally& tally : Tallies()) {
    table.rows.push_back(
        {Text(tally.label), CountIn(hardening.before, tally), CountIn(hardening.after, tally)});
  }
  table.rows.push_back(
      {Text("Seccomp ceiling"), CeilingIn(hardening.before), CeilingIn(hardening.after)});
  table.rows.push_back({Text("Kernel CVEs in reach"), KernelCvesIn(hardening.before),
                        KernelCvesIn(hardening.after)});
  return table;
}

std::vector<Item> ItemsOf(const std::vector<Explained>& groups) {
  std::vector<Item> items;
  for (const Explained& group : groups) {
    Item& item =
        items.emplace_back(Item{{{Join(group.names), Tone::kStrong}, {": " + group.why.what}}});
    if (!group.why.detail.empty())
      item.details.push_back(Text("(" + group.why.detail + ")", Tone::kMuted));
  }
  return items;
}

// The counts must not read as if these were closed.
std::vector<Item> ListUndecided(const Cells& cells) {
  std::vector<Item> items;
  for (const auto& [verdict, meaning] :
       {std::pair{Verdict::kInconclusive, "inconclusive"},
        {Verdict::kSkipped, "skipped"},
        {Verdict::kAbsent, "absent from this host, but perhaps not from others"}}) {
    Strings keys;
    for (const Cell& cell : cells) {
      if (cell.finding.verdict == verdict &&
          (cell.kind != "documentary" || cell.key() == kHostKernelCell) &&
          !cell.probe.ends_with("-requested")) {
        keys.push_back(cell.probe);
      }
    }
    if (!keys.empty()) items.push_back({Text(fmt::format("{}: {}", meaning, Join(keys)))});
  }
  return items;
}

}  // namespace

void AddHardening(const RemedyBook& book, const Hardening& hardening, const Wishes& wishes,
                  Document& document) {
  const std::vector<Explained> applied = RemediesApplied(hardening);
  if (applied.empty()) document.Note("No remedy helped, so the file changes nothing.");
  document.Section("Applied, with what each is known to break", ItemsOf(applied));
  document.Section("Left out", ItemsOf(RemediesLeftOut(book, hardening)));
  document.Section("Still open", ItemsOf(CellsStillOpen(book, hardening, true)));
  for (const std::string& key : wishes.kept_open) {
    const Cell* const cell = CellNamed(hardening.before, key);
    if (cell == nullptr || IsOpen(*cell) || key == kCeilingCell) continue;
    document.Note(fmt::format("--keep opens nothing, and {} is {} in the original.", key,
                              NameOf(cell->finding.verdict)));
  }
  document.Section("Without a verdict, so not hardened", ListUndecided(hardening.after));
  document.Heading("Measured");
  document.AddTable(CountsOf(hardening));
  if (HasFilter(hardening.choice.applied, Remedy::Filter::kTracedCalls)) {
    document.List(
        {Labelled("WARNING", Tone::kExposed,
                  "The filter allows little more than what the workloads were traced to use. Other "
                  "programs may fail.")});
  }
}

void AddAdvice(const RemedyBook& book, const Cells& cells, Document& document) {
  document.Section("What is open, and what to change", ItemsOf(AdviceInWords(book, cells)));
}

}  // namespace sm
