// `sandbox-matrix try`: measures a command that no file declares.
#include <memory>

#include "fixtures/keeper/checkup.h"
#include "fixtures/sandbox/redact_keys.h"
#include "matrices/declarations/engines.h"
#include "matrices/evidence/evidence.h"
#include "matrices/qualification/analysis.h"
#include "matrices/report/summary.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/legible.h"
#include "tools/cli/subcommand.h"
#include "tools/hooks/results_folder.h"
#include "tools/hooks/run_cells.h"
#include "tools/try/draft.h"
#include "tools/try/interruption.h"
#include "tools/try/scratch_run.h"
#include "tools/try/typed_command.h"

namespace sm {
namespace {

constexpr const char* kUnsavedId = "your-command";

struct TryOptions {
  Strings command;
  std::optional<std::string> save;
  Strings workspace;
  Overrides overrides;
};

Draft DraftFrom(const TryOptions& options) {
  const fs::path here = fs::current_path();
  Draft draft{.id = options.save.value_or(kUnsavedId), .run = CommandToRun(options.command, here)};
  if (DependsOnFolder(draft.run, here)) draft.cwd = here;
  for (const std::string& folder : options.workspace) {
    if (!fs::is_directory(folder)) Fail("--workspace: {} is not a folder", Printable(folder));
    draft.workspace.push_back(ResolvedPath(folder));
  }
  return draft;
}

Identification IdentifyCommand(const Settings& operators, const ScratchRun& scratch,
                               const Draft& draft, const Overrides& overrides) {
  const Product product = StageDraft(operators, draft, scratch.config());
  RedactKeysOf(product);
  Sighting seen;
  try {
    seen = SightSandbox(scratch.state(), product, operators.slowdown);
  } catch (const Error& error) {
    throw Error(ExplainFailure(draft.run, RedactKeys(error.what())));
  }
  const std::string wrapper = fs::path(WrapperProgram(draft.run)).filename();
  return Identify(seen, wrapper, overrides, EnginesWithEvidence(operators));
}

// Throws what would otherwise show only in the cells, or after them. Returns the notices.
Strings StageAndCheck(const Settings& operators, const ScratchRun& scratch, const Draft& draft) {
  const Product product = StageDraft(operators, draft, scratch.config());
  LoadRubric(operators);
  LoadEvidence(operators, product);
  Strings notices = CheckUp(scratch.state(), product, operators.slowdown).notices;
  if (fs::path(WrapperProgram(draft.run)).filename() == "docker") {
    notices.emplace_back("only a product that `extends: docker` can add layers by its options");
  }
  return notices;
}

void SayWhatWasFound(const Identification& kind, const Settings& operators,
                     const Strings& notices) {
  fmt::print("Class   {}: {}\nEngine  {}: {}\n", kind.engine_class, kind.class_reason, kind.engine,
             kind.engine_reason);
  if (!Contains(EnginesWithEvidence(operators), kind.engine)) {
    fmt::print("        There is no evidence on it, so no advisories are checked.\n");
  }
  if (!kind.is_local) {
    fmt::print(
        "Host    The sandbox was not seen on this host, so it is not compared with it.\n"
        "        If it does run here, add --local.\n");
  }
  for (const std::string& notice : notices) fmt::print("Note    {}\n", Legible(notice));
  std::fflush(stdout);
}

// The results become the last run's, which `accept` takes.
void SaveAsProduct(const Settings& operators, const Draft& draft, RunResults run,
                   const fs::path& log) {
  const fs::path file = SaveDraft(operators, draft);
  fmt::print("Saved   {}\n", Legible(PathForReader(file).string()));
  AsNewRun(operators.results, [&] {
    WriteFile(operators.results / kCtestLog, ReadFile(log));
    PublishResults(run, operators);
  });
}

std::vector<NextStep> StepsAfterSaving(const std::string& id) {
  return {{"See what to change", CommandAsTyped() + " report --portrait " + id},
          {"Take this as its baseline", CommandAsTyped() + " accept " + id}};
}

std::vector<NextStep> StepsAfterTrying(const fs::path& results) {
  return {{"See every cell", CommandAsTyped() + " report " + PathForReader(results).string()},
          {"Keep it as a product", CommandAsTyped() + " try --save NAME -- ..."}};
}

int TryCommand(const TryOptions& options) {
  const Settings operators = SettingsWithoutGate();
  if (options.save) CheckNewProductId(operators, *options.save);
  Draft draft = DraftFrom(options);

  const fs::path results = operators.results / "try";
  const ScratchRun scratch(results);
  setenv("SANDBOX_MATRIX_CONFIG", scratch.config().c_str(), 1);

  Strings notices;
  AsNewRun(results, [&] {
    draft.kind = IdentifyCommand(operators, scratch, draft, options.overrides);
    notices = StageAndCheck(operators, scratch, draft);
  });
  SayWhatWasFound(draft.kind, operators, notices);

  const RunResults run = RunCellsAtOnce({draft.id});
  const std::string unmeasured = WhyUnmeasured(run);
  const bool saves = options.save && unmeasured.empty();
  if (saves) SaveAsProduct(operators, draft, run, results / kCtestLog);
  fmt::print("\n{}",
             RenderTrySummary(run, saves ? operators : LoadSettings(),
                              saves ? StepsAfterSaving(draft.id) : StepsAfterTrying(results)));
  if (!unmeasured.empty()) Fail("{}{}", unmeasured, options.save ? "\nNothing was saved." : "");
  return kExitFine;
}

void DeclareTry(Usage& usage) {
  const auto options = std::make_shared<TryOptions>();
  const auto ids = std::make_shared<Strings>();
  usage.Option("--save", *ids, "Keep the command as the product of this name")
      .Option("--workspace", options->workspace, "A folder that is shared on purpose; repeatable")
      .Choice("--class", options->overrides.engine_class,
              {"container", "userspace-kernel", "microvm"}, "The class, if it cannot be seen")
      .Option("--engine", options->overrides.engine, "The engine whose advisories apply")
      .Flag("--local", options->overrides.is_local, "The sandbox runs on this host, though unseen")
      .Rest(options->command)
      .Footer(
          "The probe's path is appended to the command, or stands for {probe}:\n"
          "  sandbox-matrix try -- firejail --quiet\n"
          "  sandbox-matrix try -- bwrap --unshare-all --proc /proc --ro-bind {probe} /p /p\n"
          "Exit status: 0 measured, whatever is exposed; 2 could not measure.")
      .Action([options, ids] {
        if (ids->size() > 1) Fail("--save takes one name");
        if (!ids->empty()) options->save = ids->front();
        return WithCleanUpAfterSignal([&] { return TryCommand(*options); });
      });
}

const Subcommand kTry("try", "Measure a sandbox's command, with no file and no baseline",
                      DeclareTry);

}  // namespace
}  // namespace sm
