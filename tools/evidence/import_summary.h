#pragma once

#include "matrices/support/text.h"

namespace sm {

struct ImportSummary {
  int records = 0;
  int unrelated = 0;  // About neither a known engine nor the kernel.
  int withdrawn = 0;
  Strings added;    // "<engine>: <id>" of each flaw that was not known first-hand.
  Strings dropped;  // Likewise, of each that is now withdrawn.
  Strings written;  // Files.
  Strings unread;   // What a folder held besides records.
  Strings faults;   // Each names its record and cause.

  Strings kernel_added;     // The CVEs that are new on the kernel's list.
  int kernel_unlisted = 0;  // The records of kernel CVEs that are not on it.
  int kernel_too_old = 0;   // KEV's entries on the kernel from before the list's first year.
};

}  // namespace sm
