#include "fixtures/cell/fixture.h"
#include "suites/surface/benchmarks.h"
#include "suites/surface/boundary.h"
#include "suites/surface/primitive.h"

namespace sm {
namespace {

class PrimitiveCell : public CellTest {};

TEST_P(PrimitiveCell, IsAcceptable) {
  const Finding finding = Measure(TryPrimitive);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(PrimitiveCell, "primitive");

class BoundaryCell : public CellTest {};

TEST_P(BoundaryCell, IsAcceptable) {
  const Finding finding = Measure(CompareBoundary);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(BoundaryCell, "boundary");

class CeilingCell : public CellTest {};

TEST_P(CeilingCell, IsAcceptable) {
  const Finding finding = Measure(MeasureCeiling);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(CeilingCell, "seccomp-ceiling");

class FootprintCell : public CellTest {};

TEST_P(FootprintCell, IsAcceptable) {
  const Finding finding = Measure(MeasureFootprint);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(FootprintCell, "syscall-footprint");

class DevicesCell : public CellTest {};

TEST_P(DevicesCell, IsAcceptable) {
  const Finding finding = Measure(MeasureDevices);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(DevicesCell, "devices");

}  // namespace
}  // namespace sm
