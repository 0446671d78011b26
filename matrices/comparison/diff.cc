#include "matrices/comparison/diff.h"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_set>
#include <utility>

#include "matrices/gate/gate.h"
#include "matrices/gate/parts.h"
#include "matrices/report/wording.h"
#include "matrices/support/json_members.h"

namespace sm {
namespace {

Strings PartsOnlyIn(const Finding& finding, const Finding& other) {
  const Strings theirs = ListParts(other.items, other.limits);
  const std::unordered_set<std::string_view> known(theirs.begin(), theirs.end());
  Strings parts = ListParts(finding.items, finding.limits);
  std::erase_if(parts, [&](const std::string& part) { return known.contains(part); });
  return parts;
}

Difference KindOf(const Cell& judged) {
  if (judged.finding.verdict == Verdict::kError) return Difference::kError;
  constexpr std::array kKinds = {Difference::kOther,       Difference::kImprovement,
                                 Difference::kRegression,  Difference::kLostCoverage,
                                 Difference::kHostChanged, Difference::kPending};
  return kKinds.at(static_cast<size_t>(judged.gate.change));
}

std::string DiffText(const Cell* cell) {
  return cell == nullptr ? "not run" : ShortTextWithKernel(*cell);
}

// One of the two cells may be null.
std::optional<CellDifference> CompareCells(const Cell* before, const Cell* after,
                                           int revision_before) {
  CellDifference difference{.cell = after != nullptr ? *after : *before,
                            .before = DiffText(before),
                            .after = DiffText(after)};
  Finding& finding = difference.cell.finding;
  if (after == nullptr) finding = {Verdict::kSkipped, "the new run does not have this cell"};
  Expectation expectation{.history = difference.cell.history, .reviewed = revision_before};
  if (before != nullptr) expectation.entry = AcceptanceOf(before->finding, revision_before);
  expectation.is_operators = expectation.entry.has_value();
  difference.cell.gate = Decide(finding, expectation, {}, Today());
  difference.kind = KindOf(difference.cell);
  if (before != nullptr && IsConclusive(before->finding.verdict) && IsConclusive(finding.verdict)) {
    difference.gained = PartsOnlyIn(finding, before->finding);
    difference.lost = PartsOnlyIn(before->finding, finding);
    // A loosening may leave no part of its own, as when a limit or a protective mount goes.
    if (!difference.cell.gate.new_items.empty()) difference.gained = difference.cell.gate.new_items;
  }
  const bool says_nothing = !IsConclusive(finding.verdict) &&
                            (before == nullptr || !IsConclusive(before->finding.verdict));
  const bool is_same =
      difference.before == difference.after && difference.gained.empty() && difference.lost.empty();
  if (difference.kind == Difference::kOther && (is_same || says_nothing)) return std::nullopt;
  return difference;
}

using Circumstances = std::map<std::string, std::string>;

Circumstances CircumstancesOf(const RunInfo& info) {
  return {{"host", info.host},
          {"kernel", info.kernel},
          {"suite version", info.suite_version},
          {"revision of the probes", std::to_string(info.probe_revision)},
          {"policy", info.policy},
          {"as-of date", info.as_of},
          {"filter", Join(info.filter, " ")},
          {"machine", info.lab ? "the lab host" : "a real host"},
          {"user", info.root ? "root" : "not root"}};
}

Circumstances CircumstancesOf(const ProductRecord& product) {
  Circumstances all = {{"engine", product.engine},
                       {"engine version", product.engine_version},
                       {"product version", product.product_version},
                       {"driver", product.driver},
                       {"class", product.engine_class}};
  const Json traits = product.traits;
  for (const auto& trait : traits.items()) all.emplace(trait.key(), PlainText(trait.value()));
  for (const auto& [file, digest] : product.digests) all.emplace(file, digest.substr(0, 12));
  return all;
}

void AddContextChanges(const std::string& product, Circumstances before, const Circumstances& after,
                       std::vector<ContextChange>& changes) {
  for (const auto& [what, value] : after) before.try_emplace(what);
  for (const auto& [what, then] : before) {
    const std::string now = after.contains(what) ? after.at(what) : "";
    if (then != now) changes.push_back({product, what, then, now});
  }
}

}  // namespace

std::string_view NameOf(Difference difference) {
  constexpr std::array<std::string_view, 7> kNames = {
      "regression", "lost-coverage", "error", "pending", "improvement", "host-changed", "other"};
  return kNames.at(static_cast<size_t>(difference));
}

RunDiff DiffRuns(const RunResults& before, const RunResults& after, bool common_only) {
  RunDiff diff{.before = before.info,
               .after = after.info,
               .before_is_partial = IsPartial(before),
               .after_is_partial = IsPartial(after),
               .after_status = ExitStatus(after),
               .problems = after.info.problems};
  std::map<std::string, std::pair<const Cell*, const Cell*>> pairs;
  for (const Cell& cell : before.cells) pairs[cell.name()].first = &cell;
  for (const Cell& cell : after.cells) pairs[cell.name()].second = &cell;
  bool has_verdict = false;
  for (const auto& [name, pair] : pairs) {
    const auto [then, now] = pair;
    if (common_only && (then == nullptr || now == nullptr)) continue;
    ++diff.compared;
    has_verdict |= now != nullptr && IsConclusive(now->finding.verdict);
    if (auto difference = CompareCells(then, now, before.info.probe_revision)) {
      diff.cells.push_back(std::move(*difference));
    }
  }
  std::stable_sort(
      diff.cells.begin(), diff.cells.end(),
      [](const CellDifference& a, const CellDifference& b) { return a.kind < b.kind; });
  if (after.info.interrupted) diff.problems.emplace_back("the new run was interrupted");
  if (!has_verdict) diff.problems.emplace_back("the new run has no verdict to compare");

  AddContextChanges("", CircumstancesOf(before.info), CircumstancesOf(after.info), diff.context);
  for (const ProductRecord& now : after.products) {
    if (const ProductRecord* then = before.FindProduct(now.id)) {
      AddContextChanges(now.id, CircumstancesOf(*then), CircumstancesOf(now), diff.context);
    }
  }
  return diff;
}

int ExitStatus(const RunDiff& diff) {
  const Difference worst = diff.cells.empty() ? Difference::kOther : diff.cells.front().kind;
  if (worst == Difference::kRegression || worst == Difference::kLostCoverage) return 1;
  return worst == Difference::kError || !diff.problems.empty() ? 2 : 0;
}

}  // namespace sm
