// The placeholders that any text of a product's file may hold: {config}, {home} and {workspace}.
// A shell's variable, such as ${home}, is none.
#pragma once

#include <string>

#include "matrices/support/json.h"

namespace sm {

bool HasPlaceholder(const Json& document, const std::string& name);
void FillPlaceholder(Json& document, const std::string& name, const std::string& value);

}  // namespace sm
