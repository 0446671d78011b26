// The cells as CTest's tests, and which of them it is going to run.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "matrices/plan/plan.h"
#include "tools/hooks/ctest_arguments.h"

namespace sm {

// One argument of a CMake command, whatever the text holds.
std::string CmakeQuoted(std::string_view text);

// CMake code that adds a test for each cell. `selected` is AskSelection's answer, if there is one.
std::string TestList(const Plan& plan, const Settings& settings, const CtestArguments& arguments,
                     const std::vector<const PlannedCell*>& selected);

// Every product's keys, each product's in their own order.
Strings CellKeys(const Plan& plan);

// Asks the program `ctest` which cells the arguments select, so that its own rules apply. It works
// in `scratch`, and removes it. None if the arguments alone do not tell.
std::vector<const PlannedCell*> AskSelection(const Plan& plan, const Settings& settings,
                                             const std::filesystem::path& ctest,
                                             const CtestArguments& arguments,
                                             const std::filesystem::path& scratch);

}  // namespace sm
