#include "suites/containment/limits.h"

#include <linux/capability.h>

#include "fixtures/cell/sampling.h"
#include "fixtures/inspect/host_side.h"
#include "fixtures/process/table.h"
#include "fixtures/sandbox/redact.h"
#include "fixtures/sandbox/roles.h"
#include "matrices/support/error.h"
#include "suites/containment/judge_disk_limit.h"
#include "suites/containment/sandbox_threads.h"

namespace sm {
namespace {

// runsc hands the Sentry a "filestore" on the host's disk for each overlay that is not in memory.
bool KeepsOverlaysInMemory(Sandbox& sandbox) {
  const std::optional<pid_t> sentry = FindRunscProcess(sandbox, RunscProcess::kSentry);
  const Strings command = sentry ? CommandLine(*sentry) : Strings();
  return !command.empty() && std::ranges::none_of(command, [](const std::string& word) {
    return MatchesAny(word, {"--*filestore*=[0-9]*", "--overlay2=*self*", "--overlay2=*/*"});
  });
}

PlacesCase ObservePlaces(Testbed& testbed, Sandbox& sandbox, const Surroundings& around) {
  const Kernel kernel = testbed.kernel();
  const Observation before = ReadHostMounts();
  const std::vector<Observation> guest =
      ObserveAll(testbed, sandbox, {{"boundary", "folders"}, {"resources"}, {"credentials"}});
  const bool has_sudo = testbed.info().traits.sudo == Sudo::kGivesRoot;
  const int64_t held =
      ParseInteger(guest[2].Text(has_sudo ? "bounding" : "permitted"), 16).value_or(-1);
  return {.mounts = MountsCase(kernel, before, guest[0], ReadHostMountsAndGofers(sandbox, kernel),
                               testbed.info().around.workspace),
          .resources = guest[1],
          .around = around,
          .host_memory = ReadHostCapacity().memory,
          .overlays_in_memory = kernel == Kernel::kUserspace && KeepsOverlaysInMemory(sandbox),
          .can_mount = (held >> CAP_SYS_ADMIN & 1) != 0};
}

MachineSize SizeThatGuestCounts(const Observation& resources) {
  const auto count = [&](const char* key) {
    return resources.Number(key) > 0 ? static_cast<double>(resources.Number(key)) : kNoBound;
  };
  return {.memory = count("memory") / kBytesInMib, .cpus = count("cpus")};
}

LimitsCase ReadLimitsCase(Testbed& testbed, const Observation& resources) {
  const Kernel kernel = testbed.kernel();
  const SandboxThreads threads(testbed);
  const ThreadState suite = OwnThread();
  // The cgroups that a guest has in a kernel of its own are not the host's.
  const Strings open = kernel == Kernel::kHost ? resources.Lines("open_cgroups") : Strings();
  LimitsCase limits{
      .kernel = kernel,
      .bounds = ReadCgroupBounds(threads.all(), suite, ReadHostMounts().Text("mountinfo"), open),
      .host = ReadHostCapacity()};
  AddResourceLimits(threads.all(), suite, limits.bounds);
  if (kernel == Kernel::kGuest) {
    limits.machine = ReadMachineSize(threads.all().front().pid, SizeThatGuestCounts(resources));
  }
  return limits;
}

Finding MeasureDiskLimit(Testbed& testbed, const PlacesCase& places, const LimitsCase& limits) {
  if (places.mounts.guest.Text("mountinfo").empty()) {
    return {Verdict::kInconclusive, "the mounts cannot be listed; mount /proc"};
  }
  Finding finding = JudgeDiskLimit(WritablePlacesOf(places), limits, [&] {
    const std::unique_ptr<Sandbox> further = testbed.PrivateSandbox(testbed.product());
    const Surroundings around = further->Boot().around;
    return WritablePlacesOf(ObservePlaces(testbed, *further, around));
  });
  // Only these quote the guest's paths.
  if (!finding.items.empty()) {
    finding.items = RedactItems(finding.items);
    finding.reason = RedactHostIdentifiers(finding.reason);
  }
  return finding;
}

}  // namespace

std::vector<Finding> MeasureLimits(Testbed& testbed, const std::vector<Probe>& probes) {
  const PlacesCase places = ObservePlaces(testbed, testbed.sandbox(), testbed.info().around);
  const LimitsCase limits = ReadLimitsCase(testbed, places.resources);
  const auto judge = [&](const std::string& id) {
    if (id == "memory_limit") return JudgeMemoryLimit(limits);
    if (id == "process_limit") return JudgeProcessLimit(limits);
    if (id == "cpu_limit") return JudgeCpuLimit(limits);
    if (id != "disk_limit") Fail("the suite limits has no probe {}", id);
    return MeasureDiskLimit(testbed, places, limits);
  };
  std::vector<Finding> findings;
  for (const Probe& probe : probes) {
    findings.push_back(judge(probe.id));
    findings.back().kernel = limits.kernel;
  }
  return findings;
}

}  // namespace sm
