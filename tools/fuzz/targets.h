// The parsers of foreign input, as functions of bytes. Refusing an input with an Error is fine.
// Anything else that is thrown, a crash, or a broken property is a finding.
#pragma once

#include <string>
#include <string_view>

#include "matrices/support/text.h"

namespace sm {

Strings FuzzTargetNames();

// False if the parser refused the input.
bool RunFuzzTarget(const std::string& name, std::string_view input);

}  // namespace sm
