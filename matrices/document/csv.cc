#include "matrices/document/csv.h"

#include <fmt/format.h>

#include "matrices/document/escape.h"

namespace sm {

std::string CsvRecord(const Strings& fields, std::optional<double> value) {
  std::string record;
  for (const std::string& field : fields) record += EscapeCsv(field) + ",";
  return record + (value ? fmt::format("{}", *value) : "") + "\r\n";
}

std::string CsvHeader(const Strings& names) { return Join(names, ",") + ",value\r\n"; }

}  // namespace sm
