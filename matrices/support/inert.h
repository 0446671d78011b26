// A CI runner reads a job's output for commands. GitHub's takes a line that begins with "::" after
// any blanks, and "##[" anywhere in a line; Azure's takes "##vso[". It may pass over invisible
// characters as it compares, so everything outside ASCII is passed over here.
#pragma once

#include <string>
#include <string_view>

namespace sm {

// Whether the line could open a command of the "::" kind.
bool OpensCommand(std::string_view line);

// The line, with the first character of any command in it written as "\xNN".
std::string Inert(std::string line);

}  // namespace sm
