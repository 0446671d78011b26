// What one source claims about versions. Whatever is ambiguous becomes "possibly affected".
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "matrices/evidence/advisory.h"
#include "matrices/evidence/version.h"

namespace sm {

// The versions that none of these ranges holds.
std::vector<Range> Complement(const std::vector<Range>& ranges);

// Nothing if no version is in both.
std::optional<Range> Intersection(const Range& a, const Range& b);

// Nothing for "0", which is how the formats say "from the beginning".
std::optional<Version> LowerBound(const Version& version);

class Claims {
 public:
  // What the source says of the versions that it does not name, from sure to doubtful.
  enum class Rest {
    kUnaffected,
    kUnaffectedBeyond,  // It lists single versions, and such lists leave some out in between.
    kUnstated,
    kUnknown,
  };

  // An excluded upper bound is a fix, unless it is said not to be.
  void AddAffected(const Range& range, bool ends_at_fix = true);

  // A range that somebody typed, as in "< 1.3.3". Beside "< 1.2.8" it is sure only of its own
  // branch.
  void AddTyped(const Range& range);

  void AddDoubtful(const Range& range);
  void AddUnaffected(const Range& range);
  void AddFix(const Version& version) { named_fixes_.push_back(version); }
  void AddUnread() { has_unread_ = true; }

  // Prose says that the flaw lasts until this version, perhaps past the last one listed.
  void AddRumouredFix(const Version& version);

  // The most doubtful of several stands.
  void SetRest(Rest rest) { rest_ = std::max(rest_.value_or(rest), rest); }

  bool Affects(const Version& version) const;
  bool empty() const;

  // A source with nothing readable gets no range at all. Alone it then makes every version
  // possibly affected, and it does not blur a source that has ranges.
  void WriteTo(Advisory& advisory) const;

 private:
  std::vector<Version> Fixes(const std::vector<Range>& firm) const;
  std::vector<Range> Cleared(const std::vector<Range>& open) const;

  std::vector<Range> firm_;
  std::vector<Range> typed_;
  std::vector<Range> doubtful_;
  std::vector<Range> unaffected_;
  std::vector<Version> ends_;
  std::vector<Version> named_fixes_;
  std::optional<Rest> rest_;
  bool has_unread_ = false;
};

}  // namespace sm
