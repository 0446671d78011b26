// Turns methods into the keys that are laid over a product's file for a trial.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "suites/stackability/method.h"
#include "suites/stackability/supplies.h"

namespace sm {

// A merge patch for the product. Throws Unavailable if the suite lacks the means, or if the
// launcher cannot apply the layers even to a program that needs nothing.
Json SettingFor(const Product& product, const std::vector<Method>& methods, Supplies& supplies,
                Duration timeout);

// If the setting's flags go to a program that only leads to the engine, says so, with the remedy.
std::optional<std::string> MisplacedFlags(const Product& product, const Json& setting);

}  // namespace sm
