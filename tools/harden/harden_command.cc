// `sandbox-matrix harden`: writes a hardened product, and proves it by measuring.
#include <unistd.h>

#include <memory>

#include "fixtures/inspect/syscall_trace.h"
#include "fixtures/sandbox/redact_keys.h"
#include "matrices/declarations/catalogue.h"
#include "matrices/document/format.h"
#include "matrices/document/terminal.h"
#include "matrices/report/summary.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "tools/cli/subcommand.h"
#include "tools/harden/destination.h"
#include "tools/harden/harden_summary.h"
#include "tools/harden/hardened_file.h"
#include "tools/harden/suite_bench.h"
#include "tools/hooks/results_folder.h"
#include "tools/remedies/dialect.h"
#include "tools/try/interruption.h"
#include "tools/try/scratch_run.h"

namespace sm {
namespace {

struct HardenOptions {
  std::string product;
  Strings workloads;
  Strings kept_open;
  std::string export_folder;
  bool is_tight = false;
  bool may_replace = false;
};

// A cell may be named with or without its product and axis.
Strings CellsMeantBy(const Strings& names, const Product& product) {
  const std::vector<Probe> probes = ProbesFor(product, LoadCatalogue());
  Strings keys;
  for (const std::string& name : names) {
    Strings spellings;
    Strings meant;
    for (const Probe& probe : probes) {
      const std::string key = probe.axis + "." + probe.id;
      const Strings own = {probe.id, key, product.id + "." + key};
      if (Contains(own, name)) meant.push_back(key);
      spellings = Concatenate(spellings, own);
    }
    if (meant.empty()) {
      Fail("--keep: {} has no cell '{}'; did you mean '{}'?", product.id, Printable(name, 60),
           Nearest(name, spellings));
    }
    keys = Concatenate(keys, meant);
  }
  return keys;
}

void Print(const Document& document) { fmt::print("{}", RenderTerminal(document, WantsColour())); }

[[noreturn]] void AdviseInWords(const RemedyBook& book, const Product& product,
                                const std::string& obstacle) {
  Document document;
  try {
    AddAdvice(book, MeasureOriginal(product), document);
  } catch (const Error& error) {
    document.Note(fmt::format(
        "Advice needs a measurement, but {}. `{} list probes` has the remedy for each cell.",
        error.what(), CommandAsTyped()));
  }
  Print(document);
  std::fflush(stdout);
  Fail("harden cannot change {}: {}", product.id, obstacle);
}

void PrintWhatWasWritten(const Destination& destination, const EngineExport& exported) {
  const auto line = [](const char* lead, const std::string& text) {
    fmt::print("{}", RenderCopyable(Text(lead), text, WantsColour()));
  };
  fmt::print("\n");
  line("Wrote     ", PathForReader(destination.file()));
  for (const auto& [name, content] : exported.files) {
    line("Exported  ", PathForReader(destination.export_folder() / name));
  }
  for (const std::string& notice : exported.notices) {
    fmt::print("{}", RenderHanging(Text("Note      "), Text(notice), WantsColour()));
  }
  line("Measure   ", fmt::format("{} run {}", CommandAsTyped(), destination.id()));
  line("Then gate ", fmt::format("{} accept {}", CommandAsTyped(), destination.id()));
}

int HardenCommand(const HardenOptions& options) {
  const Settings operators = SettingsWithoutGate();
  const Product original = FindProduct(LoadProducts(operators), options.product);
  if (!original.problem.empty()) throw Error(original.problem);
  RedactKeysOf(original);
  const RemedyBook book(DataFolder() / "catalogues");
  const Wishes wishes{CellsMeantBy(options.kept_open, original), options.is_tight};
  const std::vector<Workload> workloads = WorkloadsOf(original, options.workloads);
  const ScratchRun scratch(operators.results / "harden");
  try {
    DialectOf(original);
  } catch (const Unavailable& obstacle) {
    AdviseInWords(book, original, obstacle.what());
  }
  const Destination destination(operators, original, options.export_folder, options.may_replace);
  if (options.is_tight && geteuid() != 0) {
    Fail("--tight needs root, to trace the workloads and to read the filter back; use sudo");
  }
  if (options.is_tight) RequireStrace();

  // The file that is to be replaced may be broken, which would fail each run.
  const fs::path drafts = scratch.state().plan() / "drafts";
  WriteFile(drafts / (destination.id() + ".yaml"),
            FormatKeys(operators, original, original.document));
  setenv(kDraftsVariable, drafts.c_str(), 1);

  // The work comes first, since what it leaves in the workspace bears on the cells.
  const Work work(scratch.state(), original, book, workloads, operators.slowdown);
  const Cells before = MeasureOriginal(original);
  work.HandOverNewFiles();
  SuiteBench bench(LoadSettings(), original, work);
  const Hardening hardening = Harden(book, before, wishes, bench);

  EngineExport exported =
      options.export_folder.empty() ? EngineExport() : ExportHardened(original, hardening.choice);
  for (const std::string& folder : original.document.value("workspace", Strings())) {
    if (!IsIn(destination.export_folder(), ResolvedPath(folder))) continue;
    exported.notices.emplace_back(
        "The export lies in the workspace, where the guest may change it. Move it out.");
  }
  destination.Write(FormatHardenedFile(operators, original, book, hardening), exported);
  Document document;
  AddHardening(book, hardening, wishes, document);
  Print(document);
  PrintWhatWasWritten(destination, exported);
  return kExitFine;
}

void DeclareHarden(Usage& usage) {
  const auto options = std::make_shared<HardenOptions>();
  usage.Option("product", options->product, "The product to harden, which stays as it is")
      .Require("product")
      .Option("--workload", options->workloads,
              "A command that must still run in the guest; repeatable")
      .Option("--keep", options->kept_open, "A cell to leave open; repeatable")
      .Flag("--tight", options->is_tight,
            "Allow only the syscalls that the workloads are traced to use")
      .Option("--export", options->export_folder,
              "A folder for the result in the engine's own terms")
      .Flag("--force", options->may_replace, "Replace files that exist")
      .Footer(
          "It writes products/hardened-PRODUCT.yaml in your configuration folder.\n"
          "Exit status: 0 written, whatever is still open; 2 could not do it.")
      .Action(
          [options] { return WithCleanUpAfterSignal([&] { return HardenCommand(*options); }); });
}

const Subcommand kHarden("harden", "Write a hardened product, and prove it by measuring",
                         DeclareHarden);

}  // namespace
}  // namespace sm
