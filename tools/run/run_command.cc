// `sandbox-matrix run`: ctest without a build folder.
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <memory>

#include "fixtures/process/child.h"
#include "matrices/declarations/settings.h"
#include "matrices/results/run.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "tools/cli/subcommand.h"

namespace sm {
namespace {

// ctest writes into its folder, and the suite's own may be read-only.
fs::path MakeCtestFolder(const fs::path& results) {
  fs::path folder = results / "ctest";
  const auto include = [](const char* script) {
    return fmt::format("include([==[{}]==])\n", (SuiteFolder() / script).string());
  };
  WriteFile(folder / "CTestTestfile.cmake", include("sandbox-matrix-discover.cmake"));
  WriteFile(folder / "CTestCustom.cmake", include("sandbox-matrix-finish.cmake"));
  return folder;
}

// Unlike a Child, it shares our terminal and process group, so that Ctrl-C reaches it.
bool RunInForeground(const Strings& command) {
  const pid_t pid = fork();
  if (pid < 0) FailErrno("cannot fork");
  if (pid == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    Become(command);
  }
  int status = 0;
  return TEMP_FAILURE_RETRY(waitpid(pid, &status, 0)) == pid && status == 0;
}

int RunCtest(const Strings& arguments) {
  const auto ctest = FindProgram("ctest");
  if (!ctest) Fail("ctest is not installed; it is in the package cmake");
  AnchorPathVariables(fs::current_path());
  const fs::path results = ResultsFolder();
  setenv("SANDBOX_MATRIX_RESULTS", results.c_str(), 1);
  Strings command = {*ctest, "--test-dir", MakeCtestFolder(results)};
  for (const std::string& argument : arguments) {
    // ctest would take a relative path from its own folder.
    const bool is_path = Contains(Strings{"--output-junit", "-O", "--output-log"}, command.back());
    command.push_back(is_path ? fs::absolute(argument).string() : argument);
  }
  const auto written = [&] {
    std::error_code ignored;
    return fs::last_write_time(results / "results.json", ignored);
  };
  const auto before = written();
  if (RunInForeground(command)) return kExitFine;
  const bool has_results = fs::exists(results / "results.json") && written() != before;
  return has_results && ExitStatus(LoadResults(results)) == kExitRegression ? kExitRegression
                                                                            : kExitCouldNot;
}

const Subcommand kRun("run", "Run the cells; the arguments are ctest's", [](Usage& usage) {
  auto arguments = std::make_shared<Strings>();
  usage.Rest(*arguments)
      .Footer("Example: sandbox-matrix run -j2 -L product:gvisor -L axis:surface")
      .Action([arguments] { return RunCtest(*arguments); });
});

}  // namespace
}  // namespace sm
