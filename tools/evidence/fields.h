// The members that all formats of advisory record have. A missing or null one is empty, and one of
// the wrong type throws.
#pragma once

#include <optional>
#include <string>

#include "matrices/support/json.h"

namespace sm {

const Json& ListIn(const Json& object, const char* key);
const Json& ObjectIn(const Json& object, const char* key);
std::string TextIn(const Json& object, const char* key);

// A timestamp in UTC, in a form that sorts. Empty for a placeholder, such as Go's 0001-01-01.
// Throws for one in the future.
std::string TimeIn(const Json& object, const char* key);
std::string DayIn(const Json& object, const char* key);

// The day of a withdrawal, or today if it has none.
std::string WithdrawalIn(const Json& object, const char* key);

// A CVSS score, as a number or as text.
std::optional<double> ScoreIn(const Json& object, const char* key);

// Ids end up in baselines and on terminals, so they may hold nothing odd.
std::string CheckedId(const std::string& id);

std::string AsSummary(const std::string& text);
bool CreditsFuzzer(const Json& holder);

}  // namespace sm
