#include "suites/stackability/trials.h"

#include "fixtures/keeper/state.h"
#include "fixtures/sandbox/redact.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "suites/stackability/setting.h"
#include "suites/stackability/trial.h"

namespace sm {
namespace {

// Whether the methods' layers hold on the host. `also` are layers that must go on holding.
Inspection OnHost(const Trials& trials, std::vector<Layer> also = {}) {
  return [&trials, also = std::move(also)](Sandbox& sandbox, Attempt& attempt) {
    std::vector<Layer> layers = also;
    for (const Method& method : attempt.methods) layers.push_back(method.layer);
    const std::map<Layer, Coverage> found = ReadCoverage(trials, sandbox);
    attempt.outcome = Attempt::Outcome::kHolds;
    for (const Layer layer : layers) {
      const Coverage& coverage = found.at(layer);
      attempt.seen = Concatenate(attempt.seen, coverage.seen);
      attempt.detail = (layers.size() > 1 ? NameOf(layer) + " " : "") + coverage.Summary();
      if (coverage.whole()) continue;
      attempt.outcome = Attempt::Outcome::kNotHeld;
      return;
    }
  };
}

// What the layer's marker says in the guest, and the host's view where there is one.
Inspection InGuest(const Trials& trials, Layer layer) {
  return [&trials, layer](Sandbox& sandbox, Attempt& attempt) {
    attempt.outcome = Attempt::Outcome::kNotHeld;
    try {
      const Coverage coverage = ReadCoverage(trials, sandbox).at(layer);
      if (coverage.whole()) attempt.outcome = Attempt::Outcome::kHolds;
      attempt.detail = "on the host, the layer " + coverage.Summary();
      attempt.seen = coverage.seen;
    } catch (const Unavailable& error) {
      attempt.detail = error.what();
    }
    const ExecResult answer = sandbox.Exec({"marker", NameOf(layer)}, trials.timeout());
    // Where the limit binds the engine, the guest's threads can take it down.
    if (layer == Layer::kPidsMax && !answer.ok()) {
      attempt.outcome = Attempt::Outcome::kBreaks;
      attempt.detail = "the marker " + RedactHostIdentifiers(Describe(answer));
      return;
    }
    attempt.marker = ParseObservation(answer);
  };
}

// The marker in the product as it is. Nothing if the pids marker is too much for it even so; that
// one gets a sandbox of its own, which it may take down.
std::optional<Observation> ControlMarker(const Trials& trials, Layer layer, Sandbox& live) {
  const Strings marker = {"marker", NameOf(layer)};
  if (layer != Layer::kPidsMax) return Observe(live, marker, trials.timeout());
  const ExecResult answer = BootControl(trials)->Exec(marker, trials.timeout());
  return answer.ok() ? std::optional(ParseObservation(answer)) : std::nullopt;
}

// What the host can confirm of a layer on the guest's code; no thread if it can see nothing of it.
Coverage GuestCoverage(const Trials& trials, Layer layer, Sandbox& live) {
  if (DeclarationOf(trials.product(), layer).value("guest_only", false)) return {};
  try {
    return ReadCoverage(trials, live).at(layer);
  } catch (const Unavailable&) {
    return {};
  }
}

// Until one holds.
std::vector<Attempt> TryEachMethod(const Trials& trials, Layer layer) {
  std::vector<Attempt> attempts;
  for (const Method& method : MethodsFor(trials.product(), layer, trials.lent)) {
    attempts.push_back(Try(trials, {method}, OnHost(trials)));
    if (attempts.back().outcome == Attempt::Outcome::kHolds) break;
  }
  return attempts;
}

std::string OutcomeKey(Layer layer) { return "attempts with " + NameOf(layer); }

// What the cell that tries the layers together needs to know of TryEachMethod's attempts.
Json OutcomeOf(const std::vector<Attempt>& attempts) {
  const bool holds = !attempts.empty() && attempts.back().outcome == Attempt::Outcome::kHolds;
  return {{"count", attempts.size()}, {"holds", holds}};
}

// The method by which the layer stacks alone. Cells run in any order, so the layer's own cell may
// not have tried them yet.
std::optional<Method> ProvenMethod(const Trials& trials, Layer layer) {
  Json outcome = trials.testbed.Unshelve(OutcomeKey(layer));
  if (outcome.is_null()) outcome = OutcomeOf(TryEachMethod(trials, layer));
  if (outcome.at("holds") != true) return std::nullopt;
  return MethodsFor(trials.product(), layer, trials.lent).at(outcome.at("count").get<size_t>() - 1);
}

// The first method of each layer, if the suite has the means for it.
std::vector<Method> LikelyMethods(const Trials& trials, const std::vector<Layer>& layers) {
  std::vector<Method> likely;
  for (const Layer layer : layers) {
    for (const Method& method : MethodsFor(trials.product(), layer, trials.lent)) {
      Supplies supplies(trials.host, trials.may_load_policy, trials.timeout());
      try {
        SettingFor(trials.product(), {method}, supplies, trials.timeout());
      } catch (const Unavailable&) {
        continue;
      }
      likely.push_back(method);
      break;
    }
  }
  return likely;
}

// What the suite put in root's hands, and an engine that is no longer root must still reach.
Strings NeededPaths(Testbed& testbed) {
  const Product& product = testbed.product();
  Strings paths = Concatenate({StateFolder(), SuiteFolder()},
                              product.document.value("/layers/lend"_json_pointer, Strings()));
  if (fs::is_symlink(DataFolder())) paths.push_back(fs::canonical(DataFolder()));
  if (product.engine_class() == "microvm") paths.push_back(CacheFolder());
  if (testbed.info().traits.accelerator == Accelerator::kKvm) paths.emplace_back("/dev/kvm");
  const fs::path engine = testbed.info().engine_path;
  if (!engine.empty() && !engine.string().starts_with("/usr/")) {
    paths.push_back(engine.parent_path());
  }
  std::erase_if(paths, [](const std::string& path) { return !fs::exists(path); });
  return paths;
}

}  // namespace

Trials TrialsOnThisHost(Testbed& testbed) {
  return {.testbed = testbed,
          .host = ReadHostLayers(),
          .may_load_policy = testbed.settings().in_lab || GetEnvFlag("SANDBOX_MATRIX_LOAD_POLICY"),
          .lent = NeededPaths(testbed)};
}

Finding TryLayer(const Trials& trials, Layer layer) {
  Sandbox& live = trials.testbed.sandbox();
  if (!trials.host.Has(layer)) return JudgeAbsent(layer);
  RequireWorkload(live, trials.timeout());
  const Coverage coverage = ReadCoverage(trials, live).at(layer);
  std::vector<Attempt> attempts;
  if (!coverage.whole()) {
    attempts = TryEachMethod(trials, layer);
    trials.testbed.Shelve({{OutcomeKey(layer), OutcomeOf(attempts)}});
  }
  Finding finding = JudgeLayer(coverage, DeclarationOf(trials.product(), layer), attempts);
  if (layer == Layer::kPidsMax) finding.details["cgroup_version"] = trials.host.pids->version;
  finding.details["root"] = trials.host.root;
  return finding;
}

Finding TryRequest(const Trials& trials, Layer layer) {
  Sandbox& live = trials.testbed.sandbox();
  if (!trials.host.Has(layer)) return JudgeAbsent(layer);
  RequireWorkload(live, trials.timeout());
  if (DeclarationOf(trials.product(), layer).contains("declared")) {
    return {.verdict = Verdict::kInconclusive,
            .reason = "declared, not tested: the product must not be restarted",
            .layer = {.tested = false}};
  }
  const std::optional<Observation> control = ControlMarker(trials, layer, live);
  if (!control) {
    return {.verdict = Verdict::kInconclusive,
            .reason = "the marker does not finish even without the option, so it shows nothing"};
  }
  // A layer that is on already is not asked for again, which an engine may refuse.
  const std::optional<Finding> on_anyway =
      JudgeOnAnyway(layer, *control, GetEnv("SANDBOX_MATRIX_SELINUX_LABEL").value_or(""),
                    [&] { return GuestCoverage(trials, layer, live); });
  if (on_anyway) return *on_anyway;
  const Attempt attempt =
      Try(trials, {GuestMethod(trials.product(), layer)}, InGuest(trials, layer));
  const bool has_label = layer == Layer::kSelinux && attempt.marker;
  return JudgeRequest(layer, attempt, *control, has_label ? SelinuxLabel() : "");
}

Finding TryTogether(const Trials& trials) {
  Sandbox& live = trials.testbed.sandbox();
  RequireWorkload(live, trials.timeout());
  const std::map<Layer, Coverage> coverage = ReadCoverage(trials, live);
  std::vector<Layer> by_default;
  std::vector<Layer> missing;
  for (const Layer layer : AllLayers()) {
    if (trials.host.Has(layer))
      (coverage.at(layer).whole() ? by_default : missing).push_back(layer);
  }
  if (missing.empty()) {
    return {.verdict = Verdict::kDefault,
            .reason = "every layer that this host offers is on by default"};
  }
  // Mostly one boot shows it.
  if (const std::vector<Method> likely = LikelyMethods(trials, missing); !likely.empty()) {
    const Attempt attempt = TryOnce(trials, likely, OnHost(trials, by_default));
    if (attempt.outcome == Attempt::Outcome::kHolds) return JudgeTogether(by_default, attempt);
  }
  std::vector<Method> proven;
  for (const Layer layer : missing) {
    if (const auto method = ProvenMethod(trials, layer)) proven.push_back(*method);
  }
  if (proven.empty()) {
    return {.verdict = Verdict::kInconclusive,
            .reason = "no layer was shown to stack here, so there is nothing to apply together"};
  }
  return JudgeTogether(by_default, Try(trials, proven, OnHost(trials, by_default)));
}

}  // namespace sm
