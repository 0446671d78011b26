#include "matrices/qualification/worst.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "matrices/declarations/axes.h"

namespace sm {
namespace {

constexpr std::array kConcernTitles = {"Open to the host",
                                       "Reads secrets",
                                       "Writes outside the workspace",
                                       "Reaches the host's services",
                                       "Inherits from the caller",
                                       "Unfixed Escape",
                                       "Reaches the host's kernel",
                                       "Other exposures",
                                       "Reaches only its own kernel",
                                       "Leaks identifiers"};

// The rulebook says which cells these facts count, so an operator's rules move them too.
constexpr std::array<std::pair<const char*, Concern>, 5> kConcernsOfFacts = {
    {{"openings", Concern::kOpening},
     {"secrets", Concern::kSecret},
     {"outside_writes", Concern::kOutsideWrite},
     {"host_services", Concern::kHostService},
     {"inherited", Concern::kInherited}}};

// A primitive's own reason is only "open succeeded", and the catalogue says of what.
std::string DescribeOpening(const Analysis& analysis, const Cell& cell) {
  const Probe* probe = analysis.rubric.FindProbe(cell);
  const std::string& what =
      cell.finding.routes && probe != nullptr ? probe->source : cell.finding.reason;
  return what.empty() ? cell.probe : fmt::format("{} ({})", cell.probe, what);
}

Strings NamesAmongWorst(const Analysis& analysis, const Cell& cell, Concern concern) {
  if (concern == Concern::kUnfixedEscape) return OrEmpty(cell.finding.documentary.unfixed_escapes);
  if (concern == Concern::kOpening) return {DescribeOpening(analysis, cell)};
  if (const auto& count = cell.finding.host_kernel.within_reach; count > 0) {
    return {fmt::format("{} of its CVEs", *count)};
  }
  // "seccomp" or "history" alone would not say what is exposed.
  const bool needs_axis = cell.kind == "documentary" || cell.axis == kStackabilityAxis;
  return {needs_axis ? cell.key() : cell.probe};
}

}  // namespace

bool ReachesOnlyOwnKernel(const Cell& cell) {
  return cell.axis == kSurfaceAxis && cell.finding.verdict == Verdict::kReachable &&
         cell.finding.routes && cell.finding.has_own_kernel();
}

Concern ConcernOf(const ProductView& view, const Cell& cell) {
  for (const auto& [fact, concern] : kConcernsOfFacts) {
    if (Contains(view.facts.at(fact).counted, cell.key())) return concern;
  }
  if (!OrEmpty(cell.finding.documentary.unfixed_escapes).empty()) return Concern::kUnfixedEscape;
  if (cell.finding.host_kernel.within_reach > 0) return Concern::kHostKernel;
  if (cell.axis == kLeakageAxis) return Concern::kIdentifier;
  if (ReachesOnlyOwnKernel(cell)) return Concern::kOwnKernel;
  const bool is_host_kernel =
      cell.axis == kSurfaceAxis && !cell.finding.only_workspace && !cell.finding.has_own_kernel();
  return is_host_kernel ? Concern::kHostKernel : Concern::kOther;
}

std::vector<const Cell*> UndecidedGraveCells(const ProductView& view) {
  std::vector<const Cell*> cells;
  for (const auto& [fact, concern] : kConcernsOfFacts) {
    for (const std::string& key : view.facts.at(fact).missing) {
      if (const Cell* cell = view.Find(key)) cells.push_back(cell);
    }
  }
  return cells;
}

std::vector<WorstFinding> WorstFindings(const Analysis& analysis, const ProductView& view) {
  std::vector<const Cell*> exposed;
  for (const auto& [key, cell] : view.cells) {
    if (IsExposure(cell->finding.verdict)) exposed.push_back(cell);
  }
  // The run holds its cells in the catalogue's order. The kernel's CVEs say the most about the ways
  // to it.
  std::ranges::sort(exposed);
  std::ranges::stable_partition(exposed,
                                [](const Cell* cell) { return cell->key() == kHostKernelCell; });
  std::map<Concern, WorstFinding> groups;
  for (const Cell* cell : exposed) {
    const Concern concern = ConcernOf(view, *cell);
    WorstFinding& group = groups[concern];
    group.cells.push_back(cell);
    for (std::string& name : NamesAmongWorst(analysis, *cell, concern)) {
      group.names.push_back(std::move(name));
    }
  }
  std::vector<WorstFinding> findings;
  for (auto& [concern, group] : groups) {
    group.concern = concern;
    group.title = kConcernTitles.at(static_cast<size_t>(concern));
    findings.push_back(std::move(group));
  }
  return findings;
}

}  // namespace sm
