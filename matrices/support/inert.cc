#include "matrices/support/inert.h"

#include <algorithm>

namespace sm {
namespace {

bool IsAscii(char c) { return static_cast<unsigned char>(c) < 0x80; }

// Where `word` ends, if the text has it at `at`; otherwise npos.
size_t EndOfWord(std::string_view text, size_t at, std::string_view word) {
  for (const char wanted : word) {
    while (at < text.size() && !IsAscii(text[at])) ++at;
    if (at >= text.size() || text[at] != wanted) return std::string_view::npos;
    ++at;
  }
  return at;
}

size_t FirstVisible(std::string_view line) {
  return std::ranges::find_if(line, [](char c) { return IsAscii(c) && c > ' '; }) - line.begin();
}

bool HasWordAt(std::string_view text, size_t at, std::string_view word) {
  return EndOfWord(text, at, word) != std::string_view::npos;
}

// A second "::" must follow, so an address such as "::1" is none.
bool IsColonCommand(std::string_view line) {
  for (size_t at = EndOfWord(line, FirstVisible(line), "::"); at < line.size(); ++at) {
    if (line[at] == ':' && HasWordAt(line, at, "::")) return true;
  }
  return false;
}

}  // namespace

bool OpensCommand(std::string_view line) { return HasWordAt(line, FirstVisible(line), "::"); }

std::string Inert(std::string line) {
  if (IsColonCommand(line)) line.replace(FirstVisible(line), 1, "\\x3a");
  if (line.find('#') == std::string::npos) return line;
  std::string inert;
  for (size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '#' && (HasWordAt(line, at, "##[") || HasWordAt(line, at, "##vso["))) {
      inert += "\\x23";
    } else {
      inert += line[at];
    }
  }
  return inert;
}

}  // namespace sm
