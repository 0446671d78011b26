#include "fixtures/cell/family.h"
#include "fixtures/cell/fixture.h"
#include "suites/containment/privilege.h"

namespace sm {
namespace {

class PrivilegeCell : public CellTest {};

TEST_P(PrivilegeCell, IsAcceptable) {
  const Finding finding = Measure(WithFamily<MeasurePrivilege>);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(PrivilegeCell, "privilege");

}  // namespace
}  // namespace sm
