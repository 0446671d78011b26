#include "tools/evidence/claims.h"

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

#include "matrices/support/error.h"

namespace sm {
namespace {

// "0" is how both formats say "from the beginning".
std::optional<Version> LowerBound(const Version& version) {
  return version == Version() ? std::nullopt : std::optional(version);
}

// The versions that none of these ranges holds.
std::vector<Range> Complement(std::vector<Range> ranges) {
  std::sort(ranges.begin(), ranges.end(),
            [](const Range& a, const Range& b) { return a.lower < b.lower; });
  std::vector<Range> gaps;
  Range gap;
  for (const Range& range : ranges) {
    if (range.lower > gap.lower) {
      gaps.push_back({gap.lower, range.lower, gap.includes_lower, !range.includes_lower});
    }
    if (!range.upper) return gaps;
    if (range.upper >= gap.lower)
      gap = {.lower = range.upper, .includes_lower = !range.includes_upper};
  }
  gaps.push_back(gap);
  return gaps;
}

Version BranchStart(const Version& version) {
  return ParseRelease(fmt::format("{}.{}.0-dev", version.numbers[0], version.numbers[1])).value();
}

void AddOnce(std::string text, Strings& list) {
  if (!Contains(list, text)) list.push_back(std::move(text));
}

}  // namespace

const Json& ListIn(const Json& object, const char* key) {
  static const Json none = Json::array();
  if (!object.is_object())
    Fail("expected an object around '{}', found {}", key, object.type_name());
  const auto member = object.find(key);
  if (member == object.end() || member->is_null()) return none;
  if (!member->is_array()) Fail("'{}' is not a list", key);
  return *member;
}

std::string TextIn(const Json& object, const char* key) {
  if (!object.is_object())
    Fail("expected an object around '{}', found {}", key, object.type_name());
  const auto member = object.find(key);
  if (member == object.end() || member->is_null()) return "";
  if (!member->is_string()) Fail("'{}' is not text", key);
  return *member;
}

void Claims::AddAffected(const std::optional<Range>& range) {
  // "Every version" is what a record says when its author could not tell.
  if (!range || (!range->lower && !range->upper)) {
    has_unread_ = true;
    return;
  }
  firm_.push_back(*range);
  if (range->upper && !range->includes_upper) fixes_.push_back(*range->upper);
}

void Claims::AddDoubtful(const Range& range) {
  if (range.lower || range.upper) {
    doubtful_.push_back(range);
  } else {
    has_unread_ = true;
  }
}

void Claims::AddUnaffected(const Version& version) { unaffected_.push_back(version); }

void Claims::AddWithStatus(const std::string& status, const Range& range,
                           std::vector<Range>& unaffected) {
  if (status == "affected") {
    AddAffected(range);
  } else if (status == "unaffected") {
    unaffected.push_back(range);
    if (range.lower && range.includes_lower) AddUnaffected(*range.lower);
  } else {
    AddDoubtful(range);
  }
}

void Claims::AddCveVersion(const Json& entry, std::vector<Range>& unaffected) {
  // Commits cannot be ordered without a checkout, and a distribution's numbers are its own.
  if (Contains(Strings{"git", "rpm", "deb"}, TextIn(entry, "versionType"))) return;
  std::string status = TextIn(entry, "status");
  const std::string first = TextIn(entry, "version");
  const std::string last = TextIn(entry, "lessThan") + TextIn(entry, "lessThanOrEqual");
  // GitHub puts a whole range into `version`.
  std::optional<Range> range = ParseRange(first);
  if (!last.empty()) {
    const auto lower = ParseRelease(first);
    range = Range{.lower = lower ? LowerBound(*lower) : std::nullopt,
                  .upper = ParseRelease(last),
                  .includes_upper = !entry.contains("lessThan")};
    const bool is_empty = range->lower && !range->Holds(*range->lower);
    if (!lower || (!range->upper && last != "*") || is_empty) {
      if (status == "unaffected") return;
      if (is_empty) range->lower.reset();
      if (range->upper && !range->includes_upper) fixes_.push_back(*range->upper);
      status = "unknown";
    }
  }
  if (!range) {
    has_unread_ = has_unread_ || status != "unaffected";
    return;
  }
  std::vector<std::pair<Version, std::string>> changes;
  for (const Json& change : ListIn(entry, "changes")) {
    const auto at = ParseRelease(TextIn(change, "at"));
    has_unread_ = has_unread_ || !at;
    if (at && range->Holds(*at)) changes.emplace_back(*at, TextIn(change, "status"));
  }
  std::sort(changes.begin(), changes.end());
  for (const auto& [at, next_status] : changes) {
    if (range->lower != at)
      AddWithStatus(status, {range->lower, at, range->includes_lower}, unaffected);
    range = Range{at, range->upper, true, range->includes_upper};
    status = next_status;
  }
  AddWithStatus(status, *range, unaffected);
}

void Claims::AddCveProduct(const Json& product) {
  std::vector<Range> unaffected;
  for (const Json& entry : ListIn(product, "versions")) AddCveVersion(entry, unaffected);
  const std::string otherwise = TextIn(product, "defaultStatus");
  if (otherwise == "affected") {
    for (const Range& gap : Complement(unaffected)) AddDoubtful(gap);
  } else if (otherwise == "unknown" && !firm_.empty()) {
    // Nothing is said of versions older than those named.
    const Range& oldest =
        *std::min_element(firm_.begin(), firm_.end(),
                          [](const Range& a, const Range& b) { return a.lower < b.lower; });
    if (oldest.lower) AddDoubtful({.upper = oldest.lower});
  }
}

void Claims::AddOsvRange(const Json& range) {
  // In the order in which events at one version take effect.
  enum Kind { kFixed, kIntroduced, kLastAffected };
  std::vector<std::pair<std::optional<Version>, Kind>> events;
  for (const Json& event : ListIn(range, "events")) {
    for (const auto& [key, kind] :
         {std::pair("fixed", kFixed), std::pair("introduced", kIntroduced),
          std::pair("last_affected", kLastAffected)}) {
      if (!event.contains(key)) continue;
      const auto version = ParseRelease(TextIn(event, key));
      if (!version) return AddAffected(std::nullopt);
      events.emplace_back(kind == kIntroduced ? LowerBound(*version) : version, kind);
    }
  }
  std::sort(events.begin(), events.end());
  std::optional<Range> open;
  for (const auto& [version, kind] : events) {
    if (kind == kIntroduced) {
      if (!open) open = Range{.lower = version};
    } else if (open) {
      AddAffected(Range{open->lower, version, true, kind == kLastAffected});
      open.reset();
    } else {
      // An end with no beginning: a second branch's fix, whose start the record leaves out.
      AddDoubtful({.upper = version, .includes_upper = kind == kLastAffected});
      if (kind == kFixed) fixes_.push_back(*version);
    }
  }
  if (open) AddAffected(open);
}

void Claims::WriteTo(Advisory& advisory) const {
  std::vector<Range> firm = firm_;
  std::vector<Range> doubtful = doubtful_;
  // "<1.2.8" and "<1.3.3" together: the second is sure only of its own branch.
  for (Range& range : firm) {
    const bool covers_another = std::any_of(firm_.begin(), firm_.end(), [&](const Range& other) {
      return !other.lower && other.upper < range.upper && !SameBranch(*other.upper, *range.upper);
    });
    if (range.lower || !covers_another) continue;
    doubtful.push_back(range);
    range.lower = BranchStart(*range.upper);
  }
  if (has_unread_ && !(empty() && unaffected_.empty())) doubtful.emplace_back();
  for (const Range& range : firm) AddOnce(FormatRange(range), advisory.affected);
  for (const Range& range : doubtful) AddOnce(FormatRange(range), advisory.possibly_affected);

  std::vector<Version> fixes = fixes_;
  // An unaffected version is a fix, unless it is older than the flaw.
  for (const Version& version : unaffected_) {
    const auto is_older = [&](const Range& range) { return range.lower < version; };
    if (firm.empty() || std::any_of(firm.begin(), firm.end(), is_older)) fixes.push_back(version);
  }
  std::sort(fixes.begin(), fixes.end());
  for (const Version& fix : fixes) {
    // Where one range ends and the next begins, nothing was fixed.
    const auto resumes = [&](const Range& range) { return range.lower == fix && range.Holds(fix); };
    if (std::none_of(firm_.begin(), firm_.end(), resumes)) AddOnce(fix.text, advisory.fixed);
  }
}

}  // namespace sm
