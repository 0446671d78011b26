#include "matrices/evidence/status.h"

#include <algorithm>
#include <array>
#include <functional>
#include <vector>

#include <fmt/format.h>

#include "matrices/evidence/changelog.h"
#include "matrices/support/date.h"

namespace sm {
namespace {

// gVisor's tags of 2022 to 2026 were cut from commits up to six days older than their names.
constexpr std::chrono::days kLongestTagDelay(7);

std::optional<Date> DayOfVersion(const Version& version) {
  const int64_t day = version.numbers[0];
  return ParseDate(fmt::format("{}-{:02}-{:02}", day / 10'000, day / 100 % 100, day % 100));
}

// Whether a release that sorts after a fix was also cut after it.
bool SurelyHas(const Version& fix, const Version& version) {
  if (!fix.is_commit_day || version.is_commit_day) return true;
  const auto committed = DayOfVersion(fix);
  return committed && DayOfVersion(version) >= *committed + kLongestTagDelay;
}

// An advisory's versions, parsed.
struct Extent {
  explicit Extent(const Advisory& advisory) {
    for (const std::string& text : advisory.affected) firm.push_back(ParseRange(text).value());
    for (const std::string& text : advisory.possibly_affected) {
      doubtful.push_back(ParseRange(text).value());
    }
    for (const std::string& text : advisory.unaffected) cleared.push_back(ParseRange(text).value());
    if (advisory.otherwise == "affected") firm.emplace_back();
    is_rest_unknown = advisory.otherwise == "unknown";
    for (const std::string& text : advisory.fixed) fixes.push_back(ParseRelease(text).value());
    std::sort(fixes.begin(), fixes.end());
    // Some records list only what is not affected. Read literally, nothing would be.
    if (firm.empty() && doubtful.empty()) {
      doubtful.push_back(fixes.empty() ? Range() : Range{.upper = fixes.back()});
    }
    ranges = firm;
    ranges.insert(ranges.end(), doubtful.begin(), doubtful.end());
  }

  // A fix inside a range ends that range for the rest of the fix's branch.
  bool IsFixedWithin(const Range& range, const Version& version) const {
    return std::any_of(fixes.begin(), fixes.end(), [&](const Version& fix) {
      return fix <= version && SameBranch(fix, version) && range.Holds(fix);
    });
  }

  bool IsNumberedUnlike(const Version& version) const {
    const auto differs = [&](const std::optional<Version>& other) {
      return other && *other != Version() && other->is_dated() != version.is_dated();
    };
    return std::any_of(fixes.begin(), fixes.end(), differs) ||
           std::any_of(ranges.begin(), ranges.end(), [&](const Range& range) {
             return differs(range.lower) || differs(range.upper);
           });
  }

  // Ranges often begin at a release and forget its candidates.
  bool LeadsToFlawOrFix(const Version& prerelease) const {
    const auto fix = std::find_if(fixes.begin(), fixes.end(), [&](const Version& one) {
      return one.numbers == prerelease.numbers;
    });
    if (fix != fixes.end()) return prerelease < *fix;
    const Version release{.numbers = prerelease.numbers};
    return std::any_of(ranges.begin(), ranges.end(), [&](const Range& range) {
      return range.Holds(release) && !IsFixedWithin(range, prerelease);
    });
  }

  std::vector<Range> firm;
  std::vector<Range> doubtful;
  std::vector<Range> ranges;  // Both kinds.
  std::vector<Range> cleared;
  std::vector<Version> fixes;
  bool is_rest_unknown = false;
};

Assessment Possibly(const std::string& why) { return {Status::kPossiblyAffected, why}; }

// For a version that no affected or doubtful range holds.
Assessment AssessOutsideRanges(const Extent& extent, const Version& version) {
  const bool is_cleared = std::any_of(extent.cleared.begin(), extent.cleared.end(),
                                      [&](const Range& range) { return range.Holds(version); });
  if (extent.is_rest_unknown && !is_cleared && !extent.IsFixedWithin({}, version)) {
    return Possibly("the record calls its status unknown");
  }
  const auto later_fix = std::upper_bound(extent.fixes.begin(), extent.fixes.end(), version);
  if (later_fix != extent.fixes.begin()) {
    const auto is_in = [&](const Version& fix) { return SurelyHas(fix, version); };
    if (std::none_of(extent.fixes.begin(), later_fix, is_in)) {
      return Possibly("released so soon after the fix that it may have been cut before it");
    }
    return {Status::kFixed, "fixed upstream in " + std::prev(later_fix)->text};
  }
  const auto precedes = [&](const Range& range) { return range.upper && *range.upper <= version; };
  if (version.is_snapshot && !std::all_of(extent.ranges.begin(), extent.ranges.end(), precedes)) {
    return Possibly("a snapshot, which may hold later code than its number");
  }
  const bool follows_a_range = std::any_of(extent.ranges.begin(), extent.ranges.end(), precedes);
  if (follows_a_range) {
    return is_cleared ? Assessment{Status::kNotAffected, "outside the affected versions"}
                      : Possibly("later than the affected versions, but no fix is known");
  }
  if (!is_cleared &&
      std::all_of(extent.ranges.begin(), extent.ranges.end(), std::mem_fn(&Range::is_single))) {
    return Possibly("the sources name single versions, and not where the flaw began");
  }
  return {Status::kNotAffected, "older than the flaw"};
}

Assessment AssessUpstream(const Extent& extent, const Version& version) {
  if (extent.IsNumberedUnlike(version)) return Possibly("the advisory numbers versions otherwise");
  bool is_disputed = false;
  for (const Range& range : extent.firm) {
    if (!range.Holds(version)) continue;
    if (!extent.IsFixedWithin(range, version))
      return {Status::kAffected, "in " + FormatRange(range)};
    is_disputed = true;
  }
  if (is_disputed) return Possibly("one source has it fixed and another affected");
  for (const Range& range : extent.doubtful) {
    if (range.Holds(version) && !extent.IsFixedWithin(range, version)) {
      return Possibly("the sources give no clear range");
    }
  }
  if (version.is_prerelease() && extent.LeadsToFlawOrFix(version)) {
    return Possibly("a pre-release that the ranges do not name");
  }
  return AssessOutsideRanges(extent, version);
}

// Nothing if no record of the package's own distribution speaks of this version.
std::optional<Assessment> AssessByDistribution(const Advisory& advisory, const Package& package) {
  std::optional<Assessment> said;
  for (const PackageRange& range : advisory.packages) {
    if (!range.MayConcern(package)) continue;
    const std::string name = Printable(range.ecosystem, 60);
    if (!range.Decides(package)) {
      if (!said) said = Possibly(name + " lists it, in versions that cannot be compared here");
    } else if (range.Holds(package.version)) {
      // A record that names a later fix outranks one that names none.
      if (said && !said->fixed_in.empty()) continue;
      said = {Status::kAffected, name + " lists this package", Printable(range.fixed, 80)};
    } else if (!range.fixed.empty() && CompareDebianVersions(package.version, range.fixed) >= 0 &&
               (!said || said->status != Status::kAffected)) {
      said = {Status::kFixed, fmt::format("{} fixed it in {}", name, Printable(range.fixed, 80))};
    }
  }
  return said;
}

Assessment WithBackports(Assessment before, const Advisory& advisory, const Package& package) {
  using enum ChangelogClaim::Kind;
  if (!package.changelog) {
    return before.is_open() ? Possibly(before.why + ", and the package has no changelog here")
                            : before;
  }
  const ChangelogClaim claim =
      ReadChangelog(*package.changelog, Concatenate({advisory.id}, advisory.aliases));
  if (claim.kind == kDoubted) {
    return Possibly(fmt::format("the package's changelog names it, but says '{}'", claim.doubt));
  }
  if (claim.kind == kSilent || !before.is_open()) return before;
  if (claim.kind == kMentioned) return Possibly("the package's changelog names it, but no fix");
  return {Status::kFixed, fmt::format("backported: the changelog of {} {} names it", package.name,
                                      package.version)};
}

Assessment AssessPackage(const Assessment& upstream, const std::optional<Assessment>& said,
                         const Advisory& advisory, const Package& package) {
  const bool is_listed = said && said->status == Status::kAffected;
  // The distribution names a later package as the fix, whatever this one's changelog claims.
  if (is_listed && !said->fixed_in.empty()) return *said;
  if (!upstream.is_open()) {
    if (!is_listed) return upstream;
    return WithBackports(Possibly(said->why + ", though upstream's release is not affected"),
                         advisory, package);
  }
  const bool says_more =
      said && (said->status != Status::kPossiblyAffected || advisory.packages_only);
  return WithBackports(says_more ? *said : upstream, advisory, package);
}

}  // namespace

std::string_view NameOf(Status status) {
  constexpr std::array kNames = {"affected", "possibly-affected", "fixed", "not-affected",
                                 "not-applicable"};
  return kNames.at(static_cast<size_t>(status));
}

Assessment Assess(const Advisory& advisory, const Build& build) {
  const auto said = build.package ? AssessByDistribution(advisory, *build.package) : std::nullopt;
  if (advisory.packages_only && !said) {
    return {Status::kNotApplicable, "its records are about other packages than this one"};
  }
  if (build.own_numbers) return Possibly("the fork's numbers are not upstream's");
  const Extent extent(advisory);
  Assessment assessment = AssessUpstream(extent, build.version);
  if (build.package) {
    assessment = AssessPackage(assessment, said, advisory, *build.package);
  } else if (assessment.status == Status::kAffected && !build.version.suffix.empty()) {
    assessment = Possibly(assessment.why + ", but this vendor's build may carry a backport");
  }
  const auto fix = std::upper_bound(extent.fixes.begin(), extent.fixes.end(), build.version);
  if (assessment.is_open() && assessment.fixed_in.empty() && fix != extent.fixes.end()) {
    assessment.fixed_in = fix->text;
  }
  return assessment;
}

}  // namespace sm
