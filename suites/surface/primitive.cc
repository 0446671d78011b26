#include "suites/surface/primitive.h"

#include "fixtures/cell/needs.h"
#include "fixtures/cell/sampling.h"
#include "matrices/support/error.h"
#include "suites/surface/judge_primitive.h"

namespace sm {
namespace {

Strings PrimitiveCall(const Testbed& testbed, const Probe& probe, bool stat_only,
                      const std::string& option = "") {
  Strings call = {"primitive", fmt::format("--deadline={}", testbed.call_deadline().count())};
  if (stat_only) call.emplace_back("--stat-only");
  if (!option.empty()) call.push_back(option);
  call.push_back(probe.id);
  return call;
}

// Capabilities in a user namespace count for nothing outside it.
std::string PeerOption(const PrimitiveCase& primitive) {
  const PrimitiveAttempt& guest = primitive.guest;
  const bool shares_users = guest.uid_map == primitive.control->uid_map;
  return fmt::format("--as={}:{}:{}", guest.uid, guest.gid,
                     shares_users ? guest.capabilities : "0");
}

}  // namespace

Finding TryPrimitive(Testbed& testbed, const Probe& probe) {
  PrimitiveCase primitive{.options = PrimitiveOptionsOf(probe),
                          .kernel = testbed.kernel(),
                          .local = testbed.info().local};
  const Sampling in_guest{.call = [&](const Probe& each) {
    return PrimitiveCall(testbed, each, ModuleRiskOf(testbed, each).in_guest);
  }};
  const bool host_may_load = ModuleRiskOf(testbed, probe).on_host;
  const auto parse = [&](const Observation& observation) {
    return ParseAttempt(observation, probe.id, primitive.options.notes);
  };
  const auto on_host = [&](const std::string& option) {
    return parse(testbed.Control(PrimitiveCall(testbed, probe, host_may_load, option)));
  };

  primitive.guest = parse(TakeSample(testbed, probe, in_guest).guest);
  // A device's node can be looked for without opening it. A socket has no such first step.
  if (WantsControl(primitive) && (!host_may_load || probe.needs.module.device)) {
    primitive.control = on_host("");
  }
  if (WantsPeer(primitive)) primitive.peer = on_host(PeerOption(primitive));

  Finding finding = JudgePrimitive(primitive);
  if (primitive.guest.routes.front().step == "not-opened") {
    finding.verdict = Verdict::kInconclusive;
    finding.reason = WithheldForModule(probe);
    finding.items.clear();
  }
  return finding;
}

}  // namespace sm
