#include "fixtures/cell/fixture.h"
#include "suites/leakage/judge_identifier.h"

namespace sm {
namespace {

class IdentifierCell : public SandboxCell {
 protected:
  Finding Compare() {
    if (!info().local) return NotKnownToRunHere();
    const std::string& id = probe().id;
    const Strings command = {"identifier", id};
    IdentifierCase identifier{.options = probe().options, .kernel = kernel()};
    const bool moves = probe().options.value("moves", probe().options.contains("compare"));

    const auto start = std::chrono::steady_clock::now();
    if (moves) identifier.before = ParseReading(Control(command), id);
    identifier.guest = ParseReading(Observe(command), id);
    identifier.after = ParseReading(Control(command), id);
    identifier.elapsed = std::chrono::ceil<Duration>(std::chrono::steady_clock::now() - start);

    Finding finding = JudgeIdentifier(identifier);
    if (settings().raw_values) {
      finding.details["guest_value"] = identifier.guest.items;
      finding.details["host_value"] = identifier.after.items;
    }
    return finding;
  }
};

TEST_P(IdentifierCell, IsAcceptable) {
  Measure([&] { return Compare(); });
}

MATRIX_CELLS(IdentifierCell, "identifier");

}  // namespace
}  // namespace sm
