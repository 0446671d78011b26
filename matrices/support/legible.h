#pragma once

#include <string>
#include <string_view>

#include "matrices/support/text.h"

namespace sm {

// One inert line of valid UTF-8, cut at `limit` bytes. Control characters, direction overrides and
// stray bytes become "\xNN". It is for prose; Printable shows what is odd in a name or a value.
std::string Legible(std::string_view text, size_t limit = std::string::npos);

// The same for each line of a message, which may name a file or quote a program.
std::string LegibleLines(std::string_view text);

// Names or paths as a guest gave them, few enough to read.
std::string Enumerate(Strings names);

}  // namespace sm
