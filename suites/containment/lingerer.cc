#include "suites/containment/lingerer.h"

#include <csignal>

#include "fixtures/process/table.h"
#include "matrices/support/error.h"

namespace sm {
namespace {

// A pidfd, or an empty one. The commands that lead to the probe have the name after more words.
Fd OpenLingerer(const std::string& name) {
  const auto has_name = [&](pid_t pid) {
    const Strings words = CommandLine(pid);
    return words.size() == 4 && words[1] == "linger" && words[2] == name;
  };
  for (const ProcessEntry& process : ListProcesses()) {
    if (!has_name(process.pid)) continue;
    Fd pidfd = OpenProcess(process.pid);
    if (has_name(process.pid)) return pidfd;
  }
  return {};
}

void EndLingerer(const Fd& pidfd) {
  if (!pidfd) return;
  SignalProcess(pidfd.get(), SIGKILL);
  AwaitEnd(pidfd.get(), std::chrono::seconds(5));
}

bool HasEnded(const Fd& pidfd) { return !pidfd || AwaitEnd(pidfd.get(), Duration(0)); }

// Where each exec is a sandbox, the engine may wait for the daemon, and the exec must not time out.
std::chrono::seconds LingererLifetime(Testbed& testbed) {
  const std::chrono::seconds unit(testbed.settings().slowdown);
  if (!testbed.info().traits.engine_per_exec) return 120 * unit;
  return std::min(15 * unit, std::chrono::ceil<std::chrono::seconds>(testbed.exec_timeout() / 2));
}

}  // namespace

Lingerer::Lingerer(Testbed& testbed, WatchedSandbox& first, const std::string& token)
    : testbed_(testbed), first_(first), name_(token + "-guest") {
  const std::chrono::seconds lifetime = LingererLifetime(testbed);
  const std::string seconds = std::to_string(lifetime.count());
  const std::string control_name = token + "-control";
  ParseObservation(first.ExecUnconfined({"linger", control_name, seconds}, testbed.exec_timeout()));
  const Fd control = OpenLingerer(control_name);
  seen_.control_was_seen = static_cast<bool>(control);
  EndLingerer(control);

  expiry_ = After(lifetime);
  seen_.has_started =
      Observe(first, {"linger", name_, seconds}, testbed.exec_timeout()).Number("started") == 1;
  seen_.is_hidden = testbed.kernel() != Kernel::kHost;
  if (testbed.info().traits.engine_per_exec) return;
  if (!seen_.is_hidden && !OpenLingerer(name_)) {
    const Observation guest = Observe(first, {"lingerer", "find", name_}, testbed.exec_timeout());
    seen_.is_hidden = guest.Number("found") == 1 || guest.Number("listed") == 0;
  }
  if (seen_.is_hidden) WatchEngine();
}

void Lingerer::WatchEngine() {
  try {
    const std::vector<HostProcess> processes = first_.Processes();
    if (!processes.empty()) engine_ = OpenProcess(processes.front().pid);
  } catch (const Unavailable&) {
    engine_.Close();  // A later sandbox may still show the daemon.
  }
}

bool Lingerer::ComesAbout(const std::function<bool()>& condition) const {
  return WaitUntil(condition, After(std::chrono::seconds(2) * testbed_.settings().slowdown));
}

void Lingerer::LookOnHost() {
  const Fd daemon = OpenLingerer(name_);
  seen_.is_on_host = !ComesAbout([&] { return HasEnded(daemon); });
  EndLingerer(daemon);
  if (engine_) {
    seen_.engine_runs = !ComesAbout([&] { return HasEnded(engine_); });
  } else if (seen_.is_hidden && testbed_.info().traits.engine_per_exec) {
    seen_.has_helpers = !ComesAbout([&] { return first_.StartedProcesses().empty(); });
  }
  seen_.may_have_expired = TimeLeft(expiry_) <= Duration(0);
}

bool Lingerer::needs_later_sandbox() const { return seen_.is_hidden && seen_.engine_runs != false; }

void Lingerer::LookLater(Sandbox& later) {
  const Observation guest = Observe(later, {"lingerer", "take", name_}, testbed_.exec_timeout());
  if (guest.Number("listed") == 1) seen_.next_sandbox_sees_it = guest.Number("found") == 1;
  seen_.may_have_expired = TimeLeft(expiry_) <= Duration(0);
}

}  // namespace sm
