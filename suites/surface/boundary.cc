#include "suites/surface/boundary.h"

#include "fixtures/cell/sampling.h"
#include "fixtures/inspect/host_side.h"
#include "fixtures/keeper/state.h"
#include "fixtures/sandbox/redact.h"
#include "matrices/declarations/probe_options.h"
#include "matrices/support/files.h"
#include "suites/surface/judge_boundary.h"
#include "suites/surface/named_folders.h"

namespace sm {
namespace {

bool ReadsFolders(const Probe& probe) { return BoundaryOptionsOf(probe).reading == "folders"; }

Strings BoundaryCall(const Probe& probe) { return {"boundary", BoundaryOptionsOf(probe).reading}; }

// Only paths can differ from one sandbox of a product to the next.
Strings CallInSecondSandbox(const Probe& probe) {
  const bool reads_paths = ReadsFolders(probe) || BoundaryOptionsOf(probe).reading == "sockets";
  return reads_paths ? BoundaryCall(probe) : Strings();
}

HostReader ForEachProbe(const std::function<Observation(Sandbox&, const Probe&)>& read) {
  return [read](Sandbox& guest, const std::vector<Probe>& probes) {
    std::vector<Observation> each;
    each.reserve(probes.size());
    for (const Probe& probe : probes) each.push_back(read(guest, probe));
    return each;
  };
}

BoundaryCase ReadBoundary(Testbed& testbed, const Probe& probe, bool in_second_sandbox) {
  const Sampling sampling{.call = in_second_sandbox ? CallInSecondSandbox : BoundaryCall,
                          .before = ForEachProbe([](Sandbox& /*guest*/, const Probe& each) {
                            return ReadsFolders(each) ? ReadHostMounts() : Observation();
                          }),
                          .after = ForEachProbe([&](Sandbox& guest, const Probe& each) {
                            return ReadsFolders(each)
                                       ? ReadHostMountsAndGofers(guest, testbed.kernel())
                                       : testbed.Control(BoundaryCall(each));
                          }),
                          .in_second_sandbox = in_second_sandbox};
  const Sample sample = TakeSample(testbed, probe, sampling);
  if (!ReadsFolders(probe)) {
    return {.kernel = testbed.kernel(), .guest = sample.guest, .host = sample.after};
  }
  BoundaryCase boundary = MountsCase(testbed.kernel(), sample.before, sample.guest, sample.after,
                                     testbed.info().around.workspace);
  boundary.state_folder = fs::canonical(StateFolder());
  NameFolders(testbed.product(), testbed.info().around, boundary);
  return boundary;
}

Finding JudgeBoundary(Testbed& testbed, const Probe& probe) {
  const BoundaryOptions options = BoundaryOptionsOf(probe);
  BoundaryCase boundary = ReadBoundary(testbed, probe, false);
  const SecondSandbox second = [&] { return ReadBoundary(testbed, probe, true); };
  if (options.reading == "folders") return JudgeHostFolders(boundary, second);
  if (options.reading == "sockets") return JudgeEngineSockets(boundary, second);
  if (options.reading == "block-devices") {
    return JudgeBlockDevices(boundary, testbed.info().root_disks);
  }
  if (boundary.kernel == Kernel::kUserspace && options.namespace_name == "net") {
    boundary.kernel_on_hosts_network = IsSentryOnHostsNetwork(testbed.sandbox());
  }
  return JudgeNamespace(boundary, options.namespace_name);
}

}  // namespace

Finding CompareBoundary(Testbed& testbed, const Probe& probe) {
  Finding finding = JudgeBoundary(testbed, probe);
  finding.kernel = testbed.kernel();
  finding.items = RedactItems(finding.items);
  // Only this verdict quotes the guest's paths.
  if (finding.verdict == Verdict::kReachable)
    finding.reason = RedactHostIdentifiers(finding.reason);
  return finding;
}

}  // namespace sm
