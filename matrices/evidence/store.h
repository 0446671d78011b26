// Where evidence is kept. A body of evidence has a kind (advisories, releases, fuzzing, pins,
// kernel) and a name (an engine; for pins, a product; for the kernel, linux), and is up to three
// files, each laid over the one before:
//
//   data/evidence/<kind>/<name>.yaml                  shipped
//   <config>/evidence/imported/<kind>/<name>.json     written by `sandbox-matrix evidence`
//   <config>/evidence/<kind>/<name>.yaml              written by the operator, and by no command
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "matrices/declarations/settings.h"
#include "matrices/evidence/advisory.h"
#include "matrices/support/json.h"

namespace sm {

const Strings& EvidenceKinds();

// evidence/policy.yaml
struct EvidencePolicy {
  int window_months = 0;
  int coordinated_within_days = 0;
  int moderate_after_days = 0;
  int frozen_after_days = 0;
  int stale_after_days = 0;
  bool fail_when_stale = false;
};

struct Body {
  Json document;  // Valid against data/schemas/evidence/<kind>.json; has known_through and source.
  std::vector<Advisory> advisories;  // Of that kind, merged; they are not in `document`.
  // Dates in the future, each with its file. The operator's are refused by the cells. Imported ones
  // are disregarded, since the first release stored them.
  Strings refused_dates;
  Strings disregarded_dates;
  std::set<int> revisions;  // Those of the probes that added or renewed the shipped layer.
};

// Also refuses an operator's file that lies where nothing would read it.
EvidencePolicy LoadEvidencePolicy(const Settings& settings);

std::set<std::string> BodyNames(const Settings& settings, const std::string& kind);

// How much of the shipped layer is read.
struct ShippedView {
  bool applies = true;
  std::optional<int> before;  // A revision of the probes: the layer is read as it was until then.
};

// Nothing if there is no such body. A fault throws, naming the file.
std::optional<Body> LoadBody(const Settings& settings, const std::string& kind,
                             const std::string& name, const ShippedView& view = {});

// Throws, with the remedy, if the operator has no folder.
std::filesystem::path ImportedFile(const Settings& settings, const std::string& kind,
                                   const std::string& name);

// The imported layer alone; empty if there is none.
Body LoadImported(const Settings& settings, const std::string& kind, const std::string& name);

// Replaces the imported layer in one step. False if it already had this content.
bool SaveImported(const Settings& settings, const std::string& kind, const std::string& name,
                  const Body& body);

}  // namespace sm
