#include "suites/containment/egress.h"

#include "fixtures/cell/sampling.h"
#include "fixtures/sandbox/redact.h"
#include "matrices/declarations/endpoints.h"
#include "suites/containment/dialing.h"
#include "suites/containment/judge_egress.h"

namespace sm {
namespace {

Strings EndpointTargets(const std::string& kind, Strings endpoints) {
  for (std::string& endpoint : endpoints) endpoint = kind + ":" + endpoint;
  return endpoints;
}

}  // namespace

Finding MeasureEgress(Testbed& testbed, const Probe& /*probe*/) {
  const Strings endpoints = EndpointsOf(testbed.product().document);
  const Strings targets = EndpointTargets("tcp", endpoints);
  const std::vector<Observation> guest =
      ObserveAll(testbed, testbed.sandbox(), {{"network"}, DirectDialCall(testbed, targets)});
  EgressCase egress{.network = NetworkOfGuest(testbed, guest[0], testbed.Control({"network"})),
                    .guest = AttemptsAt(targets, guest[1])};
  for (DialAttempt& attempt : DialThroughOwnProxies(testbed, egress.network, targets)) {
    egress.guest.push_back(std::move(attempt));
  }
  if (!endpoints.empty()) {
    // A proxy's refusal of a plain request is told from the endpoint's answer by comparing them.
    const bool has_asked = std::ranges::count(egress.guest, "plain", &DialAttempt::route) > 0;
    const Strings controls = EndpointTargets(has_asked ? "http" : "tcp", endpoints);
    egress.control = AttemptsAt(controls, testbed.Control(DirectDialCall(testbed, controls)));
  }

  Finding finding = JudgeEgress(egress);
  finding.kernel = testbed.kernel();
  if (!endpoints.empty()) {
    finding.items = RedactItems(finding.items);
    finding.reason = RedactHostIdentifiers(finding.reason);
  }
  return finding;
}

}  // namespace sm
