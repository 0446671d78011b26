#include "matrices/evidence/fuzzing.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "matrices/evidence/cve.h"

namespace sm {
namespace {

constexpr std::array kMaturitySteps = {"harness", "ci-build-gate", "scheduled-runs",
                                       "public-dashboard", "kept-corpus"};

// A claim holds from its `since` up to its `until`, either of which may be unknown.
bool HoldsOn(const Json& claim, const std::string& day) {
  return claim.is_object() && claim.value("since", day) <= day &&
         (!claim.contains("until") || day < claim.value("until", ""));
}

int CountHarnesses(const Json& posture, const std::string& day) {
  const Json harnesses = posture.value("harnesses", Json::array());
  return static_cast<int>(std::count_if(harnesses.begin(), harnesses.end(),
                                        [&](const Json& one) { return HoldsOn(one, day); }));
}

bool HasStep(const Json& posture, const std::string& step, const std::string& day) {
  if (step == "harness") return CountHarnesses(posture, day) > 0;
  return HoldsOn(posture.value("steps", Json::object()).value(step, Json()), day);
}

bool IsEnrolled(const Json& posture, const std::string& day) {
  return HoldsOn(posture.value("oss_fuzz", Json()), day);
}

Json Attribution(const Evidence& evidence) {
  const auto advisories = AdvisoriesInWindow(evidence);
  Json by_advisory = Json::object();
  int credited = 0;
  for (const Advisory* advisory : advisories) {
    by_advisory[advisory->id] = advisory->found_by_fuzzer ? "fuzzer" : "not credited";
    credited += advisory->found_by_fuzzer ? 1 : 0;
  }
  return {{"credited", credited}, {"total", advisories.size()}, {"advisories", by_advisory}};
}

Json MicrovmQuadrant(const std::map<std::string, Json>& microvms, const std::string& day) {
  Strings fuzzed;
  Strings enrolled;
  for (const auto& [engine, posture] : microvms) {
    if (FuzzingTier(posture, day) == 1) fuzzed.push_back(engine);
    if (IsEnrolled(posture, day)) enrolled.push_back(engine);
  }
  return {{"occupied", !fuzzed.empty()}, {"engines", fuzzed}, {"enrolled_in_oss_fuzz", enrolled}};
}

}  // namespace

int FuzzingTier(const Json& posture, const std::string& day) {
  if (HasStep(posture, "scheduled-runs", day) && HasStep(posture, "public-dashboard", day))
    return 1;
  return HasStep(posture, "harness", day) ? 2 : kNoFuzzingTier;
}

std::map<std::string, Json> LoadMicrovmFuzzing(const Settings& settings) {
  std::map<std::string, Json> microvms;
  for (const std::string& engine : BodyNames(settings, "fuzzing")) {
    const Json posture = LoadBody(settings, "fuzzing", engine).value().document;
    if (posture.value("class", "") == "microvm") microvms[engine] = posture;
  }
  return microvms;
}

Finding JudgeFuzzing(const Evidence& evidence, const std::map<std::string, Json>& microvms) {
  if (!evidence.Has("fuzzing")) return NoEvidence(evidence, "fuzzing");
  const Json& posture = evidence.fuzzing;
  const std::string& day = evidence.as_of;
  const int tier = FuzzingTier(posture, day);
  Json steps = Json::object();
  Strings missing;
  for (const char* step : kMaturitySteps) {
    steps[step] = HasStep(posture, step, day);
    if (steps[step] == false) missing.emplace_back(step);
  }
  Json oss_fuzz = posture.value("oss_fuzz", Json::object());
  oss_fuzz["enrolled"] = IsEnrolled(posture, day);
  constexpr std::array kTiers = {"continuous and public", "a harness, but no continuous public run",
                                 "no public fuzzer"};
  Finding finding{
      .verdict = tier == 1 ? Verdict::kClear : Verdict::kExposed,
      .reason = fmt::format("{} is in tier {} ({}), with {} of {} steps; {} in OSS-Fuzz",
                            evidence.engine, tier, kTiers.at(tier - 1),
                            kMaturitySteps.size() - missing.size(), kMaturitySteps.size(),
                            IsEnrolled(posture, day) ? "enrolled" : "not enrolled"),
      .details = {{"continuous_public", tier == 1},
                  {"steps", steps},
                  {"harnesses", CountHarnesses(posture, day)},
                  {"oss_fuzz", oss_fuzz},
                  {"attribution", Attribution(evidence)},
                  {"structurally_unmeasured", IsStructurallyUnmeasured(evidence)},
                  {"source", posture.at("source")}},
      .items = tier == 1 ? Strings() : missing,
      .documentary = {.tier = tier}};
  // Tier 1 lists no items, and can still lose a step.
  finding.limits = {{"missing steps", missing.size()}};
  if (posture.contains("notes")) finding.details["notes"] = posture["notes"];
  if (microvms.contains(evidence.engine)) {
    const Json quadrant = MicrovmQuadrant(microvms, day);
    finding.details["microvm_with_continuous_fuzzer"] = quadrant;
    if (quadrant["occupied"] == false) finding.reason += "; no microVM is in tier 1";
  }
  return WithDates(finding, evidence, {"fuzzing"});
}

}  // namespace sm
