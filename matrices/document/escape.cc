#include "matrices/document/escape.h"

#include <cctype>

#include <fmt/format.h>

#include "matrices/support/legible.h"
#include "matrices/support/text.h"

namespace sm {
namespace {

bool IsWordCharacter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }

bool IsOneOf(char c, std::string_view characters) {
  return characters.find(c) != std::string_view::npos;
}

// Punctuation is left alone where Markdown gives it no meaning, so that the source stays readable.
bool IsMarkdownSyntax(std::string_view text, size_t at) {
  const std::string_view before = text.substr(0, at);
  const char next = at + 1 < text.size() ? text[at + 1] : '\0';
  const bool follows_number = before.find_first_not_of("0123456789 ") == std::string_view::npos;
  switch (text[at]) {
    case '_':
      return before.empty() || !IsWordCharacter(before.back()) || !IsWordCharacter(next);
    case ':':
      return next != ' ' && next != '\0';
    case '.':
      return before.ends_with("www") || (follows_number && !before.empty() && next == ' ');
    case ')':
      return follows_number && !before.empty() && next == ' ';
    case '-':
    case '+':
    case '=':
      return Trim(before).empty();
    default:
      return IsOneOf(text[at], "\\`*[]<>|~&#$!");
  }
}

}  // namespace

std::string EscapeHtml(std::string_view text) {
  std::string escaped;
  for (const char c : Legible(text)) {
    if (IsOneOf(c, "&<>\"'")) {
      escaped += fmt::format("&#{};", static_cast<int>(c));
    } else {
      escaped += c;
    }
  }
  return escaped;
}

std::string EscapeMarkdown(std::string_view text) {
  const std::string legible = Legible(text);
  std::string escaped;
  for (size_t i = 0; i < legible.size(); ++i) {
    if (IsMarkdownSyntax(legible, i)) escaped += '\\';
    escaped += legible[i];
    // Addresses and mentions are linked after backslashes are gone; a zero-width space stops that.
    if (legible[i] == '@') escaped += "&#8203;";
  }
  return escaped;
}

std::string EscapeCsv(std::string_view text) {
  std::string field;
  bool could_start_cell = true;
  for (const char c : Legible(text)) {
    if (could_start_cell && IsOneOf(c, "=+-@")) field += '\'';
    // Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
    could_start_cell = c == ';' || (could_start_cell && IsOneOf(c, " \""));
    field.append(c == '"' ? 2 : 1, c);
  }
  return field.find_first_of(",;\"") == std::string::npos ? field : '"' + field + '"';
}

std::string EscapeSarif(std::string_view text) {
  std::string escaped;
  for (const char c : Legible(text)) {
    if (IsOneOf(c, "[]\\")) escaped += '\\';
    escaped.append(IsOneOf(c, "{}") ? 2 : 1, c);
  }
  return escaped;
}

std::string EscapeName(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (IsWordCharacter(c) || IsOneOf(c, ".-_")) {
      escaped += c;
    } else {
      escaped += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return escaped;
}

}  // namespace sm
