#include "tools/try/sighting.h"

#include <sys/stat.h>
#include <unistd.h>

#include "fixtures/keeper/kept_sandbox.h"
#include "fixtures/process/table.h"
#include "fixtures/sandbox/observation.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

KernelSeen KernelIn(const Observation& context) {
  return {.release = context.Text("context.release"),
          .version = context.Text("context.version"),
          .boot_id = context.Text("context.boot_id")};
}

// An engine is asked for its version as this user, though the command may have run it as another.
bool IsSafeToAsk(const fs::path& program) {
  for (fs::path path = program; path.has_relative_path(); path = path.parent_path()) {
    struct stat status{};
    if (lstat(path.c_str(), &status) != 0 || (status.st_uid != 0 && status.st_uid != geteuid()) ||
        ((status.st_mode & S_IWOTH) != 0 && (status.st_mode & S_ISVTX) == 0)) {
      return false;
    }
  }
  return true;
}

ProgramSeen ProgramAt(const fs::path& file) {
  return {.name = file.filename(), .path = IsSafeToAsk(file) ? file : fs::path()};
}

// By its file, since a script or a link may bear any engine's name. A process that has changed its
// user hides that, and then shows only its name.
ProgramSeen ProgramOf(const ProcessEntry& process) {
  std::error_code hidden;
  const fs::path file = fs::read_symlink(fmt::format("/proc/{}/exe", process.pid), hidden);
  if (hidden) return {.name = process.name};
  return RunsProgram(process.pid, file) ? ProgramAt(file) : ProgramSeen{.name = file.filename()};
}

// On that process's PATH and among its mounts, where another build may lie than among ours.
std::optional<ProgramSeen> ProgramFoundBy(pid_t pid, const fs::path& name) {
  const std::string process = fmt::format("/proc/{}", pid);
  Strings folders = {"/"};
  for (const std::string& variable :
       Split(TryReadFile(process + "/environ").value_or(""), {"\0", 1})) {
    if (name.is_relative() && variable.starts_with("PATH="))
      folders = Split(variable.substr(5), ":");
  }
  for (const std::string& folder : folders) {
    const fs::path ours = folder / name;
    const fs::path theirs = process + "/root" + ours.string();
    std::error_code ignored;
    if (!fs::is_regular_file(theirs, ignored)) continue;
    if (!fs::equivalent(ours, theirs, ignored)) return ProgramSeen{.name = name.filename()};
    return ProgramAt(ResolvedPath(ours));
  }
  return std::nullopt;
}

// An OCI runtime is gone once the container runs, but the monitor that stays knows which it was.
std::optional<ProgramSeen> RuntimeNamedBy(const ProcessEntry& monitor) {
  std::string runtime;
  if (monitor.name == "conmon") {
    const Strings words = CommandLine(monitor.pid);
    const auto option = std::ranges::find(words, "-r");
    if (words.end() - option > 1) runtime = *std::next(option);
  } else if (monitor.name == "containerd-shim") {
    runtime =
        Trim(TryReadFile(fmt::format("/proc/{}/cwd/runtime", monitor.pid), 4096).value_or(""));
  }
  return runtime.empty() ? std::nullopt : ProgramFoundBy(monitor.pid, runtime);
}

// Above what the command started lies whatever this suite itself runs in, which is not asked.
std::vector<ProgramSeen> ProgramsAbove(pid_t probe, const std::vector<pid_t>& started) {
  std::vector<ProgramSeen> programs;
  auto above = ReadProcess(ReadProcess(probe).value_or(ProcessEntry()).parent);
  for (; above; above = ReadProcess(above->parent)) {
    if (const auto runtime = RuntimeNamedBy(*above)) programs.push_back(*runtime);
    if (!Contains(started, above->pid)) break;
    programs.push_back(ProgramOf(*above));
  }
  return programs;
}

// Starts a probe that stays, and returns it and its namespace's init. None if the host cannot see
// it.
std::vector<HostProcess> FindIdleProbe(Sandbox& sandbox) {
  try {
    return sandbox.Processes();
  } catch (const Unavailable&) {
    return {};
  }
}

}  // namespace

Sighting SightSandbox(const RunState& run, const Product& product, int slowdown) {
  KeptSandbox sandbox(run, product, KeptSandbox::Use::kWatched, slowdown);
  sandbox.Boot();
  const Duration timeout = product.exec_timeout() * slowdown;
  Sighting seen{.guest = KernelIn(Observe(sandbox, {"context"}, timeout)),
                .host = KernelIn(ObserveHost({"context"}, timeout))};
  const std::vector<HostProcess> guests = FindIdleProbe(sandbox);
  std::vector<pid_t> started = sandbox.StartedProcesses();
  seen.is_probe_on_host = !guests.empty();
  if (seen.is_probe_on_host) {
    std::ranges::transform(guests, std::back_inserter(started), &HostProcess::pid);
    seen.programs = ProgramsAbove(guests.front().pid, started);
  } else {
    std::ranges::reverse(started);
    for (const pid_t pid : started) {
      if (const auto process = ReadProcess(pid)) seen.programs.push_back(ProgramOf(*process));
    }
  }
  sandbox.Destroy();
  return seen;
}

}  // namespace sm
