// What is accepted of a product: its baseline files.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "matrices/declarations/settings.h"
#include "matrices/results/cell.h"

namespace sm {

struct Acceptance {
  Verdict verdict = Verdict::kError;
  std::optional<Kernel> kernel;  // Which kernel answered, for a primitive.
  std::optional<double> max;     // A measurement's bound.
  std::optional<Strings> items;
  std::string reason;
  std::string expires;  // The last day on which it holds, YYYY-MM-DD.
  Limits limits;
  int reviewed = kFirstRevision;  // The revision of the probes that saw this.
};

// The host's kernel release and the engine's version. Empty means unknown.
struct Versions {
  std::string kernel;
  std::string engine;
};

struct Baseline {
  Versions recorded;
  std::map<std::string, Acceptance> cells;  // By "<axis>.<probe>".
  // The revision of the probes whose cells have all been looked at, with or without an entry.
  int reviewed = kFirstRevision;
  Strings files;
  std::map<std::string, std::string> file_of;  // Where each entry was read.
};

void to_json(Json& json, const Acceptance& acceptance);
void from_json(const Json& json, Acceptance& acceptance);

// In words: "reachable (host kernel)", "at most 84".
std::string Describe(const Acceptance& acceptance);

// What ships for a product is the files in data/baselines/<product>/, one a subject.
Baseline LoadShippedBaseline(const std::string& product);

// From baselines/<product>.yaml and the files in baselines/<product>/. Empty if there are none.
Baseline LoadOperatorBaseline(const Settings& settings, const std::string& product);

// Stable YAML with a line a cell, so that a change reads well in review.
std::string FormatBaseline(const Baseline& baseline);

// The text of each of the operator's files. An entry stays where it was read, and a new one joins
// the others of its axis.
std::map<std::string, std::string> FormatBaselineFiles(const Baseline& baseline,
                                                       const Settings& settings,
                                                       const std::string& product);

}  // namespace sm
