// What one record claims about versions. Whatever is ambiguous becomes "possibly affected".
#pragma once

#include <optional>
#include <vector>

#include "matrices/evidence/advisory.h"
#include "matrices/evidence/version.h"
#include "matrices/support/json.h"

namespace sm {

class Claims {
 public:
  // An excluded upper bound is a fix. No range stands for one that could not be read.
  void AddAffected(const std::optional<Range>& range);
  void AddDoubtful(const Range& range);
  void AddUnaffected(const Version& version);

  // An element of CVE JSON 5's `affected`, which NVD records may also carry.
  void AddCveProduct(const Json& product);

  // An element of OSV's `ranges`, of type SEMVER or ECOSYSTEM.
  void AddOsvRange(const Json& range);

  bool empty() const { return firm_.empty() && doubtful_.empty() && fixes_.empty(); }

  // A record with nothing readable gets no range at all. Alone it then makes every version
  // possibly affected, and it does not blur a source that has ranges.
  void WriteTo(Advisory& advisory) const;

 private:
  void AddCveVersion(const Json& entry, std::vector<Range>& unaffected);
  void AddWithStatus(const std::string& status, const Range& range, std::vector<Range>& unaffected);

  std::vector<Range> firm_;
  std::vector<Range> doubtful_;
  std::vector<Version> fixes_;
  std::vector<Version> unaffected_;
  bool has_unread_ = false;
};

// The member if it is a list, an empty one if it is missing or null; anything else throws.
const Json& ListIn(const Json& object, const char* key);
std::string TextIn(const Json& object, const char* key);

}  // namespace sm
