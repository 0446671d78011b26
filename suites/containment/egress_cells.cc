#include "fixtures/cell/fixture.h"
#include "suites/containment/egress.h"

namespace sm {
namespace {

class EgressCell : public CellTest {};

TEST_P(EgressCell, IsAcceptable) {
  const Finding finding = Measure(MeasureEgress);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(EgressCell, "egress");

}  // namespace
}  // namespace sm
