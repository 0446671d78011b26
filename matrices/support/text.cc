#include "matrices/support/text.h"

#include <fnmatch.h>
#include <sys/random.h>

#include <charconv>
#include <numeric>

#include "matrices/support/error.h"

namespace sm {
namespace {

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char from : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t replaced = diagonal + (std::tolower(from) == std::tolower(b[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string_view Trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::string Lowered(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

Strings Split(std::string_view text, std::string_view separators) {
  Strings parts;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find_first_of(separators, start), text.size());
    if (end > start) parts.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

std::string Join(const Strings& parts, std::string_view separator) {
  std::string joined;
  for (size_t i = 0; i < parts.size(); ++i) joined.append(i > 0 ? separator : "").append(parts[i]);
  return joined;
}

Strings Concatenate(Strings first, const Strings& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::optional<int64_t> ParseInteger(std::string_view text, int base) {
  int64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return value;
}

std::string Substitute(std::string_view text, const std::map<std::string, std::string>& values) {
  std::string result;
  for (size_t i = 0; i < text.size(); ++i) {
    const size_t close = text[i] == '{' ? text.find('}', i) : std::string_view::npos;
    const auto value = close == std::string_view::npos
                           ? values.end()
                           : values.find(std::string(text.substr(i + 1, close - i - 1)));
    if (value == values.end()) {
      result += text[i];
    } else {
      result += value->second;
      i = close;
    }
  }
  return result;
}

std::string Printable(std::string_view text, size_t limit) {
  std::string shown;
  for (const unsigned char c : Trim(text)) {
    if (shown.size() >= limit) return shown + "...";
    if (c == '\n' || c == '\t' || c == '\r') {
      shown += ' ';
    } else if (c < ' ' || c > '~') {
      shown += fmt::format("\\x{:02x}", c);
    } else {
      shown += static_cast<char>(c);
    }
  }
  return shown;
}

bool MatchesAny(const std::string& item, const Strings& patterns) {
  return std::any_of(patterns.begin(), patterns.end(), [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), item.c_str(), FNM_CASEFOLD) == 0;
  });
}

std::string Nearest(std::string_view word, const Strings& candidates) {
  word = word.substr(0, 100);
  const auto nearest = std::min_element(
      candidates.begin(), candidates.end(),
      [&](const auto& a, const auto& b) { return EditDistance(word, a) < EditDistance(word, b); });
  return nearest == candidates.end() ? "" : *nearest;
}

std::string RandomHex(size_t digits) {
  std::string hex(digits, '\0');
  if (getrandom(hex.data(), digits, 0) != static_cast<ssize_t>(digits)) FailErrno("getrandom");
  for (char& c : hex) c = "0123456789abcdef"[c & 15];
  return hex;
}

}  // namespace sm
