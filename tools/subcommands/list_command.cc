// `sandbox-matrix list`: the cells, products or probes that are declared.
#include <memory>

#include "matrices/plan/plan.h"
#include "matrices/support/error.h"
#include "matrices/support/legible.h"
#include "tools/cli/subcommand.h"

namespace sm {
namespace {

void ListProbes() {
  for (const Probe& probe : LoadCatalogue()) {
    fmt::print("{}.{}{}\n  checks: {}\n  why:    {}\n  remedy: {}\n", probe.axis, probe.id,
               probe.set == "study" ? " (from the study)" : "", probe.source, probe.purpose,
               probe.remedy);
  }
}

void ListProduct(const Product& product) {
  fmt::print("{:<20} {:<17} {}\n", product.id, product.engine_class(), product.engine());
  const std::string description = product.document.value("description", "");
  if (!description.empty()) fmt::print("  {}\n", Legible(Trim(description)));
}

int List(const std::string& what) {
  const Plan plan = MakePlan(LoadSettings());
  if (what == "probes") ListProbes();
  for (const PlannedProduct& planned : plan.products) {
    if (what == "products") ListProduct(planned.product);
    if (what != "cells") continue;
    for (const PlannedCell& cell : planned.cells) {
      fmt::print("{:<56} {}\n", Legible(cell.name()), Join(cell.labels(), " "));
    }
  }
  if (!plan.problems.empty()) throw Error(Join(plan.problems, "\n"));
  return kExitFine;
}

const Subcommand kList("list", "List the cells, products or probes", [](Usage& usage) {
  auto what = std::make_shared<std::string>("cells");
  usage.Choice("what", *what, {"cells", "products", "probes"}, "What to list; cells by default")
      .Action([what] { return List(*what); });
});

}  // namespace
}  // namespace sm
