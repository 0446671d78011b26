#include "suites/stackability/trial.h"

#include "fixtures/inspect/held_workload.h"
#include "fixtures/sandbox/engine_user.h"
#include "fixtures/sandbox/redact.h"
#include "matrices/support/error.h"
#include "suites/stackability/setting.h"

namespace sm {
namespace {

// Two, since what one start leaves behind, such as a socket, can make every second start fail.
constexpr int kConfirmations = 2;

void RunBriefWorkload(Sandbox& sandbox, Duration timeout) {
  ParseObservation(sandbox.Exec({"workload", "brief"}, timeout)).Number("rounds");
}

}  // namespace

void RequireWorkload(Sandbox& plain, Duration timeout) {
  try {
    RunBriefWorkload(plain, timeout);
  } catch (const Error& error) {
    Fail("the workload fails even with no layer added: {}", error.what());
  }
}

std::unique_ptr<Sandbox> BootControl(const Trials& trials) {
  std::unique_ptr<Sandbox> control = trials.testbed.PrivateSandbox(trials.product());
  try {
    control->Boot();
  } catch (const Error& error) {
    Fail("a further sandbox fails even with no layer added: {}", error.what());
  }
  RequireWorkload(*control, trials.timeout());
  return control;
}

std::map<Layer, Coverage> ReadCoverage(const Trials& trials, Sandbox& sandbox) {
  std::vector<HostProcess> processes = sandbox.Processes();
  // In a container, the guest's code runs in an exec, so one of those counts too. It is held to
  // the end, since it may have a cgroup of its own that goes with it.
  std::optional<HeldWorkload> exec;
  if (trials.product().engine_class() == "container") {
    processes.push_back(exec.emplace(sandbox, Strings{"brief"}, trials.timeout()).process());
  }
  const std::vector<ThreadState> threads = ReadThreads(processes);
  std::map<Layer, Coverage> coverage;
  for (const Layer layer : AllLayers()) coverage[layer] = CoverageOf(layer, threads, trials.host);
  return coverage;
}

Attempt TryOnce(const Trials& trials, const std::vector<Method>& methods,
                const Inspection& inspect) {
  Attempt attempt{.methods = methods};
  Supplies supplies(trials.host, trials.may_load_policy, trials.timeout());
  try {
    attempt.setting = SettingFor(trials.product(), methods, supplies, trials.timeout());
  } catch (const Unavailable& error) {
    attempt.detail = error.what();
    return attempt;
  }
  const std::unique_ptr<Sandbox> sandbox =
      trials.testbed.PrivateSandbox(trials.product().Patched(attempt.setting));
  try {
    sandbox->Boot();
    RunBriefWorkload(*sandbox, trials.timeout());
  } catch (const Unavailable& error) {
    attempt.detail = error.what();
    return attempt;
  } catch (const Error& error) {
    attempt.outcome = Attempt::Outcome::kBreaks;
    attempt.detail = RedactHostIdentifiers(error.what());
    return attempt;
  }
  inspect(*sandbox, attempt);
  return attempt;
}

Attempt Try(const Trials& trials, const std::vector<Method>& methods, const Inspection& inspect) {
  Attempt attempt = TryOnce(trials, methods, inspect);
  const auto breaks = [&] { return attempt.outcome == Attempt::Outcome::kBreaks; };
  if (!breaks()) return attempt;
  BootControl(trials);
  for (int again = 0; again < kConfirmations && breaks(); ++again) {
    attempt = TryOnce(trials, methods, inspect);
  }
  if (!breaks()) return attempt;

  if (const auto misplaced = MisplacedFlags(trials.product(), attempt.setting)) {
    attempt.outcome = Attempt::Outcome::kUntried;
    attempt.detail = fmt::format("{} ({})", *misplaced, attempt.detail);
  } else if (!trials.host.root || OtherUser(trials.product())) {
    // An ordinary user may lack a privilege that the layer needs, and the engine is not to blame.
    attempt.outcome = Attempt::Outcome::kUntried;
    attempt.detail = "it may take root, since " + attempt.detail;
  }
  return attempt;
}

}  // namespace sm
