// The product-by-probe matrix as tables, and its counts.
#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "matrices/declarations/axes.h"
#include "matrices/qualification/worst.h"
#include "matrices/report/count_table.h"
#include "matrices/report/sections.h"
#include "matrices/report/wording.h"

namespace sm {
namespace {

using Views = std::vector<const ProductView*>;
using Rows = std::vector<const Cell*>;

Line MatrixText(const Cell* cell) {
  if (cell == nullptr) return Text("-", Tone::kMuted);
  const Tone tone = ToneOf(*cell);
  const char* mark = tone == Tone::kBad ? "!" : tone == Tone::kExposed ? "*" : "";
  if (ReachesOnlyOwnKernel(*cell)) {
    return {{.text = fmt::format("{}own kernel", mark),
             .tone = tone == Tone::kBad ? tone : Tone::kPlain,
             .anchor = cell->name()}};
  }
  return {{.text = mark + ShortText(*cell), .tone = tone, .anchor = cell->name()}};
}

// The products that have anything to show in these rows.
Views ViewsWith(const Analysis& analysis, const Rows& rows) {
  Views views;
  for (const ProductView& view : analysis.products) {
    const bool has_any = std::any_of(rows.begin(), rows.end(), [&](const Cell* row) {
      const Cell* cell = view.Find(row->key());
      return cell != nullptr && (view.ran || cell->finding.verdict != Verdict::kSkipped);
    });
    if (has_any) views.push_back(&view);
  }
  return views;
}

std::string GroupTitle(const Cell& row) {
  if (row.kind == "documentary") return "";
  if (row.kind == "benchmark" && row.axis == kSurfaceAxis) return "surface, measured";
  if (row.axis == kContainmentAxis) return MarkedIfOurs(row.axis, row.axis);
  return row.axis + (row.set == "study" ? "" : ", extra");
}

Table ProbesByProduct(const std::string& title, const Rows& rows, const Views& views) {
  Table table{.header = {title}, .splits = true};
  for (const ProductView* view : views) table.header.push_back(view->id());
  for (const Cell* row : rows) {
    auto& line = table.rows.emplace_back(std::vector<Line>{Text(row->probe)});
    for (const ProductView* view : views) line.push_back(MatrixText(view->Find(row->key())));
  }
  return table;
}

// Documentary cells are few and every product has them, so here a product is a row.
Table ProductsByProbe(const Rows& rows, const Views& views) {
  Table table{.header = {"documentary"}, .splits = true};
  for (const Cell* row : rows) table.header.push_back(row->key());
  for (const ProductView* view : views) {
    auto& line = table.rows.emplace_back(std::vector<Line>{Text(view->id())});
    for (const Cell* row : rows) line.push_back(MatrixText(view->Find(row->key())));
  }
  return table;
}

// Empty if no primitive was measured.
std::string AnsweringKernel(const ProductView& view) {
  const Fact& primitives = view.facts.at("primitives");
  if (primitives.examined.empty()) return "";
  std::set<std::string> kernels;
  for (const std::string& key : primitives.counted) {
    kernels.emplace(NameOr(view.Find(key)->finding.kernel, "unknown"));
  }
  return kernels.empty() ? "-" : Join(Strings(kernels.begin(), kernels.end()));
}

void AddCounts(const Analysis& analysis, Document& document) {
  CountTable counts(analysis, "counts", Text("-"));
  counts.AddFactRows({"secrets", "outside_writes", "host_services", "inherited", "primitives"});
  counts.AddRow(Text("kernel that answers them"), AnsweringKernel);
  counts.AddFactRows({"extra_primitives", "leaks", "extra_leaks", "failed_layers"});
  counts.AddTraitRows();
  document.AddTable(counts.table());
}

}  // namespace

void AddMatrix(const Analysis& analysis, Document& document) {
  const Rows rows = ProbeRows(analysis);
  if (ViewsWith(analysis, rows).empty()) return;
  Strings titles;
  std::map<std::string, Rows> groups;
  for (const Cell* row : rows) {
    const std::string title = GroupTitle(*row);
    if (!groups.contains(title)) titles.push_back(title);
    groups[title].push_back(row);
  }
  document.Heading("Matrix");
  AddCounts(analysis, document);
  for (const std::string& title : titles) {
    const Views views = ViewsWith(analysis, groups[title]);
    if (views.empty()) continue;
    document.AddTable(title.empty() ? ProductsByProbe(groups[title], views)
                                    : ProbesByProduct(title, groups[title], views));
  }
  document.Note(
      "* is an accepted exposure, ! a failure, and - not run. \"own kernel\" is reachable, but a "
      "kernel of the sandbox's own answers. A range such as \"3 to 5\" allows for cells without a "
      "verdict.");
}

}  // namespace sm
