#include "matrices/support/text.h"

#include <fnmatch.h>
#include <sys/random.h>

#include <charconv>
#include <numeric>

#include "matrices/support/error.h"
#include "matrices/support/inert.h"

namespace sm {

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
    if (shown.size() >= limit) return Inert(shown + "...");
    if (c == '\n' || c == '\t' || c == '\r') {
      shown += ' ';
    } else if (c < ' ' || c > '~') {
      shown += fmt::format("\\x{:02x}", c);
    } else {
      shown += static_cast<char>(c);
    }
  }
  return Inert(std::move(shown));
}

bool MatchesAny(const std::string& item, const Strings& patterns) {
  return std::any_of(patterns.begin(), patterns.end(), [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), item.c_str(), FNM_CASEFOLD) == 0;
  });
}

namespace {

// In any case. Two neighbours that changed places count as one edit.
size_t EditDistance(std::string_view first, std::string_view second) {
  const std::string a = Lowered(std::string(first));
  const std::string b = Lowered(std::string(second));
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<size_t> last = row;
  std::vector<size_t> before_last = row;
  for (size_t i = 1; i <= a.size(); ++i) {
    before_last.swap(last);
    last.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1), last[j] + 1, row[j - 1] + 1});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before_last[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string Nearest(std::string_view word, const Strings& candidates) {
  word = word.substr(0, 100);
  const auto nearest = std::min_element(
      candidates.begin(), candidates.end(),
      [&](const auto& a, const auto& b) { return EditDistance(word, a) < EditDistance(word, b); });
  return nearest == candidates.end() ? "" : *nearest;
}

std::optional<std::string> Intended(std::string_view word, const Strings& candidates) {
  constexpr size_t kLongName = 8;
  std::string nearest = Nearest(word, candidates);
  const size_t slips = nearest.size() >= kLongName ? 2 : 1;
  if (nearest.empty() || EditDistance(word.substr(0, 100), nearest) > slips) return std::nullopt;
  return nearest;
}

std::string RandomHex(size_t digits) {
  std::string hex(digits, '\0');
  if (getrandom(hex.data(), digits, 0) != static_cast<ssize_t>(digits)) FailErrno("getrandom");
  for (char& c : hex) c = "0123456789abcdef"[c & 15];
  return hex;
}

}  // namespace sm
