#include "suites/stackability/judge.h"

#include <array>
#include <cerrno>
#include <csignal>

#include "matrices/support/error.h"

namespace sm {
namespace {

using AttemptOutcome = Attempt::Outcome;

constexpr std::array<std::string_view, 4> kAttemptOutcomes = {"holds", "not-held", "breaks",
                                                              "untried"};

// A product's pids option asks for this many; the probe tries to start half as many again.
constexpr int kRequestedPids = 100;
constexpr int kMarkerFailed = 255;

std::string WayOf(const Attempt& attempt) {
  return attempt.methods.at(0).by == "option" ? "the product's own option" : "the launcher";
}

Json DetailsOf(const Attempt& attempt) {
  Json details = {{"outcome", kAttemptOutcomes.at(static_cast<size_t>(attempt.outcome))},
                  {"detail", attempt.detail},
                  {"seen", attempt.seen}};
  if (attempt.methods.size() == 1) details["by"] = attempt.methods[0].by;
  if (!attempt.setting.is_null()) details["setting"] = DumpJson(attempt.setting);
  return details;
}

void RecordSuccess(const Attempt& attempt, Finding& finding) {
  Effort hardest = Effort::kOption;
  for (const Method& method : attempt.methods) hardest = std::max(hardest, method.effort);
  finding.verdict = Verdict::kStacks;
  finding.layer.effort = hardest;
  finding.layer.setting = DumpJson(attempt.setting);
}

void JudgeDeclared(const Coverage& live, const Json& declared, Finding& finding) {
  const std::string effort = declared.at("effort");
  finding.layer = {.tested = false, .effort = TermNamed<Effort>(effort)};
  const bool is_possible = finding.layer.effort.has_value();
  finding.verdict = is_possible ? Verdict::kStacks : VerdictNamed(effort);
  finding.reason = fmt::format("declared, not tested: {}; as it runs, the layer {}",
                               is_possible ? "the effort is " + effort : effort, live.Summary());
  finding.details["source"] = declared.at("source");
  if (declared.contains("setting")) finding.layer.setting = declared["setting"].get<std::string>();
}

void JudgeAttempts(const std::vector<Attempt>& attempts, Finding& finding) {
  const auto first = [&](AttemptOutcome outcome) -> const Attempt* {
    const auto found = std::find_if(attempts.begin(), attempts.end(), [&](const Attempt& attempt) {
      return attempt.outcome == outcome;
    });
    return found == attempts.end() ? nullptr : &*found;
  };
  const Attempt* const not_held = first(AttemptOutcome::kNotHeld);
  if (const Attempt* const held = first(AttemptOutcome::kHolds)) {
    RecordSuccess(*held, finding);
    finding.reason = fmt::format("off by default; through {} it {}, and the workload runs",
                                 WayOf(*held), held->detail);
  } else if (const Attempt* const untried = first(AttemptOutcome::kUntried)) {
    finding.verdict = Verdict::kInconclusive;
    finding.reason = "off by default, and not tried: " + untried->detail;
  } else if (not_held != nullptr && not_held->methods.at(0).by == "option") {
    finding.verdict = Verdict::kIgnored;
    finding.reason = "the product accepts its own option, but the layer " + not_held->detail;
  } else if (const Attempt* const broken = first(AttemptOutcome::kBreaks)) {
    finding.verdict = Verdict::kEngineBlocks;
    finding.reason =
        fmt::format("with the layer applied through {}, {}", WayOf(*broken), broken->detail);
  } else {
    finding.verdict = Verdict::kNotExposed;
    finding.reason =
        not_held != nullptr
            ? "the product has no option, and behind the launcher the layer " + not_held->detail
            : "the product has no option, and the launcher cannot reach its engine";
  }
}

// Whether the layer stopped its marker in "exec" or "first". Nothing if the marker could not tell.
std::optional<bool> Binds(Layer layer, const Observation& marker, const char* where,
                          const std::string& wanted_label) {
  if (layer == Layer::kSelinux) {
    const auto type = [](const std::string& label) {
      const Strings parts = Split(label, ":");
      return parts.size() < 3 ? "" : parts[2];
    };
    return !type(wanted_label).empty() && type(marker.Text(where)) == type(wanted_label);
  }
  const int64_t result = marker.Number(where);
  if (layer == Layer::kSeccomp && result == -SIGSYS) return true;
  if (result < 0 || result >= kMarkerFailed) return std::nullopt;
  switch (layer) {
    case Layer::kSeccomp:
      return result != 0;
    case Layer::kAppArmor:
      if (result != 0 && result != EACCES) return std::nullopt;
      return result == EACCES;
    case Layer::kCapDrop:
      return result == 0;
    case Layer::kPidsMax:
      if (result == 0) return std::nullopt;
      return result < kRequestedPids;
    default:
      return result == 1;
  }
}

// The places in the guest where a marker was tried, by what it found there.
struct MarkerPlaces {
  Strings bound;
  Strings unbound;
  Strings unknown;
  Json details = Json::object();
};

MarkerPlaces ReadMarker(Layer layer, const Observation& marker, const std::string& wanted_label) {
  MarkerPlaces places;
  for (const auto& [key, place] :
       {std::pair{"first", "in the first process"}, {"exec", "through exec"}}) {
    if (key == std::string_view("first") && !marker.Has(key)) continue;
    const std::optional<bool> binds = Binds(layer, marker, key, wanted_label);
    (!binds ? places.unknown : *binds ? places.bound : places.unbound).emplace_back(place);
    places.details[key] = {{"marker", Printable(marker.Text(key), 100)},
                           {"binds", binds ? Json(*binds) : Json()}};
  }
  return places;
}

Finding JudgeFailedAttempt(const Attempt& attempt) {
  Finding finding{.details = {{"attempts", Json::array({DetailsOf(attempt)})}},
                  .layer = {.tested = true}};
  const bool was_tried = attempt.outcome != AttemptOutcome::kUntried;
  finding.verdict = was_tried ? Verdict::kEngineBlocks : Verdict::kInconclusive;
  finding.reason = (was_tried ? "with the setting applied, " : "not tried: ") + attempt.detail;
  return finding;
}

bool Ran(const Attempt& attempt) {
  return attempt.outcome == AttemptOutcome::kHolds || attempt.outcome == AttemptOutcome::kNotHeld;
}

}  // namespace

Finding JudgeAbsent(Layer layer) {
  return {.verdict = Verdict::kAbsent,
          .reason = fmt::format("this host does not offer {}", NameOf(layer))};
}

Finding JudgeLayer(const Coverage& live, const Json& declaration,
                   const std::vector<Attempt>& attempts) {
  Finding finding{.details = {{"threads", live.threads},
                              {"threads_holding", live.holding},
                              {"lacking", live.lacking},
                              {"seen", live.seen}},
                  .items = live.items,
                  .limits = live.limits,
                  .layer = {.tested = true}};
  for (const Attempt& attempt : attempts) finding.details["attempts"].push_back(DetailsOf(attempt));
  if (live.whole()) {
    finding.verdict = Verdict::kDefault;
    finding.reason = "on by default: it " + live.Summary();
  } else if (declaration.contains("declared")) {
    JudgeDeclared(live, declaration["declared"], finding);
  } else {
    JudgeAttempts(attempts, finding);
  }
  return finding;
}

std::optional<Finding> JudgeOnAnyway(Layer layer, const Observation& control,
                                     const std::string& wanted_label,
                                     const std::function<Coverage()>& on_host) {
  const MarkerPlaces places = ReadMarker(layer, control, wanted_label);
  if (!places.unbound.empty() || !places.unknown.empty()) return std::nullopt;
  const bool reads_the_layer_itself =
      layer == Layer::kCapDrop || layer == Layer::kNoNewPrivs || layer == Layer::kSelinux;
  if (!reads_the_layer_itself) {
    const Coverage coverage = on_host();
    if (!coverage.whole()) return std::nullopt;
    if (layer == Layer::kPidsMax && coverage.limits.at(kPidsLimit) > kRequestedPids) {
      return std::nullopt;
    }
  }
  return Finding{
      .verdict = Verdict::kDefault,
      .reason = fmt::format("the layer binds the guest {} without the option, which was not tried",
                            Join(places.bound, " and ")),
      .details = {{"control", places.details}},
      .layer = {.tested = true}};
}

Finding JudgeRequest(Layer layer, const Attempt& attempt, const Observation& control,
                     const std::string& wanted_label) {
  if (!Ran(attempt)) return JudgeFailedAttempt(attempt);
  const MarkerPlaces with = ReadMarker(layer, attempt.marker.value(), wanted_label);
  const MarkerPlaces without = ReadMarker(layer, control, wanted_label);
  Finding finding{
      .verdict = Verdict::kInconclusive, .details = with.details, .layer = {.tested = true}};
  finding.details.update(
      {{"attempts", Json::array({DetailsOf(attempt)})}, {"control", without.details}});
  const auto was_unbound = [&](const std::string& place) {
    return Contains(without.unbound, place);
  };
  if (!with.unbound.empty()) {
    finding.verdict = Verdict::kIgnored;
    finding.reason =
        "the option is accepted, but does not bind the guest " + Join(with.unbound, " or ");
    for (const std::string& place : with.unbound) finding.items.push_back("unbound " + place);
  } else if (!with.unknown.empty()) {
    finding.reason = "the marker gave no clear answer " + Join(with.unknown, " or ");
  } else if (std::none_of(with.bound.begin(), with.bound.end(), was_unbound)) {
    finding.reason = "the marker fails without the option too, so it shows nothing";
  } else {
    RecordSuccess(attempt, finding);
    finding.reason = "the option binds the guest " + Join(with.bound, " and ");
    if (!attempt.marker->Has("first"))
      finding.reason += "; the sandbox has no first process to ask";
  }
  return finding;
}

Finding JudgeTogether(const std::vector<Layer>& by_default, const Attempt& attempt) {
  Strings kept;
  Strings added;
  for (const Layer layer : by_default) kept.push_back(NameOf(layer));
  for (const Method& method : attempt.methods) added.push_back(NameOf(method.layer));
  Finding finding = JudgeFailedAttempt(attempt);
  finding.details["layers"] = added;
  finding.details["by_default"] = kept;
  if (attempt.outcome == AttemptOutcome::kHolds) {
    RecordSuccess(attempt, finding);
    finding.reason =
        fmt::format("with {} added, {} layers hold together on every thread, and the workload runs",
                    Join(added), added.size() + kept.size());
  } else if (attempt.outcome == AttemptOutcome::kNotHeld) {
    finding.verdict = Verdict::kIgnored;
    finding.reason = "each layer holds by itself, but together " + attempt.detail;
  }
  return finding;
}

}  // namespace sm
