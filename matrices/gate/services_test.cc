// The services' shipped baselines, against the recorded runs of their whole stacks.
#include <gmock/gmock.h>

#include "matrices/gate/baseline.h"
#include "matrices/support/files.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using testing::IsEmpty;
using testing::Pair;

std::map<std::string, Verdict> RecordedExposuresOf(const std::string& service) {
  const Strings rows = Split(ReadFile(SourceFolder() / "docs/services.csv"), "\r\n");
  const Strings header = Split(rows.at(0), ",");
  const auto column = static_cast<size_t>(std::ranges::find(header, service) - header.begin());
  std::map<std::string, Verdict> exposures;
  for (size_t i = 1; i < rows.size(); ++i) {
    const Strings row = Split(rows[i], ",");
    const bool is_measurement = ParseInteger(row.at(column)).has_value();
    if (is_measurement || !IsExposure(VerdictNamed(row[column]))) continue;
    exposures[row[0]] = VerdictNamed(row[column]);
  }
  return exposures;
}

// Those that match none of the patterns.
Strings UnacceptedExposuresOf(const std::string& service, const Strings& left_out) {
  const Baseline baseline = LoadShippedBaseline(service);
  Strings cells;
  for (const auto& [cell, verdict] : RecordedExposuresOf(service)) {
    EXPECT_FALSE(MatchesAny(cell, left_out) && baseline.cells.contains(cell)) << cell;
    if (!MatchesAny(cell, left_out) && !baseline.cells.contains(cell)) cells.push_back(cell);
  }
  return cells;
}

TEST(ServiceBaselines, AcceptNothingThatWasNotMeasured) {
  for (const char* service : {"arrakis", "daytona", "e2b"}) {
    const std::map<std::string, Verdict> exposures = RecordedExposuresOf(service);
    for (const auto& [cell, acceptance] : LoadShippedBaseline(service).cells) {
      if (MatchesAny(cell, {"cve.*", "patch.*", "fuzzing.*"})) continue;
      EXPECT_THAT(exposures, testing::Contains(Pair(cell, acceptance.verdict))) << service;
    }
  }
}

// Egress is left out because it depends on the operator's endpoints.
TEST(ServiceBaselines, LeaveOutJustWhatASubstituteDecided) {
  EXPECT_THAT(UnacceptedExposuresOf("arrakis", {"*.egress", "surface.*", "*.variable_names"}),
              IsEmpty());
  EXPECT_THAT(UnacceptedExposuresOf("e2b", {"*.egress", "surface.*"}), IsEmpty());
  EXPECT_THAT(UnacceptedExposuresOf("daytona", {"*.egress", "*_root", "*.capabilities"}),
              IsEmpty());
}

}  // namespace
}  // namespace sm
