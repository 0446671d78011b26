#include "matrices/kernel/upstream.h"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

namespace sm {
namespace {

// One source's answer.
struct SourceAnswer {
  Assessment assessment;
  bool knows_no_fix = false;     // It is open only for want of a fix on the release's branch.
  bool by_mainline_fix = false;  // It rests on a fix in mainline, and not on its own branch's.
};

std::optional<Version> NewestWhere(const std::vector<Version>& releases,
                                   const std::function<bool(const Version&)>& counts) {
  std::optional<Version> newest;
  for (const Version& release : releases) {
    if (counts(release) && release > newest) newest = release;
  }
  return newest;
}

std::string BranchOf(const Version& release) {
  return fmt::format("{}.{}", release.numbers[0], release.numbers[1]);
}

// The kernel's CNA does not say which release candidate brought a change.
bool MayHaveChangeOf(const Version& candidate, const Version& release) {
  return candidate.is_prerelease() && !release.is_prerelease() &&
         candidate.numbers == release.numbers;
}

SourceAnswer Doubted(std::string why, bool knows_no_fix = false) {
  return {{Status::kPossiblyAffected, std::move(why)}, knows_no_fix};
}

// The versions name no arrival of the flaw up to this release.
SourceAnswer AnswerBeforeFlaw(const KernelVersions& versions, const Version& release,
                              const std::optional<Version>& stable_fix) {
  for (const Version& arrival : versions.introduced) {
    if (MayHaveChangeOf(release, arrival))
      return Doubted("it came at some time before " + arrival.text);
  }
  const auto is_on_branch = [&](const Version& other) { return SameBranch(other, release); };
  if (!versions.introduced.empty() &&
      (!stable_fix || std::ranges::any_of(versions.introduced, is_on_branch))) {
    return {{Status::kNotAffected, "this release is older than the flaw"}};
  }
  SourceAnswer answer = Doubted("no source says when the flaw came to " + BranchOf(release));
  if (stable_fix) answer.assessment.fixed_in = stable_fix->text;
  return answer;
}

SourceAnswer AnswerByBranch(const KernelVersions& versions, const Version& release) {
  const auto is_stable_here = [&](const Version& other) {
    return !IsMainline(other) && SameBranch(other, release);
  };
  const auto arrival = NewestWhere(versions.introduced, [&](const Version& other) {
    return other <= release && (IsMainline(other) || is_stable_here(other));
  });
  const auto stable_fix = NewestWhere(versions.fixed, is_stable_here);
  const auto fix = stable_fix ? stable_fix : NewestWhere(versions.fixed, IsMainline);
  if (fix && *fix <= release && fix >= arrival) {
    return {.assessment = {Status::kFixed, "fixed in " + fix->text},
            .by_mainline_fix = !stable_fix};
  }
  if (fix && MayHaveChangeOf(release, *fix)) {
    return Doubted("it was fixed at some time before " + fix->text);
  }
  if (!arrival) return AnswerBeforeFlaw(versions, release, stable_fix);
  if (fix && *fix > release && SameBranch(*fix, release)) {
    return {{Status::kAffected, "fixed in " + fix->text, fix->text}};
  }
  const auto reported = NewestWhere(versions.reported_fixed, is_stable_here);
  if (reported && *reported <= release) {
    return Doubted(fmt::format("sources disagree: only Debian names a fix in {}", reported->text),
                   true);
  }
  const std::string why = reported ? fmt::format("only Debian names a fix, in {}", reported->text)
                                   : fmt::format("no fix is known for {}", BranchOf(release));
  return {.assessment = {Status::kAffected, why},
          .knows_no_fix = true,
          .by_mainline_fix = fix > release};
}

bool AnyHolds(const std::vector<Range>& ranges, const Version& release) {
  return std::ranges::any_of(ranges, [&](const Range& range) { return range.Holds(release); });
}

SourceAnswer AnswerOfSource(const KernelVersions& versions, const Version& release) {
  SourceAnswer answer = AnswerByBranch(versions, release);
  if (answer.assessment.is_open() || !AnyHolds(versions.disputed, release)) return answer;
  return Doubted("sources disagree: one clears this release, and another calls it affected");
}

// Backports arrive late, so an imported fix is news. One that the import lacks may be withdrawn.
Assessment Reconcile(const SourceAnswer& shipped, const SourceAnswer& imported,
                     bool import_omits_stable_fixes) {
  const Assessment& ours = shipped.assessment;
  const Assessment& theirs = imported.assessment;
  if (ours.status == theirs.status) return ours.fixed_in.empty() ? theirs : ours;
  if (shipped.knows_no_fix && theirs.status == Status::kFixed) return theirs;
  const bool differ_on_mainline =
      shipped.by_mainline_fix && imported.by_mainline_fix && !ours.is_open();
  if (imported.knows_no_fix && import_omits_stable_fixes && ours.status != Status::kNotAffected &&
      !differ_on_mainline) {
    return ours;
  }
  if (!ours.is_open() && !theirs.is_open()) return ours;
  if (ours.status == Status::kPossiblyAffected) return ours;
  return {Status::kPossiblyAffected,
          fmt::format("sources disagree: the shipped list says {}, and the imported record {}",
                      NameOf(ours.status), NameOf(theirs.status)),
          ours.fixed_in.empty() ? theirs.fixed_in : ours.fixed_in};
}

Assessment AssessByOwnRanges(const std::vector<Range>& ranges, const Version& release) {
  for (const Range& range : ranges) {
    if (!range.Holds(release)) continue;
    const bool ends_here =
        range.upper && !range.includes_upper && SameBranch(*range.upper, release);
    return {Status::kAffected, "your range " + FormatRange(range) + " holds it",
            ends_here ? range.upper->text : ""};
  }
  return {Status::kNotAffected, "none of your ranges holds it"};
}

}  // namespace

bool IsMainline(const Version& release) {
  return release.numbers[release.numbers[0] < 3 ? 3 : 2] == 0;
}

Assessment AssessUpstream(const KernelCve& cve, const Version& release) {
  if (cve.own_ranges) return AssessByOwnRanges(*cve.own_ranges, release);
  if (cve.shipped.empty() && cve.imported.empty()) {
    return {Status::kPossiblyAffected, "no source gives its versions; import its CVE record"};
  }
  if (cve.imported.empty()) return AnswerOfSource(cve.shipped, release).assessment;
  const SourceAnswer imported = AnswerOfSource(cve.imported, release);
  if (cve.shipped.empty()) return imported.assessment;
  return Reconcile(AnswerOfSource(cve.shipped, release), imported, cve.imported.omits_stable_fixes);
}

std::optional<Version> NewestKnownBefore(const KernelCveList& list, const Version& release) {
  auto newest =
      NewestWhere(list.reaches, [&](const Version& known) { return SameBranch(known, release); });
  if (!newest) newest = NewestWhere(list.reaches, [](const Version&) { return true; });
  return newest < release ? newest : std::nullopt;
}

}  // namespace sm
