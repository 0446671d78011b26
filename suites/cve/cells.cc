#include "fixtures/cell/fixture.h"
#include "fixtures/installed/build.h"
#include "matrices/evidence/cve.h"
#include "matrices/support/install.h"
#include "suites/cve/measure_reach.h"

namespace sm {
namespace {

Finding ReadCveHistory(Testbed& testbed, const Probe& /*probe*/) {
  return JudgeEvidence(testbed.settings(), testbed.product(), JudgeHistory);
}

Finding FindUnfixedCves(Testbed& testbed, const Probe& /*probe*/) {
  return JudgeInstalledBuild(testbed, "advisories",
                             [](const Evidence& evidence, const Build& build) {
                               return JudgeInstalledEngine(evidence, build, HostKernelRelease());
                             });
}

class CveHistoryCell : public CellTest {};

TEST_P(CveHistoryCell, IsAcceptable) {
  const Finding finding = Measure(ReadCveHistory);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(CveHistoryCell, "cve-history");

class CveInstalledCell : public CellTest {};

TEST_P(CveInstalledCell, IsAcceptable) {
  const Finding finding = Measure(FindUnfixedCves);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(CveInstalledCell, "cve-installed");

class HostKernelCell : public CellTest {};

TEST_P(HostKernelCell, IsAcceptable) {
  const Finding finding = Measure(FindKernelCvesInReach);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(HostKernelCell, "cve-kernel");

}  // namespace
}  // namespace sm
