#pragma once

namespace sm {

// Throws, with the nearest name, if a variable that was meant for the suite is not one of its own.
// One that a product's file names, as in `api_key_variable`, is the operator's and is let be.
void RefuseUnknownVariables();

}  // namespace sm
