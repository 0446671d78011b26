#include <map>
#include <string>

#include "fixtures/cell/fixture.h"
#include "matrices/evidence/fuzzing.h"

namespace sm {
namespace {

class FuzzingCell : public CellTest {};

TEST_P(FuzzingCell, IsAcceptable) {
  Measure([&] {
    const Evidence evidence = LoadEvidence(settings(), product());
    const bool is_microvm = evidence.fuzzing.value("class", "") == "microvm";
    return JudgeFuzzing(
        evidence, is_microvm ? LoadMicrovmFuzzing(settings()) : std::map<std::string, Json>());
  });
}

MATRIX_CELLS(FuzzingCell, "fuzzing");

}  // namespace
}  // namespace sm
