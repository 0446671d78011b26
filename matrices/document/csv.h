#pragma once

#include <optional>
#include <string>

#include "matrices/support/text.h"

namespace sm {

// One record, with its CRLF. Only a measurement's `value` is not treated as text. The last
// field says whose axis the cell is on: "ours" or "study".
std::string CsvRecord(const Strings& fields, std::optional<double> value,
                      const std::string& origin = "");

std::string CsvHeader(const Strings& names);

}  // namespace sm
