#include "fixtures/cell/family.h"
#include "fixtures/cell/fixture.h"
#include "suites/containment/host_services.h"

namespace sm {
namespace {

class HostServicesCell : public CellTest {};

TEST_P(HostServicesCell, IsAcceptable) {
  const Finding finding = Measure(WithFamily<MeasureHostServices>);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(HostServicesCell, "host-services");

}  // namespace
}  // namespace sm
