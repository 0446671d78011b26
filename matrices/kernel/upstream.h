// Whether one of upstream's releases has a flaw. Its own stable branch decides, then mainline.
#pragma once

#include "matrices/evidence/status.h"
#include "matrices/kernel/cves.h"

namespace sm {

// 6.8 or 2.6.39, and not 6.8.1.
bool IsMainline(const Version& release);

// `fixed_in` is a release of the same branch, if one is known.
Assessment AssessUpstream(const KernelCve& cve, const Version& release);

// The newest release that the list knows of, if this one is newer: on its branch, or else at all.
std::optional<Version> NewestKnownBefore(const KernelCveList& list, const Version& release);

}  // namespace sm
