#include "matrices/report/count_table.h"

#include <utility>
#include <vector>

namespace sm {

CountTable::CountTable(const Analysis& analysis, std::string title, Line no_entry)
    : analysis_(analysis),
      no_entry_(std::move(no_entry)),
      table_{.header = {std::move(title)}, .splits = true} {
  for (const ProductView& view : analysis.products) {
    if (view.ran) table_.header.push_back(view.id());
  }
}

void CountTable::AddRow(Line label,
                        const std::function<std::string(const ProductView&)>& entry_of) {
  std::vector<Line> row = {std::move(label)};
  bool has_any = false;
  for (const ProductView& view : analysis_.products) {
    if (!view.ran) continue;
    const std::string entry = entry_of(view);
    has_any |= !entry.empty();
    row.push_back(entry.empty() ? no_entry_ : Text(entry));
  }
  if (has_any) table_.rows.push_back(std::move(row));
}

void CountTable::AddFactRows(const Strings& names) {
  for (const std::string& name : names) {
    AddRow(Text(FactNamed(name).label),
           [&](const ProductView& view) { return CountOrNothing(view.facts.at(name)); });
  }
}

void CountTable::AddTraitRows() {
  AddRow(Text("guest user"),
         [](const ProductView& view) { return OrEmpty(view.record->traits.guest_user); });
  AddRow(Text("accelerator"), [](const ProductView& view) {
    return std::string(NameOr(view.record->traits.accelerator, ""));
  });
}

std::string CountOrNothing(const Fact& fact) { return fact.examined.empty() ? "" : Describe(fact); }

}  // namespace sm
