// Recognises keys, tokens and passwords in text, by the name before them or by their form.
#pragma once

#include <string_view>

#include "matrices/support/text.h"

namespace sm {

// Whether a variable, flag or YAML key of this name has to do with a key: "E2B_API_KEY", "--token".
bool NamesAKey(std::string_view name);

// The keys in a command or a declaration: after such a name, in an address, or a word that looks
// random. A variable, as in "--token $MINE", gives its value.
Strings KeysInCommand(std::string_view command);

// The same for a message, where more words follow "key" and long ids are common, so it asks more.
Strings KeysInMessage(std::string_view message);

}  // namespace sm
