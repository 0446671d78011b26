#include "suites/leakage/identifier.h"

#include "fixtures/cell/sampling.h"
#include "suites/leakage/judge_identifier.h"

namespace sm {
namespace {

Strings IdentifierCall(const Probe& probe) { return {"identifier", probe.id}; }

}  // namespace

Finding CompareIdentifier(Testbed& testbed, const Probe& probe) {
  const HostReader read_host = [&](Sandbox& /*guest*/, const std::vector<Probe>& probes) {
    std::vector<Strings> calls;
    calls.reserve(probes.size());
    for (const Probe& each : probes) calls.push_back(IdentifierCall(each));
    return ControlEach(testbed, calls);
  };
  const Sample sample =
      TakeSample(testbed, probe, {.call = IdentifierCall, .before = read_host, .after = read_host});
  const IdentifierCase identifier{.options = IdentifierOptionsOf(probe),
                                  .kernel = testbed.kernel(),
                                  .before = ParseReading(sample.before, probe.id),
                                  .guest = ParseReading(sample.guest, probe.id),
                                  .after = ParseReading(sample.after, probe.id),
                                  .elapsed = sample.elapsed};
  Finding finding = JudgeIdentifier(identifier);
  if (testbed.settings().raw_values) {
    finding.details["guest_value"] = identifier.guest.items;
    finding.details["host_value"] = identifier.after.items;
  }
  return finding;
}

}  // namespace sm
