#include "fixtures/cell/fixture.h"
#include "fixtures/installed/installed.h"
#include "matrices/evidence/downstream.h"
#include "matrices/evidence/upstream.h"

namespace sm {
namespace {

class UpstreamLagCell : public CellTest {};

TEST_P(UpstreamLagCell, IsAcceptable) {
  Measure([&] { return JudgeUpstreamLag(LoadEvidence(settings(), product())); });
}

MATRIX_CELLS(UpstreamLagCell, "patch-upstream");

class PinCell : public CellTest {};

TEST_P(PinCell, IsAcceptable) {
  Measure([&] { return JudgePins(LoadEvidence(settings(), product())); });
}

MATRIX_CELLS(PinCell, "patch-pin");

class InstalledAgeCell : public InstalledEngineCell {};

TEST_P(InstalledAgeCell, IsAcceptable) { MeasureBuild("releases", JudgeInstalledAge); }

MATRIX_CELLS(InstalledAgeCell, "patch-installed");

}  // namespace
}  // namespace sm
