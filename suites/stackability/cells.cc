#include "fixtures/cell/fixture.h"
#include "matrices/declarations/probe_options.h"
#include "suites/stackability/trials.h"

namespace sm {
namespace {

Finding MeasureLayer(Testbed& testbed, const Probe& probe) {
  return TryLayer(TrialsOnThisHost(testbed), LayerOf(probe));
}

Finding MeasureRequest(Testbed& testbed, const Probe& probe) {
  return TryRequest(TrialsOnThisHost(testbed), LayerOf(probe));
}

Finding MeasureTogether(Testbed& testbed, const Probe& /*probe*/) {
  return TryTogether(TrialsOnThisHost(testbed));
}

class LayerCell : public CellTest {};

TEST_P(LayerCell, IsAcceptable) {
  const Finding finding = Measure(MeasureLayer);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(LayerCell, "layer");

class LayerRequestCell : public CellTest {};

TEST_P(LayerRequestCell, IsAcceptable) {
  const Finding finding = Measure(MeasureRequest);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(LayerRequestCell, "layer-request");

class AllLayersCell : public CellTest {};

TEST_P(AllLayersCell, IsAcceptable) {
  const Finding finding = Measure(MeasureTogether);
  SKIP_IF_UNDECIDED(finding, baseline());
  EXPECT_THAT(finding, IsAcceptedBy(baseline()));
}

MATRIX_CELLS(AllLayersCell, "all-layers");

}  // namespace
}  // namespace sm
