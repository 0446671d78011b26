#include "tools/evidence/claims.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include <fmt/format.h>

namespace sm {
namespace {

// A place between versions: -1 below all, 1 above all, or else just before or after one.
using Cut = std::tuple<int, Version, bool>;

Cut StartOf(const Range& range) {
  return range.lower ? Cut(0, *range.lower, !range.includes_lower) : Cut(-1, Version(), false);
}

Cut EndOf(const Range& range) {
  return range.upper ? Cut(0, *range.upper, range.includes_upper) : Cut(1, Version(), false);
}

std::optional<Range> RangeBetween(const Cut& start, const Cut& end) {
  if (start >= end) return std::nullopt;
  const auto version = [](const Cut& cut) {
    return std::get<int>(cut) == 0 ? std::optional(std::get<Version>(cut)) : std::nullopt;
  };
  return Range{version(start), version(end), !std::get<bool>(start), std::get<bool>(end)};
}

Version BranchStart(const Version& version) {
  return ParseRelease(fmt::format("{}.{}.0-dev", version.numbers[0], version.numbers[1])).value();
}

// Such a bound is where a series begins, and no release.
bool IsBranchStart(const Version& version) {
  return version.stage == Version::Stage::kDev && version.commit_time == 0;
}

Strings Formatted(const std::vector<Range>& ranges) {
  Strings texts;
  std::set<std::string> seen;
  for (const Range& range : ranges) {
    if (seen.insert(FormatRange(range)).second) texts.push_back(FormatRange(range));
  }
  return texts;
}

bool AnyHolds(const std::vector<Range>& ranges, const Version& version) {
  return std::any_of(ranges.begin(), ranges.end(),
                     [&](const Range& range) { return range.Holds(version); });
}

}  // namespace

std::vector<Range> Complement(const std::vector<Range>& ranges) {
  std::vector<std::pair<Cut, Cut>> spans;
  spans.reserve(ranges.size());
  for (const Range& range : ranges) spans.emplace_back(StartOf(range), EndOf(range));
  std::sort(spans.begin(), spans.end());
  std::vector<Range> gaps;
  Cut reached = StartOf({});
  for (const auto& [start, end] : spans) {
    if (const auto gap = RangeBetween(reached, start)) gaps.push_back(*gap);
    reached = std::max(reached, end);
  }
  if (const auto gap = RangeBetween(reached, EndOf({}))) gaps.push_back(*gap);
  return gaps;
}

std::optional<Range> Intersection(const Range& a, const Range& b) {
  return RangeBetween(std::max(StartOf(a), StartOf(b)), std::min(EndOf(a), EndOf(b)));
}

std::optional<Version> LowerBound(const Version& version) {
  return version == Version() ? std::nullopt : std::optional(version);
}

void Claims::AddAffected(const Range& range, bool ends_at_fix) {
  firm_.push_back(range);
  if (ends_at_fix && range.upper && !range.includes_upper) ends_.push_back(*range.upper);
}

void Claims::AddTyped(const Range& range) {
  if (range.lower || !range.upper) return AddAffected(range);
  typed_.push_back(range);
  if (!range.includes_upper) ends_.push_back(*range.upper);
}

void Claims::AddDoubtful(const Range& range) {
  if (!range.lower && !range.upper) return AddUnread();
  doubtful_.push_back(range);
}

void Claims::AddUnaffected(const Range& range) { unaffected_.push_back(range); }

void Claims::AddRumouredFix(const Version& version) {
  const auto last = std::max_element(
      firm_.begin(), firm_.end(), [](const auto& a, const auto& b) { return EndOf(a) < EndOf(b); });
  if (last == firm_.end() || !last->upper || !last->includes_upper) return;
  if (*last->upper < version) AddDoubtful({last->upper, version, false, false});
}

bool Claims::Affects(const Version& version) const { return AnyHolds(firm_, version); }

bool Claims::empty() const {
  return firm_.empty() && typed_.empty() && doubtful_.empty() && unaffected_.empty() &&
         named_fixes_.empty();
}

std::vector<Version> Claims::Fixes(const std::vector<Range>& firm) const {
  std::vector<Version> fixes = ends_;
  // An unaffected version is a fix, unless it is older than the flaw.
  for (const Range& range : unaffected_) {
    if (!range.lower || !range.includes_lower) continue;
    const auto is_older = [&](const Range& other) { return other.lower < range.lower; };
    if (firm.empty() || std::any_of(firm.begin(), firm.end(), is_older)) {
      fixes.push_back(*range.lower);
    }
  }
  // Where one range ends inside another, or doubt begins, nothing was fixed.
  std::erase_if(fixes, [&](const Version& fix) {
    const auto resumes = [&](const Range& range) { return range.lower == fix && range.Holds(fix); };
    return IsBranchStart(fix) || Affects(fix) ||
           std::any_of(doubtful_.begin(), doubtful_.end(), resumes);
  });
  fixes.insert(fixes.end(), named_fixes_.begin(), named_fixes_.end());
  std::stable_sort(fixes.begin(), fixes.end());
  fixes.erase(std::unique(fixes.begin(), fixes.end()), fixes.end());
  return fixes;
}

std::vector<Range> Claims::Cleared(const std::vector<Range>& open) const {
  const Rest rest = rest_.value_or(Rest::kUnstated);
  // A record that names only unaffected versions would clear them all.
  if (open.empty() || rest > Rest::kUnaffectedBeyond) return unaffected_;
  std::vector<Range> gaps = Complement(open);
  if (rest == Rest::kUnaffected) return gaps;
  std::set<Version> singles;
  for (const Range& range : open) {
    if (range.is_single()) singles.insert(*range.lower);
  }
  std::erase_if(gaps, [&](const Range& gap) {
    return gap.lower && gap.upper && (singles.contains(*gap.lower) || singles.contains(*gap.upper));
  });
  return gaps;
}

void Claims::WriteTo(Advisory& advisory) const {
  if (empty()) return;
  std::vector<Range> firm;
  std::vector<Range> doubtful = doubtful_;
  for (Range range : typed_) {
    const bool covers_another = std::any_of(typed_.begin(), typed_.end(), [&](const Range& other) {
      return other.upper < range.upper && !SameBranch(*other.upper, *range.upper);
    });
    if (covers_another) {
      doubtful.push_back(range);
      range.lower = BranchStart(*range.upper);
    }
    if (!range.lower || range.Holds(*range.lower)) firm.push_back(range);
  }
  firm.insert(firm.end(), firm_.begin(), firm_.end());
  if (has_unread_) doubtful.emplace_back();
  std::vector<Range> open = firm;
  open.insert(open.end(), doubtful.begin(), doubtful.end());

  for (const Version& fix : Fixes(firm)) advisory.fixed.push_back(fix.text);
  // "Every version" is what a record says until somebody knows the fix.
  if (Formatted(open) == Strings{"*"} && !firm.empty() && advisory.fixed.empty()) {
    advisory.otherwise = "affected";
    return;
  }
  advisory.affected = Formatted(firm);
  advisory.possibly_affected = Formatted(doubtful);
  advisory.unaffected = Formatted(Cleared(open));
  if (rest_ == Rest::kUnknown && !open.empty()) advisory.otherwise = "unknown";
}

}  // namespace sm
