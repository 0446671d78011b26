#include "matrices/report/diff.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "matrices/gate/gate.h"
#include "matrices/support/json_members.h"

namespace sm {
namespace {

Strings Without(Strings items, const Strings& others) {
  std::erase_if(items, [&](const std::string& item) { return Contains(others, item); });
  return items;
}

Difference KindOf(const Cell& judged) {
  if (judged.finding.verdict == Verdict::kError) return Difference::kError;
  constexpr std::array kKinds = {Difference::kOther, Difference::kImprovement,
                                 Difference::kRegression, Difference::kLostCoverage,
                                 Difference::kHostChanged};
  return kKinds.at(static_cast<size_t>(judged.gate.change));
}

std::string DiffText(const Cell* cell) {
  return cell == nullptr ? "not run" : ShortTextWithKernel(*cell);
}

// One of the two may be null.
std::optional<CellDifference> CompareCells(const Cell* before, const Cell* after) {
  CellDifference difference{.cell = after != nullptr ? *after : *before,
                            .before = DiffText(before),
                            .after = DiffText(after)};
  Finding& finding = difference.cell.finding;
  if (after == nullptr) finding = {Verdict::kSkipped, "the new run does not have this cell"};
  Expectation expectation{.is_operators = true};
  if (before != nullptr) expectation.entry = AcceptanceOf(before->finding);
  difference.cell.gate = Decide(finding, expectation, {}, Today());
  difference.kind = KindOf(difference.cell);
  if (before != nullptr && IsConclusive(before->finding.verdict) && IsConclusive(finding.verdict)) {
    difference.gained = Without(finding.items, before->finding.items);
    difference.lost = Without(before->finding.items, finding.items);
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
          {"policy", info.policy},
          {"as-of date", info.as_of},
          {"filter", Join(info.filter, " ")},
          {"machine", info.lab ? "the lab host" : "a real host"},
          {"user", info.root ? "root" : "not root"}};
}

Circumstances CircumstancesOf(const ProductRecord& product) {
  Circumstances all = {{"engine", product.engine},
                       {"engine version", product.engine_version},
                       {"driver", product.driver},
                       {"class", product.engine_class}};
  for (const auto& fact : product.facts.items()) all.emplace(fact.key(), PlainText(fact.value()));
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
  constexpr std::array<std::string_view, 6> kNames = {"regression",  "lost-coverage", "error",
                                                      "improvement", "host-changed",  "other"};
  return kNames.at(static_cast<size_t>(difference));
}

RunDiff DiffRuns(const RunResults& before, const RunResults& after, bool common_only) {
  RunDiff diff{.before = before.info,
               .after = after.info,
               .before_is_partial = IsPartial(before),
               .after_is_partial = IsPartial(after),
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
    if (auto difference = CompareCells(then, now)) diff.cells.push_back(std::move(*difference));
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
