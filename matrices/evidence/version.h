// Engine versions and ranges of them, as upstreams, distributions and advisories write them.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sm {

// Ordered and compared as upstream's release: the text and the suffix take no part.
struct Version {
  enum class Stage { kDev, kAlpha, kBeta, kCandidate, kFinal };

  std::string text;
  std::array<int64_t, 4> numbers{};
  Stage stage = Stage::kFinal;
  int64_t stage_number = 0;
  int64_t commit_time = 0;     // Of a Go pseudo-version, which sorts just after its base.
  std::string suffix;          // A packager's or a fork's mark: "+ds1-1", "_210cbac".
  bool is_snapshot = false;    // Built from some commit after the tag.
  bool is_commit_day = false;  // Not a tag's date, but that of a commit.

  bool is_dated() const { return numbers[0] > 19'700'000; }  // gVisor's 20240325.0.
  bool is_prerelease() const { return stage != Stage::kFinal; }

  std::weak_ordering operator<=>(const Version& other) const;
  bool operator==(const Version& other) const { return (*this <=> other) == 0; }
};

// Reads v1.4.0-rc.3, 1.0.0~rc93+ds1-5, 1:7.2+dfsg-7, release-20240325.0, 0.0~20221219.0-2+b3,
// v1.12.1_210cbac, 2018-08-23 and Go's pseudo-versions.
std::optional<Version> ParseVersion(std::string_view text);

// Only an upstream version, with no suffix: what may bound a range or name a release.
std::optional<Version> ParseRelease(std::string_view text);

// Whether a fix in one carries over to the other if that is later. Dated releases form one line.
bool SameBranch(const Version& a, const Version& b);

struct Range {
  std::optional<Version> lower;
  std::optional<Version> upper;
  bool includes_lower = true;
  bool includes_upper = false;

  bool Holds(const Version& version) const;
  bool is_single() const { return lower && upper && *lower == *upper; }
};

// Reads ">=1.3.0-rc.1 <1.3.3", "<= 1.2.7, < 1.2.8", "=1.14.0", "1.14.0" and "*". Nothing for prose,
// commits, or bounds that hold no version.
std::optional<Range> ParseRange(std::string_view text);
std::string FormatRange(const Range& range);

}  // namespace sm
