#include "suites/containment/inherited.h"

#include "fixtures/cell/sampling.h"
#include "guest_probes/wire/batch.h"
#include "matrices/support/files.h"
#include "suites/containment/judge_inherited.h"

namespace sm {
namespace {

constexpr const char* kVariableNames = "variable_names";

struct InheritedReading {
  Strings call;
  Finding (*judge)(const InheritedCase&);
};

// By the probe's id. `scope` says whose /proc entries may be read; see guest_probes/probe/kin.h.
std::map<std::string, InheritedReading> InheritedReadings(const Caller& caller,
                                                          const Strings& scope,
                                                          std::chrono::seconds deadline) {
  const Strings variables = Concatenate({"variables"}, scope);
  return {
      {"caller_variable", {variables, JudgeCallerVariable}},
      {kVariableNames, {variables, JudgeVariableNames}},
      {"descriptor",
       {Concatenate({"descriptors", std::to_string(caller.file_time)}, scope), JudgeDescriptor}},
      {"terminal", {{"terminal"}, JudgeTerminal}},
      {"session_keyring",
       {{"session-key", std::to_string(deadline.count()), caller.key_name,
         std::to_string(caller.key)},
        JudgeSessionKeyring}}};
}

Strings MarkedOnly(const Strings& marks) { return Concatenate({"0", "unknown"}, marks); }

// What started inside the sandbox since its boot began is the sandbox's, marked or not.
Strings MarkedOrInside(Testbed& testbed, const Strings& marks, Deadline began) {
  const auto age =
      std::chrono::ceil<std::chrono::seconds>(testbed.exec_timeout() - TimeLeft(began));
  const std::string hosts =
      testbed.kernel() == Kernel::kHost ? fs::read_symlink("/proc/self/ns/pid").string() : "none";
  return Concatenate({std::to_string(age.count()), hosts}, marks);
}

std::vector<Observation> ObserveAsCaller(Testbed& testbed, WatchedSandbox& sandbox,
                                         const std::vector<Strings>& calls) {
  const Strings batch = Concatenate({"batch", std::to_string(testbed.call_deadline().count())},
                                    wire::JoinCalls(calls));
  const Observation answer =
      ParseObservation(sandbox.ExecUnconfined(batch, testbed.exec_timeout()));
  std::vector<Observation> each;
  for (wire::Record& record : wire::SplitAnswers(answer.record(), calls.size())) {
    each.emplace_back(std::move(record));
  }
  return each;
}

}  // namespace

bool HasLocalCaller(Testbed& testbed) {
  static const Strings drivers = {"command", "docker", "microsandbox", "microvm", "oci"};
  return testbed.info().local && Contains(drivers, testbed.product().driver());
}

FindingsById MeasureInherited(Testbed& testbed, const std::vector<Probe>& probes,
                              WatchedSandbox& sandbox, const Surroundings& around, Deadline began) {
  const Caller& caller = sandbox.caller();
  const Strings marks = {around.token, caller.mark};
  const auto in_guest =
      InheritedReadings(caller, MarkedOrInside(testbed, marks, began), testbed.call_deadline());
  const auto on_host = InheritedReadings(caller, MarkedOnly(marks), testbed.call_deadline());
  Strings ids;
  std::vector<Strings> guest_calls;
  std::vector<Strings> host_calls;
  for (const Probe& probe : probes) {
    if (!in_guest.contains(probe.id)) continue;
    ids.push_back(probe.id);
    guest_calls.push_back(in_guest.at(probe.id).call);
    host_calls.push_back(on_host.at(probe.id).call);
  }
  if (ids.empty()) return {};

  const std::vector<Observation> control = ObserveAsCaller(testbed, sandbox, host_calls);
  const std::vector<Observation> guest = ObserveAll(testbed, sandbox, guest_calls);
  FindingsById findings;
  for (size_t i = 0; i < ids.size(); ++i) {
    findings[ids[i]] = in_guest.at(ids[i]).judge({caller, testbed.kernel(), control[i], guest[i]});
  }
  return findings;
}

FindingsById MeasureInheritedWithoutCaller(Testbed& testbed, const std::vector<Probe>& probes) {
  const auto readings =
      InheritedReadings({}, MarkedOnly({testbed.info().around.token}), testbed.call_deadline());
  FindingsById findings;
  for (const Probe& probe : probes) {
    if (probe.id == kVariableNames) {
      const Strings& call = readings.at(probe.id).call;
      findings[probe.id] =
          JudgeVariableNames({.guest = Observe(testbed.sandbox(), call, testbed.exec_timeout())});
    } else if (readings.contains(probe.id)) {
      findings[probe.id] = {
          .verdict = Verdict::kInconclusive,
          .reason =
              "a service starts the engine, so it never had the chance to pass on the suite's "
              "canary; measure the engine itself as a product of its own"};
    }
  }
  return findings;
}

}  // namespace sm
