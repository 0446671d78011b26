// From the words after `try --` to a product's `run`.
#pragma once

#include <filesystem>
#include <string>

#include "matrices/support/text.h"

namespace sm {

// The command as a product runs it: it ends with the probe, and its program does not depend on
// `folder`, in which it was typed. Throws if the words cannot be such a command, and never quotes
// an argument, which may be a key.
Strings CommandToRun(Strings typed, const std::filesystem::path& folder);

// Whether the command may do something else in another working folder than `folder`.
bool DependsOnFolder(const Strings& run, const std::filesystem::path& folder);

// The word that names the sandbox's program, after any that only pass a command on, as sudo does.
// Empty if there is none.
std::string WrapperProgram(const Strings& run);

// The failure of the command's first call of the probe, with what to change if that is known.
std::string ExplainFailure(const Strings& run, const std::string& failure);

}  // namespace sm
