// Refreshes the kernel's list from KEV, the CVE Program and, for an Ubuntu kernel, OSV.
#pragma once

#include "matrices/kernel/build.h"
#include "tools/evidence/update.h"

namespace sm {

// A failed query becomes one of the importer's faults, and the list then keeps its date.
void FetchKernelCves(const AdvisoryServices& services, const KernelBuild& running,
                     Importer& importer);

}  // namespace sm
