#include "matrices/gate/gate.h"

#include <fmt/format.h>

namespace sm {
namespace {

struct Ruling {
  Outcome outcome;
  Change change;
  std::string message;
};

Strings Missing(const Strings& wanted, const Strings& from) {
  Strings missing;
  for (const std::string& item : wanted) {
    if (!Contains(from, item)) missing.push_back(item);
  }
  return missing;
}

std::string KernelOf(const Finding& finding) {
  const auto kernel = finding.evidence.find("kernel");
  if (kernel == finding.evidence.end() || !kernel->is_string()) return "";
  const bool is_known = Contains(Strings{"host", "guest", "userspace"}, kernel->get<std::string>());
  return is_known ? kernel->get<std::string>() : "";
}

// A layer that fails openly is one exposure, however it fails. One that is silently ignored is
// worse, and needs an acceptance of its own.
bool Covers(Verdict accepted, Verdict seen) {
  if (accepted == seen) return true;
  return (seen == Verdict::kEngineBlocks || seen == Verdict::kNotExposed) &&
         (accepted == Verdict::kEngineBlocks || accepted == Verdict::kNotExposed ||
          accepted == Verdict::kIgnored);
}

Ruling RuleOnGap(const Finding& finding, const Expectation& expectation) {
  const auto unavailable = finding.evidence.find("unavailable");
  if (expectation.required && unavailable != finding.evidence.end() && *unavailable == true) {
    return {Outcome::kFail, Change::kLostCoverage, "the product is required but unavailable"};
  }
  const auto& entry = expectation.entry;
  if (!expectation.is_operators || !entry || !IsConclusive(entry->verdict)) {
    return {Outcome::kSkip, Change::kNone, ""};
  }
  if (finding.verdict == Verdict::kAbsent && IsExposure(entry->verdict)) {
    return {Outcome::kSkip, Change::kHostChanged, "the host no longer has what was exposed"};
  }
  return {Outcome::kFail, Change::kLostCoverage,
          fmt::format("coverage was lost: the baseline has {}, and now the cell is {}",
                      NameOf(entry->verdict), NameOf(finding.verdict))};
}

// The items of a measurement vary between hosts, so only the operator's baseline holds them.
Strings NewItems(const Finding& finding, const Expectation& expectation) {
  const auto& entry = expectation.entry;
  const bool is_listed = entry && entry->items;
  if (!IsExposure(finding.verdict) && !(expectation.is_operators && is_listed)) return {};
  return Missing(finding.items, is_listed ? *entry->items : Strings());
}

std::optional<std::string> ExposureFault(const Finding& finding, const Expectation& expectation) {
  if (!IsExposure(finding.verdict)) return std::nullopt;
  const std::string_view seen = NameOf(finding.verdict);
  if (expectation.policy == Policy::kStrict) {
    return fmt::format("{}, and the strict policy accepts no exposure", seen);
  }
  if (!expectation.entry) return fmt::format("{}, which no baseline accepts", seen);
  if (!Covers(expectation.entry->verdict, finding.verdict)) {
    return fmt::format("{}, where the baseline has {}", seen, NameOf(expectation.entry->verdict));
  }
  return std::nullopt;
}

std::optional<std::string> EntryFault(const Finding& finding, const Expectation& expectation,
                                      Date today) {
  if (!expectation.entry) return std::nullopt;
  const Acceptance& entry = *expectation.entry;
  if (finding.value && entry.max && *finding.value > *entry.max) {
    return fmt::format("{} is past the bound of {}", *finding.value, *entry.max);
  }
  const bool leans_on_entry = IsExposure(finding.verdict) || finding.verdict == Verdict::kMeasured;
  if (leans_on_entry && today > ParseDate(entry.expires).value_or(today)) {
    return fmt::format("its acceptance expired on {}", entry.expires);
  }
  if (!expectation.is_operators) return std::nullopt;
  if (entry.verdict == Verdict::kDefault && finding.verdict != Verdict::kDefault) {
    return "the layer is no longer on by default";
  }
  if (KernelOf(finding) == "host" && !entry.kernel.empty() && entry.kernel != "host") {
    return fmt::format("the host's kernel now answers, where the {} kernel did", entry.kernel);
  }
  return std::nullopt;
}

std::optional<std::string> Improvement(const Finding& finding, const Expectation& expectation) {
  if (!expectation.entry) return std::nullopt;
  const Acceptance& entry = *expectation.entry;
  if ((IsExposure(entry.verdict) && !IsExposure(finding.verdict)) ||
      (entry.verdict == Verdict::kStacks && finding.verdict == Verdict::kDefault)) {
    return fmt::format("improved: {}, where the baseline has {}", NameOf(finding.verdict),
                       NameOf(entry.verdict));
  }
  if (!expectation.is_operators) return std::nullopt;
  const Strings closed = Missing(entry.items.value_or(Strings()), finding.items);
  if (!closed.empty()) return "improved: no longer " + Join(closed);
  if (entry.kernel == "host" && !KernelOf(finding).empty() && KernelOf(finding) != "host") {
    return "improved: the host's kernel no longer answers";
  }
  return std::nullopt;
}

Ruling RuleOn(const Finding& finding, const Expectation& expectation, Date today) {
  if (finding.verdict == Verdict::kError) {
    return {Outcome::kFail, Change::kNone, "the suite could not measure this"};
  }
  if (!IsConclusive(finding.verdict)) return RuleOnGap(finding, expectation);

  Strings faults;
  for (const auto& fault :
       {ExposureFault(finding, expectation), EntryFault(finding, expectation, today)}) {
    if (fault) faults.push_back(*fault);
  }
  if (const Strings added = NewItems(finding, expectation); !added.empty()) {
    faults.push_back("not accepted: " + Join(added));
  }
  if (!faults.empty()) return {Outcome::kFail, Change::kRegression, Join(faults, "; ")};
  if (const auto improvement = Improvement(finding, expectation)) {
    return {Outcome::kPass, Change::kImprovement, *improvement};
  }
  return {Outcome::kPass, Change::kNone, IsExposure(finding.verdict) ? "an accepted exposure" : ""};
}

std::string VersionChange(std::string_view what, const std::string& then, const std::string& now) {
  if (then.empty() || now.empty() || then == now) return "";
  return fmt::format("; since the baseline, the {} changed from {} to {}", what, then, now);
}

}  // namespace

void to_json(Json& json, const Expectation& expectation) {
  json = {{"is_operators", expectation.is_operators},
          {"required", expectation.required},
          {"policy", expectation.policy},
          {"kernel", expectation.recorded.kernel},
          {"engine", expectation.recorded.engine}};
  if (expectation.entry) json["entry"] = *expectation.entry;
}

void from_json(const Json& json, Expectation& expectation) {
  expectation = {.is_operators = json.at("is_operators"),
                 .required = json.at("required"),
                 .policy = json.at("policy"),
                 .recorded = {.kernel = json.at("kernel"), .engine = json.at("engine")}};
  if (json.contains("entry")) expectation.entry = json["entry"].get<Acceptance>();
}

Decision Decide(const Finding& finding, const Expectation& expectation, const Versions& now,
                Date today) {
  Ruling ruling = RuleOn(finding, expectation, today);
  if (ruling.outcome == Outcome::kFail) {
    ruling.message += VersionChange("host's kernel", expectation.recorded.kernel, now.kernel) +
                      VersionChange("engine", expectation.recorded.engine, now.engine);
  }
  Decision decision{.outcome = ruling.outcome, .change = ruling.change, .message = ruling.message};
  if (ruling.change == Change::kRegression) decision.new_items = NewItems(finding, expectation);
  if (const auto& entry = expectation.entry) {
    decision.baseline = expectation.is_operators ? "operator" : "shipped";
    decision.accepted = Describe(*entry);
    decision.acceptance_reason = entry->reason;
    decision.acceptance_expires = entry->expires;
    decision.acceptance_unneeded =
        expectation.is_operators && (IsExposure(entry->verdict) || entry->items) &&
        (ruling.change == Change::kImprovement || ruling.change == Change::kHostChanged);
  }
  return decision;
}

std::optional<Acceptance> AcceptanceOf(const Finding& finding) {
  if (finding.verdict == Verdict::kAbsent) return Acceptance{.verdict = finding.verdict};
  if (!IsConclusive(finding.verdict)) return std::nullopt;
  Acceptance acceptance{.verdict = finding.verdict};
  if (finding.verdict == Verdict::kReachable || finding.verdict == Verdict::kBlocked) {
    acceptance.kernel = KernelOf(finding);
  }
  if (finding.verdict == Verdict::kMeasured) {
    acceptance.max = finding.bound ? finding.bound : finding.value;
  }
  // A measurement with no items still records that, so that a first one is noticed.
  if (!finding.items.empty() || finding.verdict == Verdict::kMeasured) {
    acceptance.items = finding.items;
  }
  return acceptance;
}

}  // namespace sm
