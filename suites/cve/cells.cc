
#include "fixtures/cell/fixture.h"
#include "fixtures/installed/installed.h"
#include "matrices/evidence/cve.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

class CveHistoryCell : public CellTest {};

TEST_P(CveHistoryCell, IsAcceptable) {
  Measure([&] { return JudgeHistory(LoadEvidence(settings(), product())); });
}

MATRIX_CELLS(CveHistoryCell, "cve-history");

class CveInstalledCell : public InstalledEngineCell {};

TEST_P(CveInstalledCell, IsAcceptable) {
  MeasureBuild("advisories", [](const Evidence& evidence, const Build& build) {
    return JudgeInstalledEngine(evidence, build, HostKernelRelease());
  });
}

MATRIX_CELLS(CveInstalledCell, "cve-installed");

}  // namespace
}  // namespace sm
