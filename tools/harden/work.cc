#include "tools/harden/work.h"

#include <set>

#include "fixtures/inspect/held_workload.h"
#include "fixtures/inspect/syscall_trace.h"
#include "fixtures/keeper/kept_sandbox.h"
#include "fixtures/sandbox/observation.h"
#include "fixtures/sandbox/redact.h"
#include "matrices/support/error.h"
#include "matrices/support/keys.h"

namespace sm {
namespace {

constexpr int kExecsInAWorkload = 8;  // As for a footprint.

Workload WorkloadOf(const std::string& command) {
  const Strings words = Split(command);
  if (words.empty()) Fail("--workload: the command is empty");
  const bool needs_shell =
      command.find_first_of("\n\"'`$\\|&;<>()*?[]{}~#!") != std::string::npos ||
      Contains(words.front(), '=');
  const bool may_hold_key = !KeysInCommand(command).empty();
  const std::string shown =
      may_hold_key ? words.front().substr(0, words.front().find('=')) + " ..." : command;
  return {fmt::format("the workload `{}`", Printable(shown, 60)),
          Concatenate({"command", "1"}, needs_shell ? Strings{"sh", "-c", command} : words)};
}

std::string Shown(const std::string& message) { return Printable(RedactHostIdentifiers(message)); }

}  // namespace

std::vector<Workload> WorkloadsOf(const Product& product, const Strings& commands) {
  std::vector<Workload> workloads = {{"the built-in workload", {"brief"}}};
  const Json declared = product.document.value("workloads", Json::object());
  for (const auto& [name, workload] : declared.items()) {
    workloads.push_back({"the workload " + Printable(name, 60),
                         Concatenate({"command", "1"}, workload.at("command"))});
  }
  std::ranges::transform(commands, std::back_inserter(workloads), WorkloadOf);
  return workloads;
}

Work::Work(RunState run, const Product& original, std::vector<Workload> workloads, Strings watched,
           int slowdown)
    : run_(std::move(run)),
      workloads_(std::move(workloads)),
      watched_(std::move(watched)),
      slowdown_(slowdown),
      timeout_(original.exec_timeout() * kExecsInAWorkload * slowdown) {
  KeptSandbox sandbox(run_, original, KeptSandbox::Use::kPrivate, slowdown_);
  const SandboxInfo info = sandbox.Boot();
  for (const Workload& workload : workloads_) {
    const ExecResult result = sandbox.Exec(Concatenate({"workload"}, workload.arguments), timeout_);
    if (result.ok()) continue;
    Fail(
        "{} fails in {} as it is: it {}\nIts programs must be in the guest; mount them, as with a "
        "read-only /usr.",
        workload.name, original.id, Shown(Describe(result)));
  }
  open_paths_ = OpenPaths(sandbox, info);
  sandbox.Destroy();
}

Strings Work::OpenPaths(Sandbox& sandbox, const SandboxInfo& info) const {
  if (watched_.empty()) return {};
  const Strings uses = {"may-read", "may-write"};
  const std::map<std::string, std::string> stand_ins = {{"home", info.around.home()},
                                                        {"workspace", info.around.project()}};
  Strings arguments = {"paths"};
  Strings asked;
  for (const std::string& path : watched_) {
    for (const std::string& use : uses) {
      arguments.insert(arguments.end(), {use, Substitute(path, stand_ins)});
      asked.push_back(use + " " + path);
    }
  }
  const Observation answer = Observe(sandbox, arguments, timeout_);
  Strings open;
  for (size_t i = 0; i < asked.size(); ++i) {
    if (answer.Number(fmt::format("{}.errno", i)) == 0) open.push_back(asked[i]);
  }
  return open;
}

std::optional<Objection> Work::TryIn(const Product& product) const {
  KeptSandbox sandbox(run_, product, KeptSandbox::Use::kPrivate, slowdown_);
  Strings open;
  try {
    const SandboxInfo info = sandbox.Boot();
    open = OpenPaths(sandbox, info);
  } catch (const Error& error) {
    return Objection{"it keeps the sandbox from starting", Shown(error.what())};
  }
  for (const std::string& needed : open_paths_) {
    if (Contains(open, needed)) continue;
    const std::string path = Printable(needed.substr(needed.find(' ') + 1));
    return Objection{"it closes the workspace; give that to an ordinary user, and harden again",
                     fmt::format("the guest could no longer {} {}",
                                 needed.starts_with("may-read") ? "read" : "write", path)};
  }
  for (const Workload& workload : workloads_) {
    try {
      const ExecResult result =
          sandbox.Exec(Concatenate({"workload"}, workload.arguments), timeout_);
      if (!result.ok()) Fail("it {}", Describe(result));
    } catch (const Error& error) {
      return Objection{"it breaks " + workload.name, Shown(error.what())};
    }
  }
  sandbox.Destroy();
  return std::nullopt;
}

Strings Work::TraceIn(const Product& product) const {
  KeptSandbox sandbox(run_, product, KeptSandbox::Use::kPrivate, slowdown_);
  sandbox.Boot();
  // No profile of the guest's says what another kernel may ask of the host's.
  if (sandbox.kernel() != Kernel::kHost) return {};
  std::set<std::string> calls;
  for (const Workload& workload : workloads_) {
    HeldWorkload held(sandbox, workload.arguments, timeout_);
    SyscallTrace trace({held.process()}, timeout_);
    try {
      held.Run();
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
      // A debugger cannot work while it is traced. Whether its calls so far are enough is tried
      // next.
    }
    for (const auto& [name, count] : trace.Finish()) calls.insert(name);
  }
  sandbox.Destroy();
  return {calls.begin(), calls.end()};
}

}  // namespace sm
