#include "matrices/support/date.h"

#include <fmt/format.h>

#include "matrices/support/text.h"

namespace sm {

std::optional<Date> ParseDate(std::string_view text) {
  if (text.size() != 10 || text[4] != '-' || text[7] != '-') return std::nullopt;
  const int64_t year = ParseInteger(text.substr(0, 4)).value_or(0);
  const int64_t month = ParseInteger(text.substr(5, 2)).value_or(0);
  const int64_t day = ParseInteger(text.substr(8, 2)).value_or(0);
  if (year < 1 || month < 1 || day < 1) return std::nullopt;
  const std::chrono::year_month_day date(std::chrono::year(static_cast<int>(year)),
                                         std::chrono::month(static_cast<unsigned>(month)),
                                         std::chrono::day(static_cast<unsigned>(day)));
  if (!date.ok()) return std::nullopt;
  return Date(date);
}

std::string FormatDate(Date date) {
  const std::chrono::year_month_day parts(date);
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(parts.year()),
                     static_cast<unsigned>(parts.month()), static_cast<unsigned>(parts.day()));
}

Date Today() { return std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()); }

std::string Timestamp() {
  const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  const Date day = std::chrono::floor<std::chrono::days>(now);
  const std::chrono::hh_mm_ss time(now - day);
  return fmt::format("{}T{:02}:{:02}:{:02}Z", FormatDate(day), time.hours().count(),
                     time.minutes().count(), time.seconds().count());
}

}  // namespace sm
