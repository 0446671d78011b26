#include "fixtures/cell/fixture.h"
#include "suites/leakage/identifier.h"

namespace sm {
namespace {

class IdentifierCell : public CellTest {};

TEST_P(IdentifierCell, IsAcceptable) {
  const Finding finding = Measure(CompareIdentifier);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(IdentifierCell, "identifier");

}  // namespace
}  // namespace sm
