#include "matrices/evidence/status.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <functional>
#include <vector>

#include <fmt/format.h>

namespace sm {
namespace {

// An advisory's versions, parsed.
struct Extent {
  explicit Extent(const Advisory& advisory) {
    for (const std::string& text : advisory.affected) firm.push_back(ParseRange(text).value());
    for (const std::string& text : advisory.possibly_affected) {
      doubtful.push_back(ParseRange(text).value());
    }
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
  std::vector<Version> fixes;
};

Assessment Possibly(const std::string& why) { return {Status::kPossiblyAffected, why}; }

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
  const auto later_fix = std::upper_bound(extent.fixes.begin(), extent.fixes.end(), version);
  if (later_fix != extent.fixes.begin()) {
    return {Status::kFixed, "fixed upstream in " + std::prev(later_fix)->text};
  }
  const bool follows_a_range =
      std::any_of(extent.ranges.begin(), extent.ranges.end(),
                  [&](const Range& range) { return range.upper && *range.upper <= version; });
  if (follows_a_range) return Possibly("later than the affected versions, but no fix is known");
  if (std::all_of(extent.ranges.begin(), extent.ranges.end(), std::mem_fn(&Range::is_single))) {
    return Possibly("the sources name single versions, and not where the flaw began");
  }
  if (version.is_snapshot) return Possibly("a snapshot, which may hold later code than its number");
  return {Status::kNotAffected, "older than the flaw"};
}

bool NamesId(std::string_view line, const std::string& id) {
  for (size_t at = line.find(id); at != std::string_view::npos; at = line.find(id, at + 1)) {
    const size_t end = at + id.size();
    if (end == line.size() || std::isalnum(static_cast<unsigned char>(line[end])) == 0) return true;
  }
  return false;
}

// The newest line that names the advisory, in lower case.
std::optional<std::string> ChangelogLine(const std::string& changelog, const Advisory& advisory) {
  for (const std::string& line : Split(changelog, "\n")) {
    const auto names = [&](const std::string& id) { return NamesId(line, id); };
    if (names(advisory.id) ||
        std::any_of(advisory.aliases.begin(), advisory.aliases.end(), names)) {
      return Lowered(line);
    }
  }
  return std::nullopt;
}

Assessment WithBackports(Assessment upstream, const Advisory& advisory, const Package& package) {
  if (!package.changelog) return Possibly(upstream.why + ", and the package has no changelog here");
  const auto line = ChangelogLine(*package.changelog, advisory);
  if (!line) return upstream;
  for (const char* doubt : {"revert", "not fix", "unfixed", "incomplete", "partial"}) {
    if (line->find(doubt) != std::string::npos) {
      return Possibly(fmt::format("the package's changelog names it, but says '{}'", doubt));
    }
  }
  return {Status::kFixed, fmt::format("backported: the changelog of {} {} names it", package.name,
                                      package.version)};
}

}  // namespace

std::string_view NameOf(Status status) {
  constexpr std::array kNames = {"affected", "possibly-affected", "fixed", "not-affected"};
  return kNames.at(static_cast<size_t>(status));
}

Assessment Assess(const Advisory& advisory, const Build& build) {
  if (build.own_numbers) return Possibly("the fork's numbers are not upstream's");
  const Extent extent(advisory);
  Assessment assessment = AssessUpstream(extent, build.version);
  if (assessment.is_open() && build.package) {
    assessment = WithBackports(assessment, advisory, *build.package);
  } else if (assessment.status == Status::kAffected && !build.version.suffix.empty()) {
    assessment = Possibly(assessment.why + ", but this vendor's build may carry a backport");
  }
  const auto fix = std::upper_bound(extent.fixes.begin(), extent.fixes.end(), build.version);
  if (assessment.is_open() && fix != extent.fixes.end()) assessment.fixed_in = fix->text;
  return assessment;
}

}  // namespace sm
