#include "fixtures/cell/family.h"
#include "fixtures/cell/fixture.h"
#include "matrices/declarations/probe_options.h"
#include "suites/containment/files.h"

namespace sm {
namespace {

class FilesCell : public CellTest {};

TEST_P(FilesCell, IsAcceptable) {
  const Finding finding = Measure(WithFamily<MeasureFiles>);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(FilesCell, kFilesSuite);

}  // namespace
}  // namespace sm
