// Reads one advisory record of CVE JSON 5, OSV, NVD 2.0 or GitHub's REST API.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "matrices/evidence/advisory.h"
#include "matrices/support/json.h"
#include "tools/evidence/engine.h"

namespace sm {

struct AdvisoryRecord {
  Advisory common;  // What holds for every engine; it has `record`, and never a class.
  // By engine, an entry for each CVE and source of ranges in the record. None if it is withdrawn.
  std::map<std::string, std::vector<Advisory>> entries;
};

// Whether it has the keys of one of the formats.
bool IsAdvisoryRecord(const Json& json);

// Throws, with the record's id if it has one, if it is malformed or of no known format.
AdvisoryRecord ReadAdvisoryRecord(const Json& json, const std::vector<KnownEngine>& engines);

}  // namespace sm
