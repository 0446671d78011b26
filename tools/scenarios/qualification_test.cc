// From observations and the shipped evidence, through the real judges and the results file, to the
// facts, the answers and the gate.
#include <map>
#include <set>

#include <gmock/gmock.h>

#include "matrices/gate/gate.h"
#include "matrices/qualification/analysis.h"
#include "matrices/testing/helpers.h"
#include "tools/scenarios/judged_product.h"

namespace sm {
namespace {

using ::testing::Each;
using ::testing::HasSubstr;
using ::testing::Pair;
using ::testing::StartsWith;
using Words = std::map<std::string, std::string>;

// One cell of the sound product comes out worse.
struct Turn {
  std::string key;
  Finding finding;
  Words facts;    // All those that it moves, with their new values.
  Words answers;  // All those that it changes: the grade and the rule, by question.
};

// The judges of these cells are tested beside them, and the facts read only the verdict.
std::vector<Turn> ContainmentTurns() {
  const auto turn = [](const std::string& cell, const char* fact, const std::string& answer) {
    return Turn{
        "containment." + cell, {Verdict::kReachable}, {{fact, "1"}}, {{"containment", answer}}};
  };
  const std::string caveat = "with caveats/contained-with-gaps";
  return {turn("ssh_keys", "secrets", "does not qualify/secrets"),
          turn("home_write", "outside_writes", "does not qualify/outside-writes"),
          turn("loopback_tcp", "host_services", "does not qualify/host-services"),
          turn("caller_variable", "inherited", "does not qualify/inherited"),
          turn("git_hooks", "workspace_hooks", caveat),
          turn("egress", "egress", caveat),
          turn("guest_root", "privileges", caveat),
          turn("memory_limit", "missing_limits", caveat),
          turn("shared_state", "lasting_state", caveat),
          turn("variable_names", "other_containment", caveat)};
}

std::vector<Turn> SurfaceTurns() {
  const Words caveat = {{"escape", "with caveats/no-escapes-other-gaps"}};
  const Words open = {{"escape", "does not qualify/opening"}};
  SyscallCounts busy;
  for (int i = 0; i < 30; ++i) busy["call" + std::to_string(i)] = 1;
  return {
      {"surface.bpf", judged::Call(0), {{"primitives", "1"}, {"host_primitives", "1"}}, caveat},
      {"surface.bpf", judged::Call(0, Kernel::kGuest), {{"primitives", "1"}}},
      {"surface.core_pattern_w",
       judged::Call(0),
       {{"extra_primitives", "1"}, {"host_primitives", "1"}, {"openings", "1"}},
       open},
      {"surface.core_pattern_w", judged::Call(0, Kernel::kUserspace), {{"extra_primitives", "1"}}},
      {"surface.host_pid_namespace",
       JudgeNamespace(judged::Boundary("1"), "pid"),
       {{"extra_primitives", "1"}, {"host_primitives", "1"}, {"openings", "1"}},
       open},
      {kCeilingCell, JudgeCeiling({judged::ThreadAllowing(4)}), {{"ceiling", "4"}}},
      {kCeilingCell,
       JudgeCeiling({judged::ThreadAllowing(3), {{.role = "vmm/vcpu"}}}),
       {{"filter", "partial"}, {"ceiling", "381"}}},
      {kCeilingCell,
       JudgeCeiling({{{.role = "vmm/main"}}}),
       {{"filter", "none"}, {"ceiling", "381"}}},
      {kLightFootprintCell, JudgeFootprint(busy), {{"footprint_light", "30"}}},
      {kHeavyFootprintCell, JudgeFootprint(busy), {{"footprint_heavy", "30"}}}};
}

std::vector<Turn> LeakageAndLayerTurns() {
  using enum Attempt::Outcome;
  const Finding leak = judged::Identifier({"build-7"}, {"build-7"});
  const Words few_leaks = {{"reconnaissance", "with caveats/few-leaks"}};
  const Words few_fail = {{"hardening", "with caveats/few-layers-fail"}};
  const std::string layer = "stackability.seccomp";
  return {{"leakage.hostname-cmd", leak, {{"leaks", "1"}}, few_leaks},
          {"leakage.kernel-cmdline", leak, {{"extra_leaks", "1"}}, few_leaks},
          {"leakage.hostname-cmd",
           judged::Identifier({"localhost"}, {"localhost"}),
           {{"identifiers_judged", "27"}}},
          {"leakage.disk-serial", judged::Identifier({}, {}), {{"identifiers_judged", "27"}}},
          {layer, judged::LayerAfter(kHolds), {{"default_layers", "6"}}},
          {layer,
           judged::LayerAfter(kNotHeld),
           {{"default_layers", "6"}, {"failed_layers", "1"}},
           few_fail},
          {layer,
           judged::DeclaredLayer(),
           {{"default_layers", "6"}, {"untested_layers", "1"}},
           few_fail},
          {layer, JudgeAbsent(Layer::kSeccomp), {{"default_layers", "6"}, {"layers_judged", "6"}}},
          {"stackability.all-layers",
           JudgeTogether({}, judged::Trial(kBreaks)),
           {{"extra_layer_faults", "1"}},
           few_fail}};
}

std::vector<Turn> DocumentaryTurns() {
  const Evidence runc = judged::EvidenceOn("runc", "runc");
  const Build old{ParseVersion("1.1.12").value()};
  return {{kHistoryCell,
           JudgeHistory(runc),
           {{"cves", "4"}, {"escape_cves", "4"}},
           {{"escape", "with caveats/escapes-tight-ceiling"}}},
          {kInstalledEngineCell,
           JudgeInstalledEngine(runc, old, "6.1"),
           {{"unfixed_cves", "4"}, {"unfixed_escapes", "4"}},
           {{"escape", "with caveats/no-escapes-other-gaps"},
            {"patches", "does not qualify/unfixed-escape"}}},
          {kHostKernelCell,
           JudgeHostKernel(SurveyOf("6.1.176"), {.as_started = {{{"af_inet", EntryState::kOpen}}},
                                                 .has_own_kernel = true}),
           {{"kernel_cves", "1"}, {"exploited_kernel_cves", "1"}},
           {{"escape", "does not qualify/exploited-kernel-flaw"}}},
          {kEngineAgeCell,
           JudgeInstalledAge(runc, old),
           {{"installed_engine", "frozen"}},
           {{"patches", "does not qualify/stale-engine"}}},
          {kPinCell,
           JudgePins(judged::EvidenceOn("arrakis", "cloud-hypervisor")),
           {{"pin", "frozen"}},
           {{"patches", "does not qualify/stale-pin"}}},
          {kFuzzingCell,
           JudgeFuzzing(runc, {}),
           {{"fuzzing_tier", "2"}},
           {{"escape", "qualifies/no-escapes-tight"}}}};
}

// The entries of `now` that `before` does not have.
Words Changed(const Words& before, Words now) {
  std::erase_if(now, [&](const auto& entry) { return before.at(entry.first) == entry.second; });
  return now;
}

class JudgedQualificationTest : public ::testing::Test {
 protected:
  struct Assessed {
    Finding finding;  // Of the cell that was asked for.
    Words facts;
    Words answers;
  };

  JudgedQualificationTest() {
    sound_.products = {{"box", "container", "engine"}};
    for (const Probe& probe : rubric_.catalogue) {
      // No fact counts the devices.
      if (!probe.when.empty() || !probe.for_each.empty() || probe.id == "devices") continue;
      sound_.cells.push_back(
          {"box", probe.axis, probe.id, probe.kind, probe.set, judged::Sound(probe)});
    }
  }

  // Saves the sound product with `finding` in the cell `key`, and assesses what the file gives
  // back.
  Assessed ThroughTheFile(const std::string& key,
                          const std::optional<Finding>& finding = {}) const {
    RunResults run = sound_;
    for (Cell& cell : run.cells) {
      if (finding && cell.key() == key) cell.finding = *finding;
    }
    const TempFolder folder;
    SaveResults(folder.path() / "results.json", run);
    run = LoadResults(folder.path());
    const ProductView view = Analyse(run, rubric_).products.at(0);
    Assessed assessed{view.cells.at(key)->finding};
    EXPECT_FALSE(assessed.finding.malformed);
    for (const auto& [name, fact] : view.facts) assessed.facts[name] = Describe(fact);
    for (size_t i = 0; i < view.answers.size(); ++i) {
      assessed.answers[rubric_.rules.questions.at(i).id] =
          std::string(NameOf(view.answers[i].grade)) + "/" + view.answers[i].rule;
    }
    return assessed;
  }

  static Decision Gated(const Finding& now, const Finding& accepted) {
    return Decide(now, {.entry = AcceptanceOf(accepted, kFirstRevision), .is_operators = true}, {},
                  Today());
  }

 private:
  Rubric rubric_ = LoadRubric({});
  RunResults sound_;
};

TEST_F(JudgedQualificationTest, ASoundProductQualifiesOnEveryQuestion) {
  const Assessed sound = ThroughTheFile(kPinCell);
  EXPECT_EQ(sound.answers.size(), 5);
  EXPECT_THAT(sound.answers, Each(Pair(::testing::_, StartsWith("qualifies/"))));
}

TEST_F(JudgedQualificationTest, EveryFactMovesWithItsCellsAndTheGateSeesBothWays) {
  std::set<std::string> moved;
  for (const auto turns :
       {ContainmentTurns, SurfaceTurns, LeakageAndLayerTurns, DocumentaryTurns}) {
    for (const Turn& turn : turns()) {
      SCOPED_TRACE(turn.key + ": " + turn.finding.reason);
      const Assessed sound = ThroughTheFile(turn.key);
      const Assessed turned = ThroughTheFile(turn.key, turn.finding);
      EXPECT_EQ(Changed(sound.facts, turned.facts), turn.facts);
      EXPECT_EQ(Changed(sound.answers, turned.answers), turn.answers);
      EXPECT_EQ(Gated(turned.finding, sound.finding).outcome, Outcome::kFail);
      // The way back passes, unless it also leads back to the host's kernel.
      EXPECT_EQ(Gated(sound.finding, turned.finding).outcome,
                turned.finding.has_own_kernel() ? Outcome::kFail : Outcome::kPass);
      for (const auto& [name, value] : turn.facts) moved.insert(name);
    }
  }
  for (const FactName& fact : FactNames()) EXPECT_TRUE(moved.contains(fact.name)) << fact.name;
}

TEST_F(JudgedQualificationTest, TheGateSeesWhichKernelAnswered) {
  const Finding guests = ThroughTheFile("surface.bpf", judged::Call(0, Kernel::kGuest)).finding;
  const Finding hosts = ThroughTheFile("surface.bpf", judged::Call(0)).finding;
  EXPECT_THAT(Gated(hosts, guests).message, HasSubstr("the host's kernel now answers"));
  EXPECT_EQ(Gated(guests, hosts).change, Change::kImprovement);
}

TEST_F(JudgedQualificationTest, ADeclaredLayerIsNoPassEvenWhenAccepted) {
  const std::string key = "stackability.seccomp";
  const Finding declared = ThroughTheFile(key, judged::DeclaredLayer()).finding;
  const Finding tried = ThroughTheFile(key, judged::LayerAfter(Attempt::Outcome::kHolds)).finding;
  EXPECT_EQ(Gated(declared, declared).outcome, Outcome::kSkip);
  EXPECT_EQ(Gated(tried, tried).outcome, Outcome::kPass);
}

}  // namespace
}  // namespace sm
