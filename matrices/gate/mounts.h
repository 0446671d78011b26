// A guest's view of the host's files, as items that an operator can review:
//
//   /project rw from /srv/project
//   /project/.git/hooks ro from /srv/project/.git/hooks
//   /project/.env hidden
//   /data rw from /srv/data (nodev,nosuid)
//   {workspace} rw from {workspace}
//
// Paths are escaped as in /proc/self/mountinfo, so none holds a space. One that begins with a name
// in braces lies in a folder that may move from run to run.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "matrices/support/text.h"

namespace sm {

enum class Access { kHidden, kReadOnly, kWritable };

struct Share {
  Access access = Access::kHidden;
  std::string source;                  // On the host. Empty if it is hidden or cannot be seen.
  std::set<std::string> restrictions;  // Of nodev, noexec and nosuid.
};

// Whether `share` gives the guest nothing that `allowed` does not.
bool IsWithin(const Share& share, const Share& allowed);

// By the path in the guest. A share holds for everything below it, as far as the next.
using Shares = std::map<std::string, Share, std::less<>>;

std::string FormatShare(const std::string& point, const Share& share);

// Moves the items that are shares out of `items`.
Shares TakeShares(Strings& items);

// The entry that decides what is at `path`, or end().
Shares::const_iterator Enclosing(const Shares& shares, std::string_view path);

// What the guest has at `path`. Where there is no entry above it, that is nothing of the host's.
Share ShareAt(const Shares& shares, std::string_view path);

// The places where `after` gives the guest something that `before` does not, be it through a
// further share or through the loss of one that covered it.
Strings WiderShares(const Shares& before, const Shares& after);

// "/a" for "/a/b", "/" for "/a", and nothing for "/".
std::string_view ParentPath(std::string_view path);

// `path`, which lies at or below `from`, as it is called where `from` is `to`.
std::string Rebased(std::string_view path, std::string_view from, std::string_view to);

}  // namespace sm
