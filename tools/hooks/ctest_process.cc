#include "tools/hooks/ctest_process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "tools/hooks/progress.h"

namespace sm {
namespace {

constexpr std::chrono::milliseconds kRedrawEvery{100};

pid_t StartCtest(const Strings& command, const Fd& output) {
  std::fflush(stdout);
  const pid_t pid = fork();
  if (pid < 0) FailErrno("cannot fork");
  if (pid != 0) return pid;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (output) {
    dup2(output.get(), STDOUT_FILENO);
    dup2(output.get(), STDERR_FILENO);
  }
  Become(command);
}

ExecResult AwaitCtest(pid_t pid) {
  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(pid, &status, 0)) != pid) FailErrno("cannot wait for ctest");
  if (WIFSIGNALED(status)) return {.end = ExecResult::End::kSignalled, .status = WTERMSIG(status)};
  return {.end = ExecResult::End::kExited, .status = WEXITSTATUS(status)};
}

// The log is a file and no pipe, so neither a slow terminal nor a stray process can hold up the
// run.
void FollowLog(pid_t ctest, const fs::path& log, const ProgressBar& bar) {
  const Fd process = OpenProcess(ctest);
  std::ifstream stream(log);
  while (process && !AwaitEnd(process.get(), kRedrawEvery)) {
    std::optional<Progress> latest;
    for (std::string line; std::getline(stream, line);) {
      if (auto progress = ReadProgress(line)) latest = std::move(progress);
    }
    stream.clear();
    if (latest) bar.Show(*latest);
  }
}

}  // namespace

ExecResult RunCtestAloud(const Strings& command) { return AwaitCtest(StartCtest(command, Fd())); }

ExecResult RunCtestIntoLog(const Strings& command, const fs::path& log) {
  WriteFile(log, "");
  const Fd output(open(log.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  if (!output) FailErrno("cannot write {}", log.string());
  const ProgressBar bar;
  const pid_t ctest = StartCtest(command, output);
  if (bar.is_shown()) FollowLog(ctest, log, bar);
  return AwaitCtest(ctest);
}

std::string ReadCtestRemarks(const fs::path& log) {
  std::string remarks;
  for (const std::string& line : Split(TryReadFile(log).value_or(""), "\n")) {
    const auto begins = [&](std::string_view start) { return Trim(line).starts_with(start); };
    const bool is_routine = ReadProgress(line) || begins("Start ") || begins("Test project ") ||
                            begins("Internal ctest changing");
    if (!is_routine) remarks += line + "\n";
  }
  return remarks;
}

}  // namespace sm
