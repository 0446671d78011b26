// The version encodings of CVE JSON 5 (versions.md in CVEProject/cve-schema) and of CPEs.
#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "tools/evidence/fields.h"
#include "tools/evidence/formats.h"

namespace sm {
namespace {

// "1.2.*" is infinity within its series, so the range ends where the next series begins.
std::optional<Version> EndOfSeries(const std::string& bound) {
  if (!bound.ends_with(".*")) return std::nullopt;
  const std::string series = bound.substr(0, bound.size() - 2);
  auto version = ParseRelease(series);
  const auto last = static_cast<size_t>(std::count(series.begin(), series.end(), '.'));
  if (!version || version->is_prerelease() || last > 2) return std::nullopt;
  if (version->numbers.at(last) > 1'000'000'000) return std::nullopt;
  auto numbers = version->numbers;
  ++numbers.at(last);
  return ParseRelease(fmt::format("{}.{}.{}-dev", numbers[0], numbers[1], numbers[2]));
}

class CveProductReader {
 public:
  explicit CveProductReader(Claims& claims) : claims_(claims) {}

  void AddVersion(const Json& entry) {
    // Commits cannot be ordered without a checkout, and a distribution's numbers are its own.
    if (Contains(Strings{"git", "rpm", "deb"}, TextIn(entry, "versionType"))) {
      is_whole_ = false;
      return;
    }
    const std::string status = TextIn(entry, "status");
    const std::string first = TextIn(entry, "version");
    const std::string last = TextIn(entry, "lessThan") + TextIn(entry, "lessThanOrEqual");
    if (!last.empty()) return AddBounded(entry, first, last, status);
    const std::optional<Range> range = ParseRange(first);
    if (!range || range->upper == Version()) return AddUnread(status);
    // GitHub puts a whole range into `version`.
    if (range->is_single() || status != "affected") return AddChanging(entry, *range, status);
    claims_.AddTyped(*range);
    matched_.push_back(*range);
  }

  void AddDefault(const std::string& status) {
    using enum Claims::Rest;
    if (status == "affected") {
      for (const Range& gap : Complement(matched_)) Add(gap, is_whole_ ? status : "unknown");
    }
    // The schema takes an omitted default for unknown, but GitHub omits it from every record.
    claims_.SetRest(status == "unaffected" ? kUnaffected
                    : status == "unknown"  ? kUnknown
                                           : kUnstated);
  }

 private:
  void AddUnread(const std::string& status) {
    is_whole_ = false;
    if (status != "unaffected") claims_.AddUnread();
  }

  void AddBounded(const Json& entry, const std::string& first, const std::string& last,
                  const std::string& status) {
    const auto lower = ParseRelease(first);
    const auto series_end = EndOfSeries(last);
    Range range{.lower = lower ? LowerBound(*lower) : std::nullopt,
                .upper = series_end ? series_end : ParseRelease(last),
                .includes_upper = !series_end && TextIn(entry, "lessThan").empty()};
    const bool is_empty = range.lower && !range.Holds(*range.lower);
    if (lower && (range.upper || last == "*") && !is_empty)
      return AddChanging(entry, range, status);
    is_whole_ = false;
    if (status == "unaffected") return;
    if (is_empty) range.lower.reset();
    if (range.upper && !range.includes_upper && !series_end) claims_.AddFix(*range.upper);
    AddChanging(entry, range, "unknown");
  }

  void AddChanging(const Json& entry, Range range, std::string status) {
    std::vector<std::pair<Version, std::string>> changes;
    for (const Json& change : ListIn(entry, "changes")) {
      const auto at = ParseRelease(TextIn(change, "at"));
      if (!at) AddUnread("unknown");
      if (at) changes.emplace_back(*at, TextIn(change, "status"));
    }
    std::stable_sort(changes.begin(), changes.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    for (const auto& [at, next_status] : changes) {
      const auto after = Intersection(range, {.lower = at});
      if (!after) break;
      if (const auto before = Intersection(range, {.upper = at})) Add(*before, status);
      range = *after;
      status = next_status;
    }
    Add(range, status);
  }

  // The first entry that matches a version gives its status.
  void Add(const Range& range, const std::string& status) {
    for (const Range& unmatched : Complement(matched_)) {
      const auto part = Intersection(range, unmatched);
      if (!part) continue;
      if (status == "affected") {
        claims_.AddAffected(*part);
      } else if (status == "unaffected") {
        claims_.AddUnaffected(*part);
      } else {
        claims_.AddDoubtful(*part);
      }
    }
    matched_.push_back(range);
  }

  Claims& claims_;
  std::vector<Range> matched_;
  bool is_whole_ = true;  // Every entry could be read.
};

}  // namespace

void AddCveProduct(const Json& product, Claims& claims) {
  CveProductReader reader(claims);
  for (const Json& entry : ListIn(product, "versions")) reader.AddVersion(entry);
  reader.AddDefault(TextIn(product, "defaultStatus"));
}

void AddCpeMatch(const Json& match, const Strings& cpe, Claims& claims) {
  std::string bounds;
  for (const auto& [key, comparison] :
       {std::pair("versionStartIncluding", ">="), std::pair("versionStartExcluding", ">"),
        std::pair("versionEndIncluding", "<="), std::pair("versionEndExcluding", "<")}) {
    const std::string bound = TextIn(match, key);
    if (!bound.empty()) bounds += fmt::format("{}{} ", comparison, bound);
  }
  const std::string& version = cpe.at(5);
  const std::string& update = cpe.at(6);
  const std::string exact = update == "*" || update == "-" ? version : version + "-" + update;
  const auto range = ParseRange(bounds.empty() ? exact : bounds);
  if (!range) return claims.AddUnread();
  claims.AddAffected(*range);
  claims.SetRest(Claims::Rest::kUnaffectedBeyond);
}

}  // namespace sm
