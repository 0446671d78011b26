#include "fixtures/cell/family.h"
#include "fixtures/cell/fixture.h"
#include "suites/containment/limits.h"

namespace sm {
namespace {

class LimitsCell : public CellTest {};

TEST_P(LimitsCell, IsAcceptable) {
  const Finding finding = Measure(WithFamily<MeasureLimits>);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(LimitsCell, "limits");

}  // namespace
}  // namespace sm
