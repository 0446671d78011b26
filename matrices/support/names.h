// Converts between an enumeration and the names that users see.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "matrices/support/error.h"
#include "matrices/support/text.h"

namespace sm {

// `names` is in the order of the enumerators; `what` says what they are, for the error.
template <typename Enum, size_t N>
Enum EnumNamed(std::string_view name, const std::array<std::string_view, N>& names,
               std::string_view what) {
  for (size_t i = 0; i < N; ++i) {
    if (names[i] == name) return static_cast<Enum>(i);
  }
  Fail("unknown {} '{}'; did you mean '{}'?", what, Printable(name, 60),
       Nearest(name, Strings(names.begin(), names.end())));
}

}  // namespace sm
