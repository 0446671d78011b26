// What CTest calls at the start and the end of a run; see ctest/.
#include <unistd.h>

#include "fixtures/cell/session.h"
#include "fixtures/keeper/kept_sandbox.h"
#include "fixtures/process/table.h"
#include "matrices/report/report.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "tools/cli/subcommand.h"
#include "tools/run/ctest_arguments.h"
#include "tools/run/describe_run.h"

namespace sm {
namespace {

// Only a backstop: every wait inside a cell has a deadline of its own.
int64_t CtestTimeout(const PlannedCell& cell, const Settings& settings) {
  const auto per_boot = cell.product->boot_timeout() + 20 * cell.product->exec_timeout();
  return (60 + (cell.probe.boots + 1) * per_boot.count()) * settings.slowdown;
}

std::string TestList(const Plan& plan, const Settings& settings) {
  std::string list = fmt::format("set(cells [==[{}]==])\n", CellsProgram().string());
  for (const PlannedProduct& product : plan.products) {
    for (const PlannedCell& cell : product.cells) {
      list += fmt::format(
          "add_test({0} \"${{cells}}\" {0})\n"
          "set_tests_properties({0} PROPERTIES LABELS \"{1}\" SKIP_RETURN_CODE {2} TIMEOUT "
          "{3}{4})\n",
          cell.name(), Join(cell.labels(), ";"), kSkipExitCode, CtestTimeout(cell, settings),
          cell.probe.exclusive ? " RESOURCE_LOCK " + cell.product->id : "");
    }
  }
  return list;
}

// CTest remembers failed tests by number, so after the list has changed it would rerun others.
void GuardRerun(const Plan& plan, bool reruns_failed) {
  std::string names;
  for (const PlannedProduct& product : plan.products) {
    for (const PlannedCell& cell : product.cells) names += cell.name() + "\n";
  }
  const fs::path remembered = "Testing/sandbox-matrix-cells.txt";
  if (TryReadFile(remembered) == names) return;
  if (reruns_failed) {
    Fail("--rerun-failed: the list of cells is not that of the last run; select them with -R");
  }
  std::error_code ignored;
  fs::remove("Testing/Temporary/LastTestsFailed.log", ignored);
  WriteFile(remembered, names);
}

// So that nothing of an earlier run can be taken for this one's, however this one ends.
void RetireEarlierRuns(const fs::path& results) {
  if (fs::exists(results / "results.json")) {
    fs::rename(results / "results.json", results / "results.previous.json");
  }
  fs::remove(results / "matrix.md");
  fs::remove(results / "matrix.html");
  for (const std::string& id : Journal::RunsIn(results)) {
    if (!RunState(id).IsLive()) Journal(results, id).Remove();
  }
  for (const RunState& run : RunState::All()) {
    if (!run.IsLive()) run.RemoveIfEmpty();
  }
}

// Every product's keys, each product's in their own order.
Strings CellKeys(const Plan& plan) {
  Strings keys;
  for (const PlannedProduct& product : plan.products) {
    auto next = keys.begin();
    for (const PlannedCell& cell : product.cells) {
      const auto known = std::find(keys.begin(), keys.end(), cell.key());
      next = std::next(known != keys.end() ? known : keys.insert(next, cell.key()));
    }
  }
  return keys;
}

int BeginRun() {
  // If ctest was killed already, our parent is whatever adopted us, and must not own the run.
  const std::optional<ProcessEntry> parent = ReadProcess(getppid());
  if (!parent || parent->name.find("ctest") == std::string::npos) Fail("only ctest begins a run");
  const CtestArguments ctest = ReadCtestArguments(CommandLine(parent->pid));
  // A relative path means what it meant where the operator typed it.
  auto variables = AnchorPathVariables(ctest.changes_folder ? GetEnv("PWD").value_or(".") : ".");
  if (!ctest.only_lists) RetireEarlierRuns(ResultsFolder());
  const Settings settings = LoadSettings();
  const Plan plan = MakePlan(settings);
  std::string& run_id = variables[kRunVariable];
  if (ctest.only_lists) {
    for (const std::string& problem : plan.problems) fmt::print(stderr, "{}\n", problem);
  } else {
    GuardRerun(plan, ctest.reruns_failed);
    const RunState run = RunState::Create(parent->pid);
    run_id = run.id();
    SavePlan(plan, run.plan());
    Journal(settings.results, run_id)
        .Begin(DescribeRun(run_id, plan, settings, ctest.filter), CellKeys(plan));
  }
  for (const auto& [name, value] : variables) {
    fmt::print("set(ENV{{{}}} [==[{}]==])\n", name, value);
  }
  fmt::print("{}", TestList(plan, settings));
  return kExitFine;
}

// ctest reads the hook through a pipe, so it is ctest's own output that tells.
bool WritesToTerminal(pid_t pid) {
  std::error_code ignored;
  const std::string output = fs::read_symlink(fmt::format("/proc/{}/fd/1", pid), ignored);
  return output.starts_with("/dev/pts/") || output.starts_with("/dev/tty");
}

int FinishRun() {
  const auto run_id = GetEnv(kRunVariable);
  if (!run_id) return kExitFine;
  const Settings settings = LoadSettings();
  const RunState state(*run_id);
  const Strings leftovers = StopKeepers(state.Slots(), settings.slowdown);
  state.RemoveIfEmpty();

  const Journal journal(settings.results, *run_id);
  RunResults run = journal.Gather();
  run.info.problems = Concatenate(Concatenate(run.info.problems, EmptyRunProblems(run)), leftovers);
  SaveResults(settings.results / "results.json", run);
  journal.Remove();
  if (WritesToTerminal(getppid())) setenv("CLICOLOR_FORCE", "1", 0);
  WriteReportFiles(run, settings);
  fmt::print("\n{}", RenderRunSummary(run, settings));
  return run.info.problems.empty() ? kExitFine : kExitCouldNot;
}

const Subcommand kCtestBegin("ctest-begin", "", [](Usage& usage) { usage.Action(BeginRun); });
const Subcommand kCtestFinish("ctest-finish", "", [](Usage& usage) { usage.Action(FinishRun); });

}  // namespace
}  // namespace sm
