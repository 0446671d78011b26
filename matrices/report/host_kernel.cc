// The host kernel's CVEs that each product leaves within reach, and what would remove them.
#include <algorithm>

#include <fmt/format.h>

#include "matrices/report/sections.h"
#include "matrices/report/wording.h"

namespace sm {
namespace {

constexpr size_t kKernelCvesNamed = 4;

// The cells that have a list, in the products' order.
std::vector<const Cell*> KernelCells(const Analysis& analysis) {
  std::vector<const Cell*> cells;
  for (const ProductView& view : analysis.products) {
    const Cell* cell = view.Find(kHostKernelCell);
    if (cell != nullptr && cell->finding.host_kernel.within_reach) cells.push_back(cell);
  }
  return cells;
}

std::vector<Line> KernelRow(const Cell& cell) {
  const KernelFinding& found = cell.finding.host_kernel;
  const Strings advice = found.Advice(1);
  const bool is_apart = cell.finding.has_own_kernel() && found.within_reach == 0;
  return {
      {{.text = cell.product, .links_to = cell.name()}},
      Text(is_apart ? "own kernel" : std::to_string(found.within_reach.value_or(0)), ToneOf(cell)),
      Text(is_apart ? "-" : std::to_string(OrEmpty(found.exploited).size())),
      Text(advice.empty() ? "-" : advice.front())};
}

std::string KernelListNote(const Finding& finding) {
  const KernelFinding& found = finding.host_kernel;
  const auto& dates = OrEmpty(finding.documentary.known_through);
  return fmt::format(
      "The host's kernel {} has or may have {} of the {} CVEs on the list of {}, which holds those "
      "in CISA's KEV catalogue and those shown in kernelCTF. A product is clear if its guest "
      "reaches none of this list, which says nothing of other flaws. A guest with its own kernel "
      "does not "
      "call the host's directly. Entry points are model-labelled.",
      OrEmpty(finding.documentary.version), found.unfixed.value_or(0), found.listed.value_or(0),
      dates.empty() ? "an unknown date" : dates.begin()->second);
}

}  // namespace

std::vector<Item> ListExploitedKernelFlaws(const Analysis& analysis) {
  Strings products;
  Strings ids;
  const std::vector<const Cell*> cells = KernelCells(analysis);
  for (const Cell* cell : cells) {
    const Strings& exploited = OrEmpty(cell->finding.host_kernel.exploited);
    if (exploited.empty()) continue;
    products.push_back(cell->product);
    // The newest first.
    for (const std::string& id : Strings(exploited.rbegin(), exploited.rend())) {
      if (!Contains(ids, id)) ids.push_back(id);
    }
  }
  if (ids.empty()) return {};
  std::string text =
      fmt::format("The host's kernel has or may have {}, in KEV and within reach of {}.",
                  JoinFirst(ids, kKernelCvesNamed), Join(products));
  for (const std::string& note : OrEmpty(cells.front()->finding.host_kernel.notes)) {
    text += fmt::format(" Note: {}.", note);
  }
  return {Labelled("EXPLOITED", Tone::kBad, text)};
}

void AddHostKernel(const Analysis& analysis, Document& document) {
  const std::vector<const Cell*> cells = KernelCells(analysis);
  if (cells.empty()) return;
  document.Heading("The host kernel's CVEs");
  Table table{.header = {"product", "within reach", "in KEV", "removes the most"}};
  for (const Cell* cell : cells) table.rows.push_back(KernelRow(*cell));
  document.AddTable(std::move(table));
  document.Note(KernelListNote(cells.front()->finding));
  for (const std::string& note : OrEmpty(cells.front()->finding.host_kernel.notes)) {
    document.Note(fmt::format("Note: {}.", note));
  }
}

Item ListKernelAdvice(const ProductView& view) {
  Item item{Text("Kernel CVEs within reach, and how many each action removes", Tone::kStrong)};
  const Cell* cell = view.Find(kHostKernelCell);
  if (cell == nullptr || cell->finding.host_kernel.within_reach.value_or(0) == 0) return item;
  const KernelFinding& found = cell->finding.host_kernel;
  Strings ids = cell->finding.items;
  for (std::string& id : ids) {
    if (Contains(OrEmpty(found.exploited), id)) id += " (KEV)";
  }
  item.details.push_back(Text(Join(ids)));
  for (const std::string& advice : found.Advice(SIZE_MAX)) item.details.push_back(Text(advice));
  return item;
}

}  // namespace sm
