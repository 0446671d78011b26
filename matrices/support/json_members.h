// Reads foreign JSON, such as results or a server's reply. A member of the wrong type is missing.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "matrices/support/json.h"
#include "matrices/support/text.h"

namespace sm {

// Null if `object` is no object or has no such member.
const Json& MemberAt(const Json& object, std::string_view key);

std::string TextAt(const Json& object, std::string_view key);
std::optional<double> NumberAt(const Json& object, std::string_view key);
bool FlagAt(const Json& object, std::string_view key);

// Always an array.
const Json& ListAt(const Json& object, std::string_view key);

// A string as it is, a list of scalars with commas, and anything else as JSON.
std::string PlainText(const Json& value);

}  // namespace sm
