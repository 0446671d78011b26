// `sandbox-matrix run`: ctest without a build folder.
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <memory>

#include "fixtures/process/run.h"
#include "matrices/declarations/product.h"
#include "matrices/plan/journal.h"
#include "matrices/results/failed_run.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "tools/cli/subcommand.h"
#include "tools/hooks/results_folder.h"
#include "tools/hooks/test_list.h"

namespace sm {
namespace {

// ctest writes into its folder, and the suite's own may be read-only.
fs::path MakeCtestFolder(const fs::path& results) {
  fs::path folder = results / "ctest";
  const auto include = [](const char* script) {
    return fmt::format("include({})\n", CmakeQuoted((SuiteFolder() / script).string()));
  };
  WriteFile(folder / "CTestTestfile.cmake", include("sandbox-matrix-discover.cmake"));
  WriteFile(folder / "CTestCustom.cmake", include("sandbox-matrix-finish.cmake"));
  return folder;
}

// CTest runs the tests that match every -L and the -R, so this narrows whatever else is given.
Strings ProductFilter(const CtestArguments& arguments) {
  if (arguments.words.empty()) return {};
  const std::vector<Product> products = LoadProducts(LoadSettings());
  for (const std::string& word : arguments.words) FindProduct(products, word);
  if (arguments.reruns_failed) Fail("--rerun-failed takes no product: CTest would ignore it");
  return {"-L", fmt::format("^product:({})$", Join(arguments.words, "|"))};
}

// Unlike a Child, it shares our terminal and process group, so that Ctrl-C reaches it.
ExecResult RunInForeground(const Strings& command) {
  const pid_t pid = fork();
  if (pid < 0) FailErrno("cannot fork");
  if (pid == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    Become(command);
  }
  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(pid, &status, 0)) != pid) FailErrno("cannot wait for ctest");
  if (WIFSIGNALED(status)) return {.end = ExecResult::End::kSignalled, .status = WTERMSIG(status)};
  return {.end = ExecResult::End::kExited, .status = WEXITSTATUS(status)};
}

// The results decide, not ctest, which may end with 0 without having called the hooks.
int StatusAfter(const ExecResult& ctest, const fs::path& results) {
  if (!fs::exists(results / "results.json")) {
    if (IsFailureRecorded(results)) return kExitCouldNot;
    if (Journal::RunsIn(results).empty()) Fail("ctest {} before it began a run", Describe(ctest));
    fmt::print(stderr, "sandbox-matrix: ctest {} before the run was over\n", Describe(ctest));
    return kExitCouldNot;
  }
  RunResults run = LoadResults(results);
  if (!ctest.ok() && ExitStatus(run) == kExitFine) {
    run.info.problems.push_back(fmt::format("ctest {}, although no cell failed", Describe(ctest)));
    fmt::print("\n{}", PublishResults(run, LoadSettings()));
  }
  return ExitStatus(run);
}

// For tools/measure, it is ctest in the build folder, with ctest's paths and exit status.
int RunCtest(const Strings& given, bool in_build_folder) {
  const CtestArguments arguments = ReadCtestArguments(given);
  AnchorPathVariables(fs::current_path());
  const fs::path results = ResultsFolder();
  setenv("SANDBOX_MATRIX_RESULTS", results.c_str(), 1);
  const auto start = [&] {
    const auto ctest = FindProgram("ctest");
    if (!ctest) Fail("ctest is not installed; it is in the package cmake");
    Strings command = Concatenate(
        {*ctest, "--test-dir", in_build_folder ? SuiteFolder() : MakeCtestFolder(results)},
        ProductFilter(arguments));
    for (const std::string& option : arguments.options) {
      // ctest would take a relative path from its own folder.
      const bool is_path =
          Contains(Strings{"--output-junit", "-O", "--output-log"}, command.back());
      command.push_back(is_path && !in_build_folder ? fs::absolute(option).string() : option);
    }
    const ExecResult ended = RunInForeground(command);
    const int status = !arguments.only_lists ? StatusAfter(ended, results)
                       : ended.ok()          ? kExitFine
                                             : kExitCouldNot;
    return in_build_folder && !ended.ok() && ended.end == ExecResult::End::kExited ? ended.status
                                                                                   : status;
  };
  return arguments.only_lists ? start() : AsNewRun(results, start);
}

const Subcommand kRun("run", "Run the cells; the arguments are products, and ctest's",
                      [](Usage& usage) {
                        auto arguments = std::make_shared<Strings>();
                        usage.Rest(*arguments)
                            .Footer("Example: sandbox-matrix run gvisor runc -j2 -L axis:surface")
                            .Action([arguments] { return RunCtest(*arguments, false); });
                      });

const Subcommand kCtestRun("ctest-run", "", [](Usage& usage) {
  auto arguments = std::make_shared<Strings>();
  usage.Rest(*arguments).Action([arguments] { return RunCtest(*arguments, true); });
});

}  // namespace
}  // namespace sm
