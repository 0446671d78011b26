#include "tools/harden/work.h"

#include <unistd.h>

#include <set>

#include "fixtures/inspect/held_workload.h"
#include "fixtures/inspect/syscall_trace.h"
#include "fixtures/sandbox/observation.h"
#include "fixtures/sandbox/redact.h"
#include "matrices/support/error.h"
#include "matrices/support/keys.h"
#include "tools/remedies/shared_folders.h"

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

Work::Work(RunState run, const Product& original, const RemedyBook& book,
           std::vector<Workload> workloads, int slowdown)
    : run_(std::move(run)),
      workloads_(std::move(workloads)),
      slowdown_(slowdown),
      timeout_(original.exec_timeout() * kExecsInAWorkload * slowdown) {
  const std::unique_ptr<Dialect> dialect = DialectOf(original);
  const SharedFolders folders(original, *dialect);
  Strings guarded;
  for (const Remedy& remedy : book.all()) guarded = Concatenate(guarded, remedy.guard);
  watched_ = folders.WorkspaceInGuest(guarded);
  is_workspace_roots_ = !folders.WorkspaceOwner();
  // The built-in workload leaves no file.
  if (workloads_.size() > 1) {
    for (const std::string& folder : folders.Projects()) workspaces_.emplace_back(folder);
  }
  InSandbox(original, [&](KeptSandbox& sandbox) {
    sandbox.Boot();
    if (const std::optional<Objection> objection = RunWorkloads(sandbox)) {
      Fail(
          "even the original {} {}: {}\nA workload's programs must be in the guest, as in a "
          "read-only /usr.",
          original.id, objection->what, objection->detail);
    }
    open_paths_ = OpenPaths(sandbox);  // Only now, since a workload may delete one.
  });
}

void Work::HandOverNewFiles() const {
  for (const NewFilesGoToOwner& workspace : workspaces_) workspace.HandOver();
}

void Work::InSandbox(const Product& product, const std::function<void(KeptSandbox&)>& use) const {
  try {
    const Product as_found = product.Patched({{"engine", FindEngine(product)}});
    KeptSandbox sandbox(run_, as_found, KeptSandbox::Use::kPrivate, slowdown_);
    use(sandbox);
  } catch (const Error&) {
    HandOverNewFiles();
    throw;
  }
  HandOverNewFiles();
}

Strings Work::OpenPaths(KeptSandbox& booted) const {
  if (watched_.empty()) return {};
  const Surroundings& around = booted.info().around;
  const std::map<std::string, std::string> stand_ins = {{"home", around.home()},
                                                        {"workspace", around.project()}};
  Strings arguments = {"paths"};
  Strings asked;
  for (const std::string& path : watched_) {
    for (const std::string use : {"read", "write"}) {
      arguments.insert(arguments.end(), {"may-" + use, Substitute(path, stand_ins)});
      asked.push_back(use + " " + path);
    }
  }
  const Observation answer = Observe(booted, arguments, timeout_);
  Strings open;
  for (size_t i = 0; i < asked.size(); ++i) {
    if (answer.Number(fmt::format("{}.errno", i)) == 0) open.push_back(asked[i]);
  }
  return open;
}

std::optional<Objection> Work::LostPath(const Strings& open) const {
  for (const std::string& needed : open_paths_) {
    if (Contains(open, needed)) continue;
    return Objection{is_workspace_roots_
                         ? "closes the workspace, which should belong to an ordinary user"
                         : "closes the workspace, or a file in it that is not its owner's",
                     "the guest could no longer " + Printable(needed)};
  }
  return std::nullopt;
}

std::optional<Objection> Work::RunWorkloads(Sandbox& booted) const {
  for (const Workload& workload : workloads_) {
    try {
      const ExecResult result =
          booted.Exec(Concatenate({"workload"}, workload.arguments), timeout_);
      if (!result.ok()) Fail("it {}", Describe(result));
    } catch (const Error& error) {
      return Objection{"breaks " + workload.name, Shown(error.what())};
    }
  }
  return std::nullopt;
}

std::optional<Objection> Work::TryIn(const Product& product) const {
  std::optional<Objection> objection;
  InSandbox(product, [&](KeptSandbox& sandbox) {
    try {
      sandbox.Boot();
      objection = LostPath(OpenPaths(sandbox));
    } catch (const Error& error) {
      objection = {"keeps the sandbox from starting", Shown(error.what())};
    }
    if (!objection) objection = RunWorkloads(sandbox);
  });
  if (objection) objection->what.insert(0, "it ");
  return objection;
}

Strings Work::TraceIn(const Product& product) const {
  if (geteuid() != 0 || !FindProgram("strace")) return {};
  std::set<std::string> calls;
  InSandbox(product, [&](KeptSandbox& sandbox) {
    sandbox.Boot();
    // The host cannot trace the calls that another kernel answers.
    if (sandbox.kernel() != Kernel::kHost) return;
    for (const Workload& workload : workloads_) {
      HeldWorkload held(sandbox, workload.arguments, timeout_);
      SyscallTrace trace({held.process()}, timeout_);
      try {
        held.Run();
      } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
        // A debugger cannot work while it is traced. Whether its calls so far suffice is tried
        // next.
      }
      for (const auto& [name, count] : trace.Finish()) calls.insert(name);
    }
  });
  return {calls.begin(), calls.end()};
}

}  // namespace sm
