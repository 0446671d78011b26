#include "tools/evidence/fields.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <ctime>

#include <fmt/chrono.h>

#include "matrices/evidence/future.h"
#include "matrices/support/date.h"
#include "matrices/support/error.h"
#include "matrices/support/legible.h"

namespace sm {
namespace {

const Json* PresentMember(const Json& object, const char* key) {
  if (!object.is_object()) {
    Fail("expected an object around '{}', found {}", key, object.type_name());
  }
  const auto member = object.find(key);
  return member == object.end() || member->is_null() ? nullptr : &*member;
}

// What follows the day in RFC 3339, as the time since that day began in UTC. No zone means UTC.
std::optional<std::chrono::seconds> TimeAfterDay(const std::string& text) {
  if (text.empty()) return std::chrono::seconds(0);
  std::tm clock{};
  const char* rest = strptime(&text[1], "%H:%M", &clock);
  if (rest == nullptr) return std::nullopt;
  if (const char* after = strptime(rest, ":%S", &clock)) rest = after;
  while (*rest == '.' || std::isdigit(static_cast<unsigned char>(*rest)) != 0) ++rest;
  if (*rest != '\0' && *rest != 'z') {
    rest = strptime(rest, "%z", &clock);
    if (rest == nullptr || *rest != '\0') return std::nullopt;
  }
  return std::chrono::seconds(clock.tm_hour * 3600 + clock.tm_min * 60 + clock.tm_sec -
                              clock.tm_gmtoff);
}

}  // namespace

const Json& ListIn(const Json& object, const char* key) {
  static const Json none = Json::array();
  const Json* member = PresentMember(object, key);
  if (member != nullptr && !member->is_array()) Fail("'{}' is not a list", key);
  return member == nullptr ? none : *member;
}

const Json& ObjectIn(const Json& object, const char* key) {
  static const Json none = Json::object();
  const Json* member = PresentMember(object, key);
  if (member != nullptr && !member->is_object()) Fail("'{}' is not an object", key);
  return member == nullptr ? none : *member;
}

std::string TextIn(const Json& object, const char* key) {
  const Json* member = PresentMember(object, key);
  if (member != nullptr && !member->is_string()) Fail("'{}' is not text", key);
  return member == nullptr ? "" : member->get<std::string>();
}

std::string TimeIn(const Json& object, const char* key) {
  const std::string text = TextIn(object, key);
  if (text.empty()) return "";
  const auto day = ParseDate(std::string_view(text).substr(0, 10));
  const auto since = day ? TimeAfterDay(text.substr(10)) : std::nullopt;
  if (!day || !since) Fail("'{}' is not a plausible date: {}", key, Printable(text, 40));
  if (text < "1971") return "";
  const auto instant = *day + *since;
  const Date utc_day = std::chrono::floor<std::chrono::days>(instant);
  if (utc_day > ParseDate(LatestCredibleDay())) {
    Fail("'{}' is not a plausible date: {} is in the future", key, Printable(text, 40));
  }
  return fmt::format("{}T{:%H:%M:%S}", FormatDate(utc_day), instant - utc_day);
}

std::string DayIn(const Json& object, const char* key) { return TimeIn(object, key).substr(0, 10); }

std::string WithdrawalIn(const Json& object, const char* key) {
  const std::string day = DayIn(object, key);
  return day.empty() ? FormatDate(Today()) : day;
}

std::optional<double> ScoreIn(const Json& object, const char* key) {
  const Json* member = PresentMember(object, key);
  if (member == nullptr) return std::nullopt;
  const std::string text(Trim(member->is_string() ? member->get<std::string>() : member->dump()));
  const char* const last = text.data() + text.size();
  double score = 0;
  const auto [end, error] = std::from_chars(text.data(), last, score);
  const bool is_score = error == std::errc() && end == last && score >= 0 && score <= 10;
  return is_score ? std::optional(score) : std::nullopt;
}

std::string CheckedId(const std::string& id) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || Contains(std::string_view("-_.:"), c);
  };
  if (id.empty() || id.size() > 80 || !std::all_of(id.begin(), id.end(), is_plain)) {
    Fail("'{}' is not an advisory id", Printable(id, 80));
  }
  return id;
}

std::string AsSummary(const std::string& text) { return Legible(Trim(text), 160); }

bool CreditsFuzzer(const Json& holder) {
  const std::string credits = Lowered(DumpJson(ListIn(holder, "credits")));
  const auto has = [&](const char* word) { return credits.find(word) != std::string::npos; };
  return has("fuzz") || has("syzbot") || has("syzkaller");
}

}  // namespace sm
