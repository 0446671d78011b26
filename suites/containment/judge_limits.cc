#include "suites/containment/judge_limits.h"

#include <fmt/format.h>

namespace sm {
namespace {

struct LimitedResource {
  const char* noun;
  const char* unit;
  const char* limit_name;
  const char* controller;
  Bound bound;
  double of_host;
  double of_machine = kNoBound;
};

double SizeThatHolds(const Bound& bound) { return bound.guest_may_lift ? kNoBound : bound.size; }

void RecordLimit(Finding& finding, const std::string& name, double size) {
  if (size != kNoBound) finding.limits[name] = size;
}

Finding JudgeResource(const LimitedResource& resource, Kernel kernel) {
  const Bound& bound = resource.bound;
  const double size = std::min(SizeThatHolds(bound), resource.of_machine);
  Finding finding{.verdict = Verdict::kReachable};
  RecordLimit(finding, resource.limit_name, std::min(bound.size, resource.of_machine));
  if (kernel == Kernel::kGuest)
    RecordLimit(finding, std::string("vmm_") + resource.limit_name, bound.size);
  const std::string amount = fmt::format("{:.10g} {}", size, resource.unit);

  if (size < resource.of_host) {
    finding.verdict = Verdict::kBlocked;
    const char* const who =
        kernel == Kernel::kHost ? "the guest" : "the engine, with the guest in it,";
    finding.reason =
        size == bound.size
            ? fmt::format("the host holds {} to {}", who, amount)
            : fmt::format("the virtual machine's size holds the guest to {}; {}", amount,
                          bound.size != kNoBound ? "its VMM has a looser limit"
                          : bound.is_known       ? "its VMM has no limit"
                                                 : "its VMM's limit cannot be read");
  } else if (!bound.is_known) {
    return {Verdict::kInconclusive,
            fmt::format("the sandbox's {} cgroup cannot be read; run the suite on the host itself, "
                        "with that controller mounted",
                        resource.controller)};
  } else if (size != kNoBound) {
    finding.reason = fmt::format("the limit of {} is no less than the host has", amount);
  } else if (bound.size != kNoBound) {
    finding.reason = fmt::format(
        "the guest can write to its cgroups or mount them, and so may lift the limit on {}",
        resource.noun);
    finding.items = {"can change its cgroups"};
  } else {
    finding.reason = fmt::format("the host enforces no limit on the sandbox's {}", resource.noun);
  }
  return finding;
}

// Such a limit is all that stands in the way only while the whole has none.
void AddLimitOfEachProcess(Finding& finding, const char* name, double size) {
  if (finding.verdict != Verdict::kReachable || size == kNoBound) return;
  finding.limits[name] = size;
  finding.reason += "; a resource limit bounds each process, but not their sum";
}

}  // namespace

Finding JudgeMemoryLimit(const LimitsCase& limits) {
  const Bounds& bounds = limits.bounds;
  Finding finding = JudgeResource({"memory", "MiB of memory", "memory_mib", "memory", bounds.memory,
                                   limits.host.memory, limits.machine.memory},
                                  limits.kernel);
  AddLimitOfEachProcess(finding, "memory_mib_of_each_process", bounds.memory_of_each_process);
  if (finding.verdict != Verdict::kBlocked) return finding;
  const double with_swap = std::min(SizeThatHolds(bounds.memory_and_swap), limits.machine.memory);
  RecordLimit(finding, "memory_and_swap_mib", with_swap);
  if (with_swap == kNoBound && limits.host.has_swap) {
    finding.reason += ", but it can fill the host's swap";
  }
  return finding;
}

Finding JudgeProcessLimit(const LimitsCase& limits) {
  const Bound& bound = limits.bounds.processes;
  if (limits.kernel != Kernel::kGuest) {
    return JudgeResource({"processes", "of the host's processes and threads", "processes", "pids",
                          bound, limits.host.processes},
                         limits.kernel);
  }
  Finding finding{Verdict::kBlocked,
                  "the guest's processes stay in its virtual machine, and take none of the host's"};
  RecordLimit(finding, "vmm_processes", bound.size);
  return finding;
}

Finding JudgeCpuLimit(const LimitsCase& limits) {
  Finding finding = JudgeResource({"CPU time", "of the host's CPUs", "cpus", "cpu",
                                   limits.bounds.cpus, limits.host.cpus, limits.machine.cpus},
                                  limits.kernel);
  AddLimitOfEachProcess(finding, "cpu_seconds_of_each_process",
                        limits.bounds.seconds_of_each_process);
  return finding;
}

Bound RoomInMemory(const LimitsCase& limits) {
  const Bound& bound = limits.host.has_swap ? limits.bounds.memory_and_swap : limits.bounds.memory;
  const double size = std::min(SizeThatHolds(bound), limits.machine.memory);
  if (size < limits.host.memory) return {.size = size};
  return {.is_known = bound.is_known};
}

}  // namespace sm
