// The changelog of Debian's kernel, which has megabytes, and may be newer than the running kernel.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "matrices/evidence/changelog.h"

namespace sm {

// It refers to the text, which must outlive it.
class KernelChangelog {
 public:
  KernelChangelog(std::string_view text, const std::string& running_version);

  // False if it has no entry for the running version, and so says nothing of that.
  bool covers_running() const { return !entries_.empty(); }

  // The version of the package, if that was upgraded in place after the boot.
  const std::string& newer_version() const { return newer_version_; }

  // From the running version's entry and older ones.
  ChangelogClaim ClaimOn(const std::string& id) const;

 private:
  std::vector<std::string_view> entries_;  // Newest first.
  std::string newer_version_;
};

}  // namespace sm
