#include "suites/cve/measure_reach.h"

#include "fixtures/cell/sampling.h"
#include "fixtures/kernel/module_state.h"
#include "fixtures/kernel/running.h"
#include "fixtures/process/table.h"
#include "matrices/kernel/entry_points.h"
#include "matrices/kernel/host_kernel.h"
#include "matrices/support/error.h"
#include "suites/cve/guest_reach.h"

namespace sm {
namespace {

// With --network=host, gVisor hands the guest's IP sockets to the host's kernel.
bool HandsSocketsToHost(Testbed& testbed) {
  if (testbed.kernel() != Kernel::kUserspace) return false;
  try {
    for (const HostProcess& process : testbed.sandbox().Processes()) {
      if (Contains(CommandLine(process.pid), "--network=host")) return true;
    }
  } catch (const Unavailable&) {
    return false;  // surface.host_network_namespace still sees it from inside.
  }
  return false;
}

}  // namespace

GuestReach MeasureGuestReach(Testbed& testbed) {
  if (testbed.kernel() != Kernel::kHost) {
    GuestReach reach{.has_own_kernel = true};
    if (HandsSocketsToHost(testbed)) reach.as_started.entry_points["af_inet"] = EntryState::kOpen;
    return reach;
  }
  DryProbes dry;
  for (const auto& [id, entry_point] : EntryPoints()) {
    if (entry_point.module.name.empty() || !testbed.HostMayLoad(entry_point.module)) continue;
    dry.insert(entry_point.probes.begin(), entry_point.probes.end());
  }
  const Observation answer =
      ObserveOne(testbed, testbed.sandbox(), KernelReachCall(dry, testbed.call_deadline()));
  GuestReach reach = ReadGuestReach(answer, dry, testbed.info().traits.sudo);
  const Strings control = KernelControlCall(reach, dry, testbed.call_deadline());
  if (!control.empty()) NoteWhatHostLacks(testbed.Control(control), reach);
  return reach;
}

Finding FindKernelCvesInReach(Testbed& testbed, const Probe& /*probe*/) {
  const KernelSurvey survey = SurveyRunningKernel(testbed.settings());
  GuestReach guest = MeasureGuestReach(testbed);
  for (const SurveyedCve* one : survey.Unfixed()) {
    if (!ReachOf(one->cve, guest).is_within()) continue;
    for (const std::string& module : ModulesOf(one->cve)) {
      if (!guest.modules.contains(module)) guest.modules[module] = ReadModuleState(module);
    }
  }
  Finding finding = WithKernelDates(JudgeHostKernel(survey, guest), survey, testbed.settings());
  finding.kernel = testbed.kernel();
  return finding;
}

}  // namespace sm
