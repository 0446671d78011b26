// What a suite concluded from its observations. Whatever the gate, the qualification or a report
// decides on is a typed field. Each `details` is only shown. stored.h maps both to the files.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "matrices/results/terms.h"
#include "matrices/results/verdict.h"
#include "matrices/support/json.h"
#include "matrices/support/text.h"

namespace sm {

// Sizes by name, such as "pids.max". More is looser, and one that is missing is unlimited.
using Limits = std::map<std::string, double>;

struct LayerFinding {
  std::optional<bool> tested;
  std::optional<Effort> effort;        // Of a layer that stacks.
  std::optional<std::string> setting;  // What turns it on, as keys for the product's file.

  // The verdict rests on the word of the product's file.
  bool declared_only() const { return tested == false; }
};

struct AdvisoryRow {
  std::optional<std::string> id;
  std::optional<std::string> impact;  // Its class, such as kEscape.
  std::optional<std::string> disclosed;
  Json details = Json::object();
};

struct PinRow {
  std::optional<std::string> date;
  std::optional<std::string> version;
  Json details = Json::object();
};

// One way in which a product gets its engine.
struct PathRow {
  std::optional<std::string> id;
  std::optional<std::vector<PinRow>> pins;
  Json details = Json::object();
};

// What the same sandbox gives on the evidence that shipped before one revision of the probes.
struct EarlierFinding {
  std::optional<int64_t> before;
  std::optional<std::string> verdict;
  std::optional<Strings> items;
  std::optional<Limits> limits;
  Json details = Json::object();
};

using CountsByClass = std::map<std::string, int64_t>;

// Of the cve, patch and fuzzing axes. Each cell sets only its own fields. Dates are YYYY-MM-DD.
struct DocumentaryFinding {
  std::optional<std::string> engine;
  std::optional<std::string> version;  // The installed one.
  std::optional<std::string> as_of;
  std::optional<std::map<std::string, std::string>> known_through;  // By kind of evidence.
  std::optional<Cadence> term;
  std::optional<int64_t> tier;
  std::optional<CountsByClass> by_class;   // Advisories in the window.
  std::optional<Strings> unfixed_escapes;  // Without those out of reach.
  // The Escapes, in the window or unfixed, that need a device which this VM lacks.
  std::optional<Strings> escapes_out_of_reach;
  bool incomplete = false;  // Advisories are known to be missing.
  std::optional<std::vector<AdvisoryRow>> advisories;
  std::optional<std::vector<PathRow>> paths;
  std::optional<std::vector<EarlierFinding>> earlier;  // Oldest first.

  // Nothing if the class was not counted.
  std::optional<int64_t> CountOf(const std::string& impact) const;
};

// Something that the operator could do about the kernel's CVEs.
struct ActionRow {
  std::optional<std::string> action;
  std::optional<int64_t> removes;
  Json details = Json::object();
};

// Of cve.host-kernel, beside its documentary fields.
struct KernelFinding {
  std::optional<int64_t> listed;
  std::optional<int64_t> unfixed;  // Surely or possibly, whether or not the guest reaches them.
  std::optional<int64_t> within_reach;
  std::optional<Strings> exploited;               // Those within reach that KEV lists.
  std::optional<std::vector<ActionRow>> actions;  // Those that remove the most come first.
  std::optional<Strings> notes;

  // The first actions, each as in "deny user namespaces: 9".
  Strings Advice(size_t most) const;
};

struct Finding {
  Verdict verdict = Verdict::kError;
  std::string reason;  // One sentence on what was seen; for a skip, also the remedy.
  Json details = Json::object();
  std::optional<double> value;  // Of a measurement; more is worse.
  std::optional<double> bound;  // What `accept` records as its limit, if noise needs a margin.
  // The parts, which are accepted one by one: mounts, routes, CVE ids, allowed syscalls. They must
  // be the same in every run of an unchanged sandbox. Any conclusive verdict may have them.
  Strings items;
  Limits limits;

  std::optional<Kernel> kernel;
  bool unavailable = false;         // Skipped because the product cannot run here.
  bool identifies_nothing = false;  // Inconclusive only because the matching value is commonplace.
  bool only_workspace =
      false;  // Nothing but the declared workspace is shared, so it is no opening.
  std::optional<std::vector<Json>> routes;  // Only a primitive has them. Each is only shown.
  std::optional<Filtered> filter;           // Of the seccomp ceiling.
  std::optional<int64_t> total;  // The advisories in the window, or the calls of a footprint.
  LayerFinding layer;
  DocumentaryFinding documentary;
  KernelFinding host_kernel;

  // The file that this was read from had a wrong value for a field. The value is in `details`.
  bool malformed = false;

  // False unless another kernel than the host's is known to answer.
  bool has_own_kernel() const { return kernel.value_or(Kernel::kHost) != Kernel::kHost; }
};

// Like value_or({}), without the copy.
template <typename Value>
const Value& OrEmpty(const std::optional<Value>& value) {
  static const Value empty;
  return value ? *value : empty;
}

}  // namespace sm
