#include "tools/harden/outcome.h"

#include <fmt/format.h>

#include "matrices/declarations/axes.h"

namespace sm {
namespace {

// A detail is about one name, so a group has none.
void Explain(const std::string& name, const Objection& why, std::vector<Explained>& groups) {
  const auto group =
      std::ranges::find(groups, why.what, [](const Explained& one) { return one.why.what; });
  if (group == groups.end()) return groups.push_back({{name}, why});
  group->names.push_back(name);
  if (group->why.detail != why.detail) group->why.detail.clear();
}

bool IsAnsweredByOwnKernel(const Cell& cell) {
  return cell.finding.routes && cell.finding.has_own_kernel();
}

std::string AdviceOn(const RemedyBook& book, const Cell& cell) {
  return IsAnsweredByOwnKernel(cell) ? "The sandbox's own kernel answers, not the host's."
                                     : book.For(cell.key()).advice;
}

// Null if none of the cell's remedies was tried and left out.
const Remedy* FirstLeftOut(const RemedyBook& book, const Hardening& hardening, const Cell& cell) {
  for (const Remedy* remedy : book.For(cell.key()).remedies) {
    if (hardening.left_out.contains(remedy) && !hardening.choice.applied.contains(remedy))
      return remedy;
  }
  return nullptr;
}

std::string WhyLeftOut(const Hardening& hardening, const Remedy* remedy) {
  const Objection& objection = hardening.left_out.at(remedy);
  if (objection.is_about_engine) return objection.what;
  return fmt::format("\"{}\" is left out, as {}", remedy->name, objection.what);
}

std::string WhyOpen(const RemedyBook& book, const Hardening& hardening, const Cell& cell) {
  const CellRemedies& entry = book.For(cell.key());
  if (cell.finding.only_workspace) return "only the declared workspace is shared";
  for (const Remedy* remedy : entry.remedies) {
    if (hardening.barred.contains(remedy)) return WhyLeftOut(hardening, remedy);
  }
  if (IsAnsweredByOwnKernel(cell)) return AdviceOn(book, cell);
  if (!entry.stays.empty()) return entry.stays;
  const Remedy* const first = FirstLeftOut(book, hardening, cell);
  return first != nullptr ? WhyLeftOut(hardening, first) : AdviceOn(book, cell);
}

}  // namespace

std::vector<Explained> RemediesApplied(const Hardening& hardening) {
  std::vector<Explained> groups;
  for (const Remedy* remedy : hardening.choice.applied)
    Explain(remedy->name, {remedy->breaks}, groups);
  return groups;
}

std::vector<Explained> RemediesLeftOut(const RemedyBook& book, const Hardening& hardening) {
  Remedies missed = hardening.barred;
  for (const Cell& cell : hardening.after) {
    if (!IsOpen(cell) && cell.key() != kCeilingCell) continue;
    if (const Remedy* const first = FirstLeftOut(book, hardening, cell)) missed.insert(first);
  }
  std::vector<Explained> groups;
  for (const Remedy* remedy : missed) Explain(remedy->name, hardening.left_out.at(remedy), groups);
  return groups;
}

std::vector<Explained> CellsStillOpen(const RemedyBook& book, const Hardening& hardening,
                                      bool with_documentary) {
  std::vector<Explained> groups;
  for (const Cell& cell : hardening.after) {
    const bool is_of_records = cell.kind == "documentary" && cell.key() != kHostKernelCell;
    if (!IsOpen(cell) || (is_of_records && !with_documentary)) continue;
    const bool has_parts = !cell.finding.items.empty() && cell.axis != kStackabilityAxis;
    Explain(cell.key(), {WhyOpen(book, hardening, cell), has_parts ? cell.finding.reason : ""},
            groups);
  }
  return groups;
}

std::vector<Explained> AdviceInWords(const RemedyBook& book, const Cells& cells) {
  std::vector<Explained> groups;
  for (const Cell& cell : cells) {
    if (IsOpen(cell)) Explain(cell.key(), {AdviceOn(book, cell)}, groups);
  }
  return groups;
}

}  // namespace sm
