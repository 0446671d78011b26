// `sandbox-matrix doctor`: what can run here, and for the rest what is missing.
#include <unistd.h>

#include <memory>

#include "fixtures/keeper/channel.h"
#include "fixtures/keeper/kept_sandbox.h"
#include "fixtures/sandbox/redact_keys.h"
#include "matrices/plan/plan.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "matrices/support/legible.h"
#include "tools/cli/subcommand.h"

namespace sm {
namespace {

void DescribeHost(const Settings& settings) {
  fmt::print("Host\n  kernel   {}\n  user     {}\n  config   {}\n  results  {}\n",
             HostKernelRelease(), geteuid() == 0 ? "root" : "not root",
             settings.config.value_or("none; set SANDBOX_MATRIX_CONFIG to keep baselines").string(),
             settings.results.string());
  fmt::print("  ctest    {}\n",
             FindProgram("ctest").value_or("missing; install the package cmake").string());
  fmt::print("  strace   {}\n",
             FindProgram("strace").value_or("missing; the syscall footprints need it").string());
  for (const RunState& run : RunState::All()) {
    if (run.IsLive()) continue;
    for (const Slot& slot : run.Slots()) {
      if (!fs::exists(slot.record())) continue;
      fmt::print("  a sandbox of {} is left over; run `sandbox-matrix clean`\n",
                 slot.folder.stem().string());
    }
  }
}

// An installed engine may still be unable to start, so readiness is shown by a boot.
Json Examine(const Product& product, const RunState& run, const Settings& settings, bool boots) {
  if (!product.problem.empty()) return {{"error", product.problem}};
  RedactKeysOf(product);
  return ReplyOf([&]() -> Json {
    if (!boots) return {{"installed", product.engine() + " " + CheckProduct(product).version}};
    KeptSandbox sandbox(run, product, KeptSandbox::Use::kPrivate, settings.slowdown);
    const SandboxInfo info = sandbox.Boot();
    sandbox.Destroy();
    return {{"ready", fmt::format("{} {}; the {} kernel answers", product.engine(),
                                  info.engine_version, NameOf(sandbox.kernel()))}};
  });
}

int Doctor(const Strings& only, bool boots) {
  const Settings settings = LoadSettings();
  const Plan plan = MakePlan(settings);
  const std::vector<Product> products = LoadProducts(settings);
  for (const std::string& id : only) FindProduct(products, id);
  DescribeHost(settings);

  fmt::print("\nProducts\n");
  bool is_well = plan.problems.empty();
  const RunState run = RunState::Create(getpid());
  for (const PlannedProduct& planned : plan.products) {
    const Product& product = planned.product;
    if (!only.empty() && !Contains(only, product.id)) continue;
    std::fflush(stdout);
    const Json finding = Examine(product, run, settings, boots);
    const bool is_missed =
        finding.contains("unavailable") && Contains(settings.required, product.id);
    fmt::print("  {:<18} {:<12} {}{}\n", product.id, finding.begin().key(),
               Printable(RedactKnownKeys(finding.front()).get<std::string>(), 2000),
               is_missed ? " (required)" : "");
    is_well &= !finding.contains("error") && !is_missed;
  }
  run.RemoveIfEmpty();
  for (const std::string& problem : plan.problems) fmt::print(stderr, "{}\n", Legible(problem));
  return is_well ? kExitFine : kExitCouldNot;
}

const Subcommand kDoctor("doctor", "Say what can run here, and what is missing", [](Usage& usage) {
  auto only = std::make_shared<Strings>();
  auto no_boot = std::make_shared<bool>();
  usage.Option("products", *only, "Only these products")
      .Flag("--no-boot", *no_boot, "Only look for the engines; start no sandbox")
      .Action([only, no_boot] { return Doctor(*only, !*no_boot); });
});

}  // namespace
}  // namespace sm
