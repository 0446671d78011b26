#pragma once

#include "matrices/declarations/settings.h"
#include "matrices/support/date.h"
#include "matrices/support/text.h"

namespace sm {

struct EvidenceCheck {
  int bodies = 0;
  Strings faults;  // Unreadable, unsourced or impossibly dated.
  Strings stale;
  Strings notes;  // Valid, but waiting for the operator: unclassified or undated.
};

// Looks at every body of evidence, as the cells would see it.
EvidenceCheck CheckEvidence(const Settings& settings, Date today);

}  // namespace sm
