#include "matrices/evidence/version.h"

#include <algorithm>
#include <cctype>
#include <tuple>
#include <utility>

#include "matrices/support/date.h"
#include "matrices/support/text.h"

namespace sm {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kVersionCharacters = "0123456789abcdefghijklmnopqrstuvwxyz.-+~_: ";
constexpr size_t kCommitTimeDigits = 14;  // YYYYMMDDhhmmss

bool Take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

void TakeOneOf(std::string_view& text, std::string_view characters) {
  if (!text.empty() && Contains(characters, text.front())) text.remove_prefix(1);
}

size_t CountDigits(std::string_view text) {
  return std::min(text.find_first_not_of(kDigits), text.size());
}

std::optional<int64_t> TakeNumber(std::string_view& text) {
  const size_t digits = CountDigits(text);
  const auto number = ParseInteger(text.substr(0, digits));
  if (number) text.remove_prefix(digits);
  return number;
}

// Tag prefixes, and Debian's epoch, "0.0~" for a dated release and "+really" for a downgrade.
void TakePrefixes(std::string_view& text) {
  if (const size_t really = text.find("really"); really != std::string_view::npos) {
    text.remove_prefix(really);
    Take(text, "really");
  }
  if (const size_t digits = CountDigits(text); digits > 0 && text.substr(digits).starts_with(':')) {
    text.remove_prefix(digits + 1);
  }
  if (Take(text, "release")) TakeOneOf(text, "- ");
  Take(text, "v");
  if (text.starts_with("0.0~20")) Take(text, "0.0~");
}

void TakeStage(std::string_view& text, Version& version) {
  using enum Version::Stage;
  std::string_view rest = text;
  TakeOneOf(rest, "-~.");
  for (const auto& [word, stage] :
       {std::pair("dev", kDev), std::pair("pre", kDev), std::pair("alpha", kAlpha),
        std::pair("beta", kBeta), std::pair("rc", kCandidate)}) {
    if (!Take(rest, word)) continue;
    version.stage = stage;
    text = rest;
    TakeOneOf(rest, "-.");
    if (const auto number = TakeNumber(rest)) {
      version.stage_number = *number;
      text = rest;
    }
    return;
  }
  // To dpkg, whatever follows a tilde comes before the release.
  if (text.starts_with('~')) version.stage = kDev;
}

// The three forms of https://go.dev/ref/mod#pseudo-versions.
void TakeCommitTime(std::string_view& text, Version& version) {
  std::string_view rest = text;
  if (!Take(rest, "-0.") && !Take(rest, ".0.") && !Take(rest, "-")) return;
  if (CountDigits(rest) != kCommitTimeDigits) return;
  const int64_t time = *TakeNumber(rest);
  text = {};
  if (version.numbers == Version().numbers) {
    // With no tag to go by it is a date, later than every dated release of that day.
    version.numbers = {time / 1'000'000, 999};
    version.is_commit_day = true;
    return;
  }
  version.commit_time = time;
  if (!version.is_prerelease()) version.stage = Version::Stage::kDev;
}

bool IsSnapshotSuffix(std::string_view suffix) {
  if (suffix.starts_with("+dev") || suffix.starts_with("+git")) return true;
  return Take(suffix, "-") && TakeNumber(suffix) && suffix.starts_with("-g");  // git describe
}

bool AddBound(std::string_view comparison, const Version& version, Range& range) {
  const bool is_exact = comparison.empty() || comparison == "=";
  const bool is_lower = is_exact || comparison == ">" || comparison == ">=";
  const bool is_upper = is_exact || comparison == "<" || comparison == "<=";
  if ((!is_lower && !is_upper) || (is_lower && range.lower) || (is_exact && range.upper)) {
    return false;
  }
  if (is_lower) {
    range.lower = version;
    range.includes_lower = comparison != ">";
  }
  // Of two upper bounds the wider one stays.
  if (is_upper && (!range.upper || version > *range.upper)) {
    range.upper = version;
    range.includes_upper = comparison != "<";
  }
  return true;
}

}  // namespace

std::weak_ordering Version::operator<=>(const Version& other) const {
  return std::tie(numbers, stage, stage_number, commit_time) <=>
         std::tie(other.numbers, other.stage, other.stage_number, other.commit_time);
}

std::optional<Version> ParseVersion(std::string_view text) {
  Version version{.text = std::string(Trim(text))};
  const std::string lowered = Lowered(version.text);
  if (lowered.find_first_not_of(kVersionCharacters) != std::string::npos) return std::nullopt;
  std::replace(version.text.begin(), version.text.end(), ' ', '-');  // "Release 20241028.0"
  if (ParseDate(lowered)) {
    version.numbers[0] = ParseInteger(Join(Split(lowered, "-"), "")).value();
    version.is_commit_day = true;
    return version;
  }
  std::string_view rest = lowered;
  TakePrefixes(rest);
  for (size_t i = 0; i < version.numbers.size(); ++i) {
    if (i > 0 && (!rest.starts_with('.') || CountDigits(rest.substr(1)) == 0)) break;
    if (i > 0) rest.remove_prefix(1);
    const auto number = TakeNumber(rest);
    if (!number) return std::nullopt;
    version.numbers.at(i) = *number;
  }
  TakeStage(rest, version);
  TakeCommitTime(rest, version);
  // A commit id such as 6a112c6 begins like a version, but a suffix begins with a separator.
  if (!rest.empty() && !Contains(std::string_view("-+~_."), rest.front())) return std::nullopt;
  version.suffix = rest;
  version.is_snapshot = IsSnapshotSuffix(rest) || version.stage == Version::Stage::kDev;
  return version;
}

std::optional<Version> ParseRelease(std::string_view text) {
  std::optional<Version> version = ParseVersion(text);
  if (version && !version->suffix.empty()) return std::nullopt;
  return version;
}

bool SameBranch(const Version& a, const Version& b) {
  if (a.is_dated() && b.is_dated()) return true;
  return a.numbers[0] == b.numbers[0] && a.numbers[1] == b.numbers[1];
}

bool Range::Holds(const Version& version) const {
  if (lower && (includes_lower ? version < *lower : version <= *lower)) return false;
  return !upper || (includes_upper ? version <= *upper : version < *upper);
}

std::optional<Range> ParseRange(std::string_view text) {
  Range range;
  if (Trim(text) == "*") return range;
  std::string comparison;
  for (const std::string& word : Split(text, ", \t")) {
    const size_t start = std::min(word.find_first_not_of("<>="), word.size());
    comparison += word.substr(0, start);
    if (start == word.size() || word == "Release" || word == "release") continue;
    const auto version = ParseRelease(std::string_view(word).substr(start));
    if (!version || !AddBound(std::exchange(comparison, ""), *version, range)) return std::nullopt;
  }
  if (!comparison.empty() || (!range.lower && !range.upper)) return std::nullopt;
  if (range.lower && range.upper && *range.lower >= *range.upper && !range.Holds(*range.lower)) {
    return std::nullopt;
  }
  return range;
}

std::string FormatRange(const Range& range) {
  if (range.is_single()) return "=" + range.lower->text;
  Strings bounds;
  if (range.lower) bounds.push_back((range.includes_lower ? ">=" : ">") + range.lower->text);
  if (range.upper) bounds.push_back((range.includes_upper ? "<=" : "<") + range.upper->text);
  return bounds.empty() ? "*" : Join(bounds, " ");
}

}  // namespace sm
