// The page's counts, which keep the host's kernel apart from a sandbox's own.
#include <algorithm>
#include <functional>

#include "matrices/document/document.h"
#include "matrices/qualification/worst.h"
#include "matrices/report/page.h"

namespace sm {
namespace {

// A product's entry in a row, or "" if it has none.
using CountText = std::function<std::string(const ProductView&)>;

// Adds nothing if no product has an entry.
void AddCountRow(const Analysis& analysis, Line label, const CountText& text_of, Table& table) {
  std::vector<Line> row = {std::move(label)};
  bool has_any = false;
  for (const ProductView& view : analysis.products) {
    if (!view.ran) continue;
    const std::string text = text_of(view);
    has_any |= !text.empty();
    row.push_back(text.empty() ? Text("–", Tone::kMuted) : Text(text));
  }
  if (has_any) table.rows.push_back(std::move(row));
}

std::string CountOrNothing(const Fact& fact) { return fact.examined.empty() ? "" : Describe(fact); }

// A cell without a verdict could reach either kernel, so it widens both ranges.
Fact CountOnKernel(const ProductView& view, Fact fact, bool on_own) {
  const auto on_other = static_cast<double>(std::erase_if(fact.counted, [&](const auto& key) {
    return ReachesOnlyOwnKernel(*view.Find(key)) != on_own;
  }));
  fact.low -= on_other;
  fact.high -= on_other;
  return fact;
}

void AddFactRows(const Analysis& analysis, const Strings& names, Table& table) {
  for (const std::string& name : names) {
    AddCountRow(
        analysis, Text(FactNamed(name).label),
        [&](const ProductView& view) { return CountOrNothing(view.facts.at(name)); }, table);
  }
}

void AddKernelRows(const Analysis& analysis, const std::string& name, const std::string& noun,
                   const std::string& host, Table& table) {
  for (const bool on_own : {false, true}) {
    const Span kernel =
        on_own ? Span{"◇ only its own kernel", Tone::kStrong} : Span{"▲ " + host, Tone::kExposed};
    AddCountRow(
        analysis, {{noun + " that reach "}, kernel},
        [&](const ProductView& view) {
          return CountOrNothing(CountOnKernel(view, view.facts.at(name), on_own));
        },
        table);
  }
}

}  // namespace

std::string RenderCountTable(const Analysis& analysis) {
  Table table{.header = {"Counts"}};
  for (const ProductView& view : analysis.products) {
    if (view.ran) table.header.push_back(view.id());
  }
  AddFactRows(analysis, {"secrets", "outside_writes", "host_services", "inherited"}, table);
  AddKernelRows(analysis, "primitives", "primitives, of 14,", "the host's kernel", table);
  AddKernelRows(analysis, "extra_primitives", "extra surface probes", "the host or its kernel",
                table);
  AddFactRows(analysis, {"leaks", "extra_leaks", "default_layers", "failed_layers"}, table);
  AddCountRow(
      analysis, Text("guest user"),
      [](const ProductView& view) { return OrEmpty(view.record->traits.guest_user); }, table);
  AddCountRow(
      analysis, Text("accelerator"),
      [](const ProductView& view) {
        return std::string(NameOr(view.record->traits.accelerator, ""));
      },
      table);
  if (table.rows.empty()) return "";
  Document document;
  document.AddTable(std::move(table));
  document.Note(
      "A range such as \"3 to 5\" allows for cells without a verdict, and – was not measured. The "
      "rows may not be summed.");
  return R"(<div class="counts">)" + RenderHtmlBlocks(document) + "</div>";
}

}  // namespace sm
