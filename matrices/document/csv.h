#pragma once

#include <optional>
#include <string>

#include "matrices/support/text.h"

namespace sm {

// One record, with its CRLF. Only a measurement's `value`, the last field, is not treated as text.
std::string CsvRecord(const Strings& fields, std::optional<double> value);

std::string CsvHeader(const Strings& names);

}  // namespace sm
