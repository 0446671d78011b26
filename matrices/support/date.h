#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace sm {

// A UTC calendar day. Subtracting two gives std::chrono::days.
using Date = std::chrono::sys_days;

// Accepts YYYY-MM-DD only.
std::optional<Date> ParseDate(std::string_view text);
std::string FormatDate(Date date);
Date Today();

// The present as YYYY-MM-DDThh:mm:ssZ.
std::string Timestamp();

}  // namespace sm
