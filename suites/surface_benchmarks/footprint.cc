#include "suites/surface_benchmarks/footprint.h"

#include <csignal>
#include <future>

#include "fixtures/process/table.h"
#include "fixtures/sandbox/driver.h"
#include "matrices/support/error.h"
#include "suites/surface_benchmarks/judge.h"

namespace sm {
namespace {

// Runtimes make a few housekeeping calls in one run and not in the next.
constexpr size_t kLeastNoiseMargin = 8;

std::optional<pid_t> ProcessNamed(const std::string& name) {
  for (const ProcessEntry& process : ListProcesses()) {
    if (process.name == name) return process.pid;
  }
  return std::nullopt;
}

// An exec is no child of a container's first process, so strace would never meet it. It is held
// under a random name until strace has attached.
SyscallCounts TraceHeldWorkload(Sandbox& sandbox, std::vector<HostProcess> processes,
                                const Strings& arguments, Duration timeout) {
  const std::string name = "sm" + RandomHex(13);
  std::future<ExecResult> workload = std::async(std::launch::async, [&] {
    return sandbox.Exec(Concatenate({"workload", "--hold", name}, arguments), timeout);
  });
  const auto has_ended = [&] {
    return workload.wait_for(Duration(0)) == std::future_status::ready;
  };
  std::optional<pid_t> pid;
  WaitUntil([&] { return (pid = ProcessNamed(name)) || has_ended(); }, After(timeout));
  if (!pid)
    Fail("the workload never showed among the host's processes; it {}", Describe(workload.get()));

  const Fd held = OpenProcess(*pid);
  if (ReadProcess(*pid).value_or(ProcessEntry()).name != name)
    Fail("the workload ended while held");
  processes.push_back({*pid, "workload"});
  std::optional<SyscallTrace> trace;
  try {
    trace.emplace(processes, timeout);
  } catch (const Error&) {
    SignalProcess(held.get(), SIGKILL);
    throw;
  }
  SignalProcess(held.get(), SIGUSR1);
  ParseObservation(workload.get());
  return trace->Finish();
}

}  // namespace

SyscallCounts TraceWorkload(Sandbox& sandbox, bool shares_kernel, const Strings& arguments,
                            Duration timeout) {
  const std::vector<HostProcess> processes = sandbox.Processes();
  if (shares_kernel) return TraceHeldWorkload(sandbox, processes, arguments, timeout);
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
          .evidence = {{"distinct", distinct}, {"total", total}, {"syscalls", counts}},
          .value = static_cast<double>(distinct),
          .bound = static_cast<double>(bound)};
}

}  // namespace sm
