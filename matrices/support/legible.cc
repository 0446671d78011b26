#include "matrices/support/legible.h"

#include <array>
#include <bit>

#include <fmt/format.h>

#include "matrices/support/inert.h"
#include "matrices/support/text.h"

namespace sm {
namespace {

bool IsInvisible(char32_t code) {
  return code < 0xa0 || code == 0x61c || (code >= 0x200b && code <= 0x200f) ||
         (code >= 0x2028 && code <= 0x202e) || (code >= 0x2060 && code <= 0x206f) || code == 0xfeff;
}

// The length of the visible multi-byte character that `text` begins with, or 0.
size_t VisibleSequenceLength(std::string_view text) {
  constexpr std::array<char32_t, 5> kSmallest = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto length = static_cast<size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) return 0;
  char32_t code = lead & (0x7fU >> length);
  for (const unsigned char next : text.substr(1, length - 1)) {
    if ((next & 0xc0) != 0x80) return 0;
    code = code << 6 | (next & 0x3fU);
  }
  const bool is_valid =
      code >= kSmallest[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  return is_valid && !IsInvisible(code) ? length : 0;
}

}  // namespace

std::string Legible(std::string_view text, size_t limit) {
  std::string shown;
  shown.reserve(text.size());
  while (!text.empty()) {
    if (shown.size() >= limit) return Inert(shown + "...");
    const auto byte = static_cast<unsigned char>(text[0]);
    size_t length = 1;
    if (byte >= ' ' && byte <= '~') {
      shown += text[0];
    } else if (byte == '\t' || byte == '\r' || byte == '\n') {
      shown += ' ';
    } else if (const size_t sequence = VisibleSequenceLength(text); sequence > 0) {
      length = sequence;
      shown += text.substr(0, length);
    } else {
      shown += fmt::format("\\x{:02x}", byte);
    }
    text.remove_prefix(length);
  }
  return Inert(std::move(shown));
}

std::string LegibleLines(std::string_view text) {
  Strings lines = Split(text, "\n");
  for (std::string& line : lines) line = Legible(line);
  return Join(lines, "\n");
}

std::string Enumerate(Strings names) {
  constexpr size_t kShown = 8;
  const size_t count = names.size();
  names.resize(std::min(count, kShown));
  for (std::string& name : names) name = Legible(name, 300);
  return Join(names) + (count > kShown ? " and " + std::to_string(count - kShown) + " more" : "");
}

}  // namespace sm
