// The ceiling and the footprints have sandboxes of their own, in which no other cell works.
#include "fixtures/cell/fixture.h"
#include "fixtures/inspect/held_workload.h"
#include "fixtures/keeper/kept_sandbox.h"
#include "matrices/support/error.h"
#include "suites/surface/footprint.h"
#include "suites/surface/judge_benchmarks.h"

namespace sm {
namespace {

// Under strace, an engine that intercepts syscalls is many times slower.
constexpr int kTracingSlowdown = 8;

class BenchmarkCell : public SandboxCell {
 protected:
  std::unique_ptr<KeptSandbox> BootOwnSandbox() {
    sandbox().Processes();  // If they are out of reach, that saves the boot.
    auto own = PrivateSandbox(product());
    own->Boot();
    return own;
  }

  Strings Workload() const {
    if (probe().options.contains("workload"))
      return {probe().options["workload"].get<std::string>()};
    const Json& declared = probe().options.at("value");
    return Concatenate({"command", std::to_string(declared.value("repeat", 1))},
                       declared.at("command"));
  }
};

class CeilingCell : public BenchmarkCell {};
class FootprintCell : public BenchmarkCell {};
class DevicesCell : public SandboxCell {};

TEST_P(CeilingCell, IsAcceptable) {
  Measure([&] {
    const auto own = BootOwnSandbox();
    std::vector<HostProcess> processes = own->Processes();
    std::optional<HeldWorkload> exec;
    if (product().engine_class() == "container") {
      processes.push_back(exec.emplace(*own, Strings{"brief"}, exec_timeout()).process());
    }
    return JudgeCeiling(ReadFilters(ReadThreads(processes), exec_timeout()));
  });
}

TEST_P(FootprintCell, IsAcceptable) {
  Measure([&] {
    const bool shares_kernel = kernel() == Kernel::kHost;
    RequireStrace();
    if (!shares_kernel && info().traits.engine_per_exec) {
      throw Unavailable(
          "each exec starts an engine of its own, so there is none to attach to; declare `create` "
          "and `processes`");
    }
    return JudgeFootprint(TraceWorkload(*BootOwnSandbox(), shares_kernel, Workload(),
                                        exec_timeout() * kTracingSlowdown));
  });
}

// This one only reads, so the shared sandbox will do.
TEST_P(DevicesCell, IsAcceptable) {
  Measure([&] {
    Finding finding = JudgeDevices(Observe({"devices"}));
    finding.kernel = kernel();
    return finding;
  });
}

MATRIX_CELLS(CeilingCell, "seccomp-ceiling");
MATRIX_CELLS(FootprintCell, "syscall-footprint");
MATRIX_CELLS(DevicesCell, "devices");

}  // namespace
}  // namespace sm
