// Dates that have not come. The newest date in the evidence is the as-of date, so a single one of
// them would move the window past every advisory.
#pragma once

#include <string>

#include "matrices/evidence/store.h"

namespace sm {

// Tomorrow, since a day begins earlier in some places than in UTC.
std::string LatestCredibleDay();

// Whether a stored revision outranks another. One whose date has not come would keep all out.
bool IsNewerRevision(const std::string& stored, const std::string& other);

// The later of the two, unless the stored day has not come.
std::string LaterKnownThrough(const std::string& stored, const std::string& day);

// "<what> is dated <day>, in the future", for each date after `horizon` that can be the as-of date.
Strings FutureDates(const Body& layer, const std::string& horizon);

// Makes such advisories undated, so that they always count, and moves the other dates back to the
// newest credible one in the layer, or to `known_through` if that is later.
void DisregardFutureDates(Body& layer, const std::string& horizon, std::string known_through);

}  // namespace sm
