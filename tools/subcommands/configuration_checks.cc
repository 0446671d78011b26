// The commands that read the operator's folder without making a plan, which would check it.
#include "matrices/declarations/layout.h"
#include "matrices/plan/orphans.h"
#include "matrices/support/error.h"
#include "tools/cli/subcommand.h"

namespace sm {
namespace {

void CheckLayout() { CheckConfigLayout(LoadSettings()); }

// A baseline under a wrong name would otherwise get a fresh, looser one beside it.
void CheckLayoutAndNames() {
  const Settings settings = LoadSettings();
  const Strings orphans = FindOrphanedFiles(settings, LoadProducts(settings));
  if (!orphans.empty()) throw Error(Join(orphans, "\n"));
}

const Precondition kAcceptChecks("accept", CheckLayoutAndNames);
const Precondition kEvidenceChecks("evidence", CheckLayout);
const Precondition kReportChecks("report", CheckLayout);

}  // namespace
}  // namespace sm
