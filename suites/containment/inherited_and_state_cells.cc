#include "fixtures/cell/family.h"
#include "fixtures/cell/fixture.h"
#include "suites/containment/inherited_and_state.h"

namespace sm {
namespace {

class InheritedAndStateCell : public CellTest {};

TEST_P(InheritedAndStateCell, IsAcceptable) {
  const Finding finding = Measure(WithFamily<MeasureInheritedAndState>);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(InheritedAndStateCell, "inherited-and-state");

}  // namespace
}  // namespace sm
