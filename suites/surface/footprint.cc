#include "suites/surface/footprint.h"

#include "fixtures/inspect/held_workload.h"
#include "fixtures/sandbox/driver.h"
#include "matrices/support/error.h"
#include "suites/surface/judge_benchmarks.h"

namespace sm {
namespace {

// Runtimes make a few housekeeping calls in one run and not in the next.
constexpr size_t kLeastNoiseMargin = 8;

}  // namespace

SyscallCounts TraceWorkload(Sandbox& sandbox, bool shares_kernel, const Strings& arguments,
                            Duration timeout) {
  std::vector<HostProcess> processes = sandbox.Processes();
  if (shares_kernel) {
    HeldWorkload workload(sandbox, arguments, timeout);
    processes.push_back(workload.process());
    SyscallTrace trace(processes, timeout);
    workload.Run();
    return trace.Finish();
  }
  SyscallTrace trace(processes, timeout);
  ParseObservation(sandbox.Exec(Concatenate({"workload"}, arguments), timeout));
  return trace.Finish();
}

Finding JudgeFootprint(const SyscallCounts& counts) {
  if (counts.empty()) Fail("the trace saw no syscall, so it missed the workload");
  int64_t total = 0;
  for (const auto& [name, calls] : counts) total += calls;
  const size_t distinct = counts.size();
  const size_t bound = distinct + std::max(kLeastNoiseMargin, distinct / 4);
  return {.verdict = Verdict::kMeasured,
          .reason = fmt::format("{} distinct syscalls reached the host's kernel, in {} calls",
                                distinct, total),
          .details = {{"distinct", distinct}, {"syscalls", counts}},
          .value = static_cast<double>(distinct),
          .bound = static_cast<double>(bound),
          .total = total};
}

}  // namespace sm
