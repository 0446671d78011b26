#include "suites/stackability/trials.h"

#include "fixtures/inspect/held_workload.h"
#include "fixtures/sandbox/driver.h"
#include "fixtures/sandbox/redact.h"
#include "matrices/support/error.h"
#include "matrices/support/install.h"
#include "suites/stackability/supplies.h"

namespace sm {
namespace {

// Given a hardened sandbox whose workload ran, says how the attempt came out.
using Inspection = std::function<void(Sandbox&, Attempt&)>;

void RunBriefWorkload(Sandbox& sandbox, Duration timeout) {
  ParseObservation(sandbox.Exec({"workload", "brief"}, timeout)).Number("rounds");
}

void RequireWorkload(Sandbox& live, Duration timeout) {
  try {
    RunBriefWorkload(live, timeout);
  } catch (const Error& error) {
    Fail("the workload fails even with no layer added: {}", error.what());
  }
}

// In a container, the guest's code runs in an exec, so one of those counts too.
std::vector<ThreadState> EngineThreads(const Trials& trials, Sandbox& sandbox) {
  std::vector<HostProcess> processes = sandbox.Processes();
  if (trials.product.engine_class() != "container") return ReadThreads(processes);
  const HeldWorkload exec(sandbox, {"brief"}, trials.timeout);
  processes.push_back(exec.process());
  return ReadThreads(processes);
}

// What the launcher cannot do even to the probe is no fault of the engine.
void RequireLauncher(const Strings& wrapper, Duration timeout) {
  const ExecResult result = RunProcess({Concatenate(wrapper, {ProbeProgram(), "echo"})}, timeout);
  if (!result.ok()) throw Unavailable("the launcher " + Describe(result));
}

Json SettingFor(const Trials& trials, const std::vector<Method>& methods, Supplies& supplies) {
  Json overlay = Json::object();
  for (const Method& method : methods) {
    overlay.merge_patch(PatchFor(supplies.Fill(method.overlay), overlay));
  }
  Json setting = PatchFor(overlay, trials.product.document);
  const Strings added = overlay.value("wrapper", Strings());
  if (added.empty()) return setting;
  const Strings wrapper = JoinLaunchers(setting["wrapper"]);
  setting["wrapper"] = wrapper;
  if (IsLauncher(added.front())) {
    RequireLauncher(IsLauncher(wrapper.front()) ? wrapper : JoinLaunchers(added), trials.timeout);
  }
  return setting;
}

Attempt Try(const Trials& trials, const std::vector<Method>& methods, const Inspection& inspect) {
  Attempt attempt{.methods = methods};
  Supplies supplies(trials.host, trials.may_load_policy, trials.timeout);
  try {
    attempt.setting = SettingFor(trials, methods, supplies);
  } catch (const Unavailable& error) {
    attempt.detail = error.what();
    return attempt;
  }
  const std::unique_ptr<Sandbox> sandbox =
      trials.make_sandbox(trials.product.Patched(attempt.setting));
  try {
    sandbox->Boot();
    RunBriefWorkload(*sandbox, trials.timeout);
  } catch (const Unavailable& error) {
    attempt.detail = error.what();
    return attempt;
  } catch (const Error& error) {
    attempt.detail = RedactHostIdentifiers(error.what());
    // An ordinary user may lack a privilege that the layer needs, and the engine is not to blame.
    if (trials.host.root) {
      attempt.outcome = Attempt::Outcome::kBreaks;
    } else {
      attempt.detail = "it may take root, since " + attempt.detail;
    }
    return attempt;
  }
  inspect(*sandbox, attempt);
  return attempt;
}

// `also` are layers that must go on holding.
Attempt TryOnHost(const Trials& trials, const std::vector<Method>& methods,
                  std::vector<Layer> also = {}) {
  for (const Method& method : methods) also.push_back(method.layer);
  return Try(trials, methods, [&](Sandbox& sandbox, Attempt& attempt) {
    const std::vector<ThreadState> threads = EngineThreads(trials, sandbox);
    attempt.outcome = Attempt::Outcome::kHolds;
    for (const Layer layer : also) {
      const Coverage coverage = CoverageOf(layer, threads, trials.host);
      attempt.seen = Concatenate(attempt.seen, coverage.seen);
      attempt.detail = (also.size() > 1 ? NameOf(layer) + " " : "") + coverage.Summary();
      if (coverage.whole()) continue;
      attempt.outcome = Attempt::Outcome::kNotHeld;
      return;
    }
  });
}

// Until one holds.
std::vector<Attempt> TryEachMethod(const Trials& trials, Layer layer) {
  std::vector<Attempt> attempts;
  for (const Method& method : MethodsFor(trials.product, layer, trials.lent)) {
    attempts.push_back(TryOnHost(trials, {method}));
    if (attempts.back().outcome == Attempt::Outcome::kHolds) break;
  }
  return attempts;
}

// The first method of each layer, if the suite has the means for it.
std::vector<Method> LikelyMethods(const Trials& trials, const std::vector<Layer>& layers) {
  std::vector<Method> likely;
  for (const Layer layer : layers) {
    for (const Method& method : MethodsFor(trials.product, layer, trials.lent)) {
      Supplies supplies(trials.host, trials.may_load_policy, trials.timeout);
      try {
        SettingFor(trials, {method}, supplies);
      } catch (const Unavailable&) {
        continue;
      }
      likely.push_back(method);
      break;
    }
  }
  return likely;
}

}  // namespace

Finding Trials::MeasureLayer(Layer layer, Sandbox& live) const {
  live.Processes();  // Where they are out of reach, this host's layers say nothing.
  if (!host.Has(layer)) return JudgeAbsent(layer);
  RequireWorkload(live, timeout);
  const Coverage coverage = CoverageOf(layer, EngineThreads(*this, live), host);
  Finding finding =
      JudgeLayer(coverage, DeclarationOf(product, layer),
                 coverage.whole() ? std::vector<Attempt>() : TryEachMethod(*this, layer));
  if (layer == Layer::kPidsMax) finding.evidence["cgroup_version"] = host.pids->version;
  finding.evidence["root"] = host.root;
  return finding;
}

Finding Trials::MeasureRequest(Layer layer, Sandbox& live) const {
  if (!host.Has(layer)) return JudgeAbsent(layer);
  RequireWorkload(live, timeout);
  if (DeclarationOf(product, layer).contains("declared")) {
    return {.verdict = Verdict::kInconclusive,
            .reason = "declared, not tested: the product must not be restarted",
            .evidence = {{"tested", false}}};
  }
  const Strings marker = {"marker", NameOf(layer)};
  const Attempt attempt =
      Try(*this, {GuestMethod(product, layer)}, [&](Sandbox& sandbox, Attempt& result) {
        result.outcome = Attempt::Outcome::kNotHeld;
        try {
          const Coverage coverage = CoverageOf(layer, EngineThreads(*this, sandbox), host);
          if (coverage.whole()) result.outcome = Attempt::Outcome::kHolds;
          result.detail = "on the host, the layer " + coverage.Summary();
          result.seen = coverage.seen;
        } catch (const Unavailable& error) {
          result.detail = error.what();
        }
        const ExecResult answer = sandbox.Exec(marker, timeout);
        // Where the limit binds the engine, the guest's threads can take it down.
        if (layer == Layer::kPidsMax && !answer.ok()) {
          result.outcome = Attempt::Outcome::kBreaks;
          result.detail = "the marker " + RedactHostIdentifiers(Describe(answer));
          return;
        }
        result.marker = ParseObservation(answer);
      });
  // Only these two markers can fail for reasons other than the layer.
  std::optional<Observation> control;
  if (layer == Layer::kSeccomp || layer == Layer::kAppArmor) {
    control = ParseObservation(live.Exec(Concatenate(marker, {"--exec-only"}), timeout));
  }
  const bool has_label = layer == Layer::kSelinux && attempt.marker;
  return JudgeRequest(layer, attempt, control, has_label ? SelinuxLabel() : "");
}

Finding Trials::MeasureTogether(Sandbox& live) const {
  RequireWorkload(live, timeout);
  const std::vector<ThreadState> threads = EngineThreads(*this, live);
  std::vector<Layer> by_default;
  std::vector<Layer> missing;
  for (const Layer layer : AllLayers()) {
    if (host.Has(layer))
      (CoverageOf(layer, threads, host).whole() ? by_default : missing).push_back(layer);
  }
  if (missing.empty()) {
    return {.verdict = Verdict::kDefault,
            .reason = "every layer that this host offers is on by default"};
  }
  // Cells run in any order, so this one finds out for itself what stacks. Mostly one boot does.
  if (const std::vector<Method> likely = LikelyMethods(*this, missing); !likely.empty()) {
    const Attempt attempt = TryOnHost(*this, likely, by_default);
    if (attempt.outcome == Attempt::Outcome::kHolds) return JudgeTogether(by_default, attempt);
  }
  std::vector<Method> proven;
  for (const Layer layer : missing) {
    for (const Attempt& attempt : TryEachMethod(*this, layer)) {
      if (attempt.outcome == Attempt::Outcome::kHolds) proven.push_back(attempt.methods.at(0));
    }
  }
  if (proven.empty()) {
    return {.verdict = Verdict::kInconclusive,
            .reason = "no layer was shown to stack here, so there is nothing to apply together"};
  }
  return JudgeTogether(by_default, TryOnHost(*this, proven, by_default));
}

}  // namespace sm
