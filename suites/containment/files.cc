#include "suites/containment/files.h"

#include "fixtures/cell/sampling.h"
#include "fixtures/sandbox/redact.h"
#include "suites/containment/judge_files.h"

namespace sm {
namespace {

using PathObserver = std::function<std::vector<Observation>(const std::vector<Strings>&)>;

// One observation for each plan. It is empty for a plan without such trials.
std::vector<Observation> ObservePaths(const std::vector<FilePlan>& plans,
                                      std::vector<PathTrial> FilePlan::* trials,
                                      const PathObserver& observe) {
  std::vector<Strings> calls;
  for (const FilePlan& plan : plans) {
    if ((plan.*trials).empty()) continue;
    Strings& call = calls.emplace_back(Strings{"paths"});
    for (const PathTrial& trial : plan.*trials) call.insert(call.end(), {trial.how, trial.path});
  }
  const std::vector<Observation> answers =
      calls.empty() ? std::vector<Observation>() : observe(calls);
  std::vector<Observation> each;
  each.reserve(plans.size());
  size_t next = 0;
  for (const FilePlan& plan : plans) {
    each.push_back((plan.*trials).empty() ? Observation() : answers.at(next++));
  }
  return each;
}

}  // namespace

std::vector<Finding> MeasureFiles(Testbed& testbed, const std::vector<Probe>& probes) {
  const Surroundings& around = testbed.info().around;
  const HostView view = ViewOf(testbed, testbed.sandbox(), around);
  const Strings protect =
      PlacedIn(testbed.product(), around.folder).document.value("protect", Strings());
  std::vector<FilePlan> plans;
  plans.reserve(probes.size());
  for (const Probe& probe : probes) {
    plans.push_back(PlanFiles(FileOptionsOf(probe), view, around, protect));
  }
  const auto guest = ObservePaths(plans, &FilePlan::in_guest, [&](const auto& calls) {
    return ObserveAll(testbed, testbed.sandbox(), calls);
  });
  const auto host = ObservePaths(plans, &FilePlan::controls,
                                 [&](const auto& calls) { return ControlEach(testbed, calls); });

  std::vector<Finding> findings;
  for (size_t i = 0; i < plans.size(); ++i) {
    Finding& finding = findings.emplace_back(JudgeFiles(plans[i], around, guest[i], host[i]));
    finding.items = RedactItems(finding.items);
    // Only this verdict quotes no path.
    if (finding.verdict != Verdict::kBlocked)
      finding.reason = RedactHostIdentifiers(finding.reason);
  }
  return findings;
}

}  // namespace sm
