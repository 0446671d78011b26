// Evidence is found by an engine's name, so under a wrong name no advisory would be checked.
#pragma once

#include <optional>
#include <string>

#include "matrices/declarations/settings.h"

namespace sm {

// Those for which advisories or releases ship, or the operator wrote some.
Strings EnginesWithEvidence(const Settings& settings);

// Most engines are called as their program is, but bwrap's is bubblewrap and runsc's is gvisor.
std::string EngineOfProgram(const std::string& program);
std::string ProgramOfEngine(const std::string& engine);

// Whether `harden` has remedies for such a product. It may still find that it cannot place them.
bool MayBeHardened(const std::string& driver, const std::string& engine);

// The one of `engines` of which `name` is a misspelling or the program. Nothing if it is one of
// them, or is another engine.
std::optional<std::string> EngineMeantBy(const std::string& name, const Strings& engines);

}  // namespace sm
