#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sm {

using Strings = std::vector<std::string>;

std::string_view Trim(std::string_view text);

std::string Lowered(std::string text);  // ASCII only.

// Splits at any of the separators and drops empty parts.
Strings Split(std::string_view text, std::string_view separators = " \t\n");
std::string Join(const Strings& parts, std::string_view separator = ", ");

Strings Concatenate(Strings first, const Strings& second);

// The whole text as a number, or nothing.
std::optional<int64_t> ParseInteger(std::string_view text, int base = 10);

// Replaces each "{name}" that `values` knows, and leaves other braces alone.
std::string Substitute(std::string_view text, const std::map<std::string, std::string>& values);

// Foreign text made safe for a log or a terminal: one inert line of ASCII, cut at `limit`.
std::string Printable(std::string_view text, size_t limit = 400);

// Whether one of the shell patterns matches, in any case.
bool MatchesAny(const std::string& item, const Strings& patterns);

// The candidate with the smallest edit distance from `word`; empty if there are none.
std::string Nearest(std::string_view word, const Strings& candidates);

// The candidate that `word` is, but for its case and a slip of the pen; two, in a long name.
std::optional<std::string> Intended(std::string_view word, const Strings& candidates);

// Random lower-case hexadecimal digits, for unique names.
std::string RandomHex(size_t digits);

template <typename Range, typename Value>
bool Contains(const Range& range, const Value& value) {
  return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

}  // namespace sm
