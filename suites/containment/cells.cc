#include "fixtures/cell/family.h"
#include "fixtures/cell/fixture.h"
#include "matrices/declarations/probe_options.h"
#include "suites/containment/egress.h"
#include "suites/containment/files.h"
#include "suites/containment/host_services.h"
#include "suites/containment/inherited_and_state.h"
#include "suites/containment/limits.h"
#include "suites/containment/privilege.h"

namespace sm {
namespace {

class InheritedAndStateCell : public CellTest {};

TEST_P(InheritedAndStateCell, IsAcceptable) {
  const Finding finding = Measure(WithFamily<MeasureInheritedAndState>);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(InheritedAndStateCell, "inherited-and-state");

class FilesCell : public CellTest {};

TEST_P(FilesCell, IsAcceptable) {
  const Finding finding = Measure(WithFamily<MeasureFiles>);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(FilesCell, kFilesSuite);

class EgressCell : public CellTest {};

TEST_P(EgressCell, IsAcceptable) {
  const Finding finding = Measure(MeasureEgress);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(EgressCell, "egress");

class HostServicesCell : public CellTest {};

TEST_P(HostServicesCell, IsAcceptable) {
  const Finding finding = Measure(WithFamily<MeasureHostServices>);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(HostServicesCell, "host-services");

class LimitsCell : public CellTest {};

TEST_P(LimitsCell, IsAcceptable) {
  const Finding finding = Measure(WithFamily<MeasureLimits>);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(LimitsCell, "limits");

class PrivilegeCell : public CellTest {};

TEST_P(PrivilegeCell, IsAcceptable) {
  const Finding finding = Measure(WithFamily<MeasurePrivilege>);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(PrivilegeCell, "privilege");

}  // namespace
}  // namespace sm
