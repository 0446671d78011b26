// A table of figures, with a column for each product that ran.
#pragma once

#include <functional>
#include <string>

#include "matrices/document/document.h"
#include "matrices/qualification/analysis.h"

namespace sm {

// A row in which no product has an entry is left out.
class CountTable {
 public:
  // `no_entry` stands in for an entry that is "".
  CountTable(const Analysis& analysis, std::string title, Line no_entry);

  void AddRow(Line label, const std::function<std::string(const ProductView&)>& entry_of);
  void AddFactRows(const Strings& names);
  void AddTraitRows();

  const Table& table() const { return table_; }

 private:
  const Analysis& analysis_;
  Line no_entry_;
  Table table_;
};

// Empty if none of the fact's cells had a verdict.
std::string CountOrNothing(const Fact& fact);

}  // namespace sm
