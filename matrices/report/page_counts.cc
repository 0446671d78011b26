// The page's counts, which keep the host's kernel apart from a sandbox's own.
#include <algorithm>

#include "matrices/document/document.h"
#include "matrices/qualification/worst.h"
#include "matrices/report/count_table.h"
#include "matrices/report/page.h"

namespace sm {
namespace {

// A cell without a verdict could reach either kernel, so it widens both ranges.
Fact CountOnKernel(const ProductView& view, Fact fact, bool on_own) {
  const auto on_other = static_cast<double>(std::erase_if(fact.counted, [&](const auto& key) {
    return ReachesOnlyOwnKernel(*view.Find(key)) != on_own;
  }));
  fact.low -= on_other;
  fact.high -= on_other;
  return fact;
}

void AddKernelRows(const std::string& name, const std::string& noun, const std::string& host,
                   CountTable& counts) {
  for (const bool on_own : {false, true}) {
    const Span kernel =
        on_own ? Span{"◇ only its own kernel", Tone::kStrong} : Span{"▲ " + host, Tone::kExposed};
    counts.AddRow({{noun + " that reach "}, kernel}, [&](const ProductView& view) {
      return CountOrNothing(CountOnKernel(view, view.facts.at(name), on_own));
    });
  }
}

}  // namespace

std::string RenderCountTable(const Analysis& analysis) {
  CountTable counts(analysis, "Counts", Text("–", Tone::kMuted));
  counts.AddFactRows({"secrets", "outside_writes", "host_services", "inherited"});
  AddKernelRows("primitives", "primitives, of 14,", "the host's kernel", counts);
  AddKernelRows("extra_primitives", "extra surface probes", "the host or its kernel", counts);
  counts.AddFactRows({"leaks", "extra_leaks", "default_layers", "failed_layers"});
  counts.AddTraitRows();
  if (counts.table().rows.empty()) return "";
  Document document;
  document.AddTable(counts.table());
  document.Note(
      "A range such as \"3 to 5\" allows for cells without a verdict, and – was not measured. The "
      "rows may not be summed.");
  return R"(<div class="counts">)" + RenderHtmlBlocks(document) + "</div>";
}

}  // namespace sm
