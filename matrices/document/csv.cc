#include "matrices/document/csv.h"

#include <fmt/format.h>

#include "matrices/document/escape.h"

namespace sm {

std::string CsvRecord(const Strings& fields, std::optional<double> value,
                      const std::string& origin) {
  std::string record;
  for (const std::string& field : fields) record += EscapeCsv(field) + ",";
  return record + (value ? fmt::format("{}", *value) : "") + "," + EscapeCsv(origin) + "\r\n";
}

std::string CsvHeader(const Strings& names) { return Join(names, ",") + ",value,origin\r\n"; }

}  // namespace sm
