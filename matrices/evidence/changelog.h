// What a dpkg or RPM changelog says of one advisory. It is prose, so only the usual ways of
// announcing a fix count as one.
#pragma once

#include <string>
#include <string_view>

#include "matrices/support/text.h"

namespace sm {

struct ChangelogClaim {
  enum class Kind {
    kSilent,
    kMentioned,  // Named, but not as fixed.
    kDoubted,    // Named as put off, taken out or incomplete.
    kFixed,
  };

  Kind kind = Kind::kSilent;
  std::string doubt;  // The words that raise it.
};

// The newest entry that claims or doubts a fix decides. `names` are the advisory's id and aliases.
ChangelogClaim ReadChangelog(const std::string& changelog, const Strings& names);

}  // namespace sm
