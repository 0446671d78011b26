// The reader of each format. Each fills in `record.common` first, so that a fault can name its id.
#pragma once

#include <vector>

#include "tools/evidence/claims.h"
#include "tools/evidence/record.h"

namespace sm {

void ReadCve5(const Json& json, const std::vector<KnownEngine>& engines, AdvisoryRecord& record);
void ReadNvd(const Json& json, const std::vector<KnownEngine>& engines, AdvisoryRecord& record);
void ReadOsv(const Json& json, const std::vector<KnownEngine>& engines, AdvisoryRecord& record);
void ReadGithub(const Json& json, const std::vector<KnownEngine>& engines, AdvisoryRecord& record);

// An element of CVE JSON 5's `affected`, which NVD records may also carry.
void AddCveProduct(const Json& product, Claims& claims);

// An element of OSV's `affected` that is about a distribution's package.
void AddOsvDistribution(const Json& affected, const std::string& ecosystem,
                        std::vector<PackageRange>& packages);

// An element of NVD's `cpeMatch`, and the fields of its `criteria`.
void AddCpeMatch(const Json& match, const Strings& cpe, Claims& claims);

// Appends an entry for the engine, made of what is common and these claims.
Advisory& AddEntry(const KnownEngine& engine, const Claims& claims, const Strings& aliases,
                   AdvisoryRecord& record);

// For a record that names no product: whether it cites the engine's repository as its own. `links`
// are its references.
bool CitesAsOwn(const KnownEngine& engine, const Strings& links, const std::string& description);

// The addresses in `references`, which are text or objects with a `url`.
Strings LinksIn(const Json& holder);

}  // namespace sm
