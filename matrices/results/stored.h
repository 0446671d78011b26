// A file keeps a finding's typed fields and its details in one object, under the key "evidence".
// Only stored.cc knows the names of the fields in there.
#pragma once

#include "matrices/results/finding.h"

namespace sm {

// That object. Reports show it whole.
Json StoredFields(const Finding& finding);

// The form that rows have in there, for a list that is only shown.
Json StoredRows(const std::vector<AdvisoryRow>& rows);

// Replaces the finding's typed fields and details with those of the object `stored`. A value that
// does not fit its field stays among the details and marks the finding as malformed. The field is
// then unknown, or has its cautious value if leaving it unknown would read as safe.
void RestoreFields(Json stored, Finding& finding);

}  // namespace sm
