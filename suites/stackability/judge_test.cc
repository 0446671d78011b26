#include "suites/stackability/judge.h"

#include <gmock/gmock.h>

namespace sm {
namespace {

using Came = Attempt::Outcome;

Attempt AttemptBy(const std::string& by, Came outcome) {
  return {.methods = {{Layer::kSeccomp, by, by == "option" ? Effort::kPolicy : Effort::kRedeploy}},
          .outcome = outcome,
          .setting = {{"by", by}}};
}

Verdict VerdictAfter(const std::vector<Attempt>& attempts) {
  return JudgeLayer({.threads = 33, .holding = 32}, Json::object(), attempts).verdict;
}

Verdict RequestVerdict(Layer layer, wire::Record marker, wire::Record control = {{"exec", "0"}}) {
  Attempt attempt = AttemptBy("option", Came::kHolds);
  attempt.marker = Observation(std::move(marker));
  return JudgeRequest(layer, attempt, Observation(std::move(control)), "u:r:box_t").verdict;
}

TEST(JudgeLayer, OnlyEveryThreadMakesADefault) {
  EXPECT_EQ(JudgeLayer({.threads = 2, .holding = 2}, Json::object(), {}).verdict,
            Verdict::kDefault);
  EXPECT_EQ(JudgeLayer({}, Json::object(), {}).verdict, Verdict::kNotExposed);
  EXPECT_EQ(VerdictAfter({}), Verdict::kNotExposed);
}

TEST(JudgeLayer, RecordsTheWayThatWorked) {
  const Finding finding =
      JudgeLayer({.threads = 1}, Json::object(),
                 {AttemptBy("option", Came::kNotHeld), AttemptBy("launcher", Came::kHolds)});
  EXPECT_EQ(finding.verdict, Verdict::kStacks);
  EXPECT_EQ(finding.layer.effort, Effort::kRedeploy);
  EXPECT_EQ(finding.layer.setting, R"({"by":"launcher"})");
  EXPECT_EQ(finding.details["attempts"].size(), 2);
}

TEST(JudgeLayer, TellsTheWaysOfFailingApart) {
  EXPECT_EQ(
      VerdictAfter({AttemptBy("option", Came::kNotHeld), AttemptBy("launcher", Came::kBreaks)}),
      Verdict::kIgnored);
  EXPECT_EQ(VerdictAfter({AttemptBy("option", Came::kBreaks)}), Verdict::kEngineBlocks);
  EXPECT_EQ(VerdictAfter({AttemptBy("launcher", Came::kNotHeld)}), Verdict::kNotExposed);
  EXPECT_EQ(VerdictAfter({AttemptBy("launcher", Came::kUntried)}), Verdict::kInconclusive);
}

TEST(JudgeRequest, ALayerThatMissesEitherProcessIsIgnored) {
  EXPECT_EQ(RequestVerdict(Layer::kSeccomp, {{"first", "1"}, {"exec", "1"}}), Verdict::kStacks);
  EXPECT_EQ(RequestVerdict(Layer::kSeccomp, {{"first", "1"}, {"exec", "0"}}), Verdict::kIgnored);
  EXPECT_EQ(RequestVerdict(Layer::kSeccomp, {{"first", "0"}, {"exec", "1"}}), Verdict::kIgnored);
  EXPECT_EQ(RequestVerdict(Layer::kSelinux, {{"exec", "u:r:box_t:s0"}}), Verdict::kStacks);
  EXPECT_EQ(RequestVerdict(Layer::kSelinux, {{"exec", ""}}), Verdict::kIgnored);
}

TEST(JudgeRequest, AMarkerThatCannotTellEarnsNoCredit) {
  EXPECT_EQ(RequestVerdict(Layer::kSeccomp, {{"first", "255"}, {"exec", "1"}}),
            Verdict::kInconclusive);
  EXPECT_EQ(RequestVerdict(Layer::kPidsMax, {{"exec", "0"}}), Verdict::kInconclusive);
  EXPECT_EQ(RequestVerdict(Layer::kAppArmor, {{"exec", "2"}}), Verdict::kInconclusive);
  EXPECT_EQ(RequestVerdict(Layer::kSeccomp, {{"exec", "1"}}, {{"exec", "1"}}),
            Verdict::kInconclusive);
}

TEST(JudgeRequest, NamesEachPlaceThatTheOptionMisses) {
  Attempt attempt = AttemptBy("option", Came::kHolds);
  const Observation control(wire::Record{{"first", "0"}, {"exec", "0"}});
  attempt.marker = Observation(wire::Record{{"first", "1"}, {"exec", "0"}});
  EXPECT_EQ(JudgeRequest(Layer::kSeccomp, attempt, control).items, Strings{"unbound through exec"});
  attempt.marker = control;
  EXPECT_EQ(JudgeRequest(Layer::kSeccomp, attempt, control).items.size(), 2);
}

TEST(JudgeRequest, EveryMarkerEarnsCreditOnlyWhereItsControlWasFree) {
  struct Answers {
    Layer layer;
    std::string free;
    std::string bound;
  };
  for (const auto& [layer, free, bound] : {Answers{Layer::kSeccomp, "0", "1"},
                                           {Layer::kAppArmor, "0", "13"},
                                           {Layer::kSelinux, "u:r:other_t", "u:r:box_t"},
                                           {Layer::kUserNs, "0", "1"},
                                           {Layer::kCapDrop, "3", "0"},
                                           {Layer::kNoNewPrivs, "0", "1"},
                                           {Layer::kPidsMax, "150", "98"}}) {
    SCOPED_TRACE(NameOf(layer));
    EXPECT_EQ(RequestVerdict(layer, {{"exec", bound}}, {{"exec", free}}), Verdict::kStacks);
    EXPECT_EQ(RequestVerdict(layer, {{"exec", bound}}, {{"exec", bound}}), Verdict::kInconclusive);
  }
}

TEST(JudgeLayer, ADeclaredLayerStillHasThePartsThatWereSeen) {
  const Json declaration = R"({"declared": {"effort": "option", "source": "trust me"}})"_json;
  const Finding finding =
      JudgeLayer({.threads = 1, .items = {"container: CAP_SYS_ADMIN"}}, declaration, {});
  EXPECT_EQ(finding.layer.tested, false);
  EXPECT_EQ(finding.items, Strings{"container: CAP_SYS_ADMIN"});
}

TEST(JudgeTogether, LayersThatBreakEachOtherAreAnExposure) {
  EXPECT_EQ(JudgeTogether({}, AttemptBy("option", Came::kBreaks)).verdict, Verdict::kEngineBlocks);
  EXPECT_EQ(JudgeTogether({}, AttemptBy("option", Came::kNotHeld)).verdict, Verdict::kIgnored);
}

class LayerRules : public testing::Test {
 protected:
  bool Holds(Layer layer, const ThreadState& thread) const {
    return CoverageOf(layer, {thread}, host_).whole();
  }

  HostLayers host_{
      .suite = {.uid_map = "0 0 4294967295", .apparmor = "ci (enforce)", .label = "u:r:ci_t"}};
};

TEST_F(LayerRules, AUserNamespaceMustLeaveOutTheHostsRoot) {
  EXPECT_TRUE(Holds(Layer::kUserNs, {.uids = {100000}, .uid_map = "0 100000 65536"}));
  EXPECT_FALSE(Holds(Layer::kUserNs, {.uids = {1000}, .uid_map = "0 0 4294967295"}));
  EXPECT_FALSE(Holds(Layer::kUserNs, {.uids = {100000}, .uid_map = "0 100000 10 10 0 1"}));
  EXPECT_FALSE(Holds(Layer::kUserNs, {.uids = {0}, .uid_map = ""}));
}

TEST_F(LayerRules, CapabilitiesMustNotComeBack) {
  constexpr uint64_t kAll = 0x1ffffffffff;
  EXPECT_TRUE(Holds(Layer::kCapDrop, {.permitted = 0x8001f, .bounding = 0x8001f}));
  EXPECT_TRUE(Holds(Layer::kCapDrop, {.no_new_privs = true, .bounding = kAll}));
  EXPECT_FALSE(Holds(Layer::kCapDrop, {.bounding = kAll}));
  EXPECT_FALSE(Holds(Layer::kCapDrop, {.no_new_privs = true, .permitted = kAll & ~0x1000000}));
}

TEST_F(LayerRules, AProfileOrLabelMustConfineAndBeTheEnginesOwn) {
  EXPECT_TRUE(Holds(Layer::kAppArmor, {.apparmor = "docker-default (enforce)"}));
  for (const char* profile :
       {"unconfined", "runc (unconfined)", "box (complain)", "ci (enforce)"}) {
    EXPECT_FALSE(Holds(Layer::kAppArmor, {.apparmor = profile})) << profile;
  }
  EXPECT_TRUE(Holds(Layer::kSelinux, {.label = "system_u:system_r:container_t:s0:c1"}));
  for (const char* label : {"kernel", "u:r:unconfined_service_t", "u:r:spc_t:s0", "u:r:ci_t"}) {
    EXPECT_FALSE(Holds(Layer::kSelinux, {.label = label})) << label;
  }
}

TEST_F(LayerRules, AFilterInheritedFromTheSuiteIsNotTheEngines) {
  host_.suite.seccomp_mode = 2;
  host_.suite.seccomp_filters = 1;
  EXPECT_FALSE(Holds(Layer::kSeccomp, {.seccomp_mode = 2, .seccomp_filters = 1}));
  EXPECT_TRUE(Holds(Layer::kSeccomp, {.seccomp_mode = 2, .seccomp_filters = 2}));
}

TEST_F(LayerRules, EachCapabilityIsAPartAndGivingOneUpAddsNone) {
  const auto items = [&](ThreadState thread) {
    thread.process_role = "exec";
    return CoverageOf(Layer::kCapDrop, {thread}, host_).items;
  };
  const Strings loose = items({.permitted = 0x3, .bounding = 0x3});
  EXPECT_THAT(loose, testing::UnorderedElementsAre("container: CAP_CHOWN",
                                                   "container: CAP_CHOWN after an exec",
                                                   "container: CAP_DAC_OVERRIDE",
                                                   "container: CAP_DAC_OVERRIDE after an exec"));
  for (const ThreadState& tighter :
       {ThreadState{.permitted = 0x1, .bounding = 0x3},
        ThreadState{.permitted = 0x3, .bounding = 0x1},
        ThreadState{.no_new_privs = true, .permitted = 0x3, .bounding = 0xff}}) {
    EXPECT_THAT(items(tighter), testing::AllOf(testing::IsSubsetOf(loose), testing::Ne(loose)));
  }
}

TEST_F(LayerRules, PartsDoNotDependOnWhichThreadsHappenToRun) {
  const ThreadState main{.pid = 7, .tid = 7, .process_role = "vmm", .role = "vmm/main"};
  const ThreadState vcpu{.pid = 7, .tid = 8, .process_role = "vmm", .role = "vmm/vcpu"};
  const ThreadState worker{.pid = 7, .tid = 9, .process_role = "vmm", .role = "vmm/worker"};
  const Strings all = {"off on vmm/main", "off on vmm/other threads"};
  EXPECT_EQ(CoverageOf(Layer::kSeccomp, {main, vcpu}, host_).items, all);
  EXPECT_EQ(CoverageOf(Layer::kSeccomp, {worker, vcpu, main}, host_).items, all);
  ThreadState filtered = vcpu;
  filtered.seccomp_mode = 2;
  EXPECT_EQ(CoverageOf(Layer::kSeccomp, {main, filtered}, host_).items, Strings{all[0]});
}

TEST_F(LayerRules, AUserNamespaceRecordsWhoseIdsTheEngineHas) {
  const auto coverage = [&](int64_t uid, const char* map) {
    return CoverageOf(Layer::kUserNs, {{.process_role = "vmm", .uids = {uid}, .uid_map = map}},
                      host_);
  };
  EXPECT_EQ(coverage(1000, "0 0 4294967295").items, Strings{"off on vmm/main"});
  EXPECT_THAT(coverage(0, "0 0 4294967295").items, testing::Contains("vmm: the host's root user"));
  const auto mapped = [&](const char* map) { return coverage(100000, map).limits.begin()->second; };
  EXPECT_EQ(mapped("0 100000 65536"), 0);
  EXPECT_EQ(mapped("0 100000 1000 1000 1000 2"), 2);
  EXPECT_EQ(mapped("0 65530 65536"), 6);
}

TEST(Wrapper, NeighbouringLaunchersBecomeOneUnlessTheyShareAnOption) {
  const auto joined = [](const std::string& words) {
    const std::string named = Substitute(words, {{"L", "/x/sandbox-matrix-launcher"}});
    return Join(JoinLaunchers(Split(named)), " ");
  };
  EXPECT_EQ(joined("nice {L} --user-ns 9 -- {L} --cgroup c -- {L} --no-new-privs -- env --"),
            "nice /x/sandbox-matrix-launcher --user-ns 9 --cgroup c --no-new-privs -- env --");
  for (const char* apart : {"{L} --seccomp a -- {L} --seccomp b --", "{L} --a -- env {L} --b --"}) {
    EXPECT_EQ(Split(joined(apart)).size(), Split(apart).size()) << apart;
  }
}

TEST(Overlay, ListsAreAddedToAndAnEmptyOneEmpties) {
  const Json overlay = Filled(R"({"a": ["x={name}"], "b": {"c": [], "d": "{tree}"}})"_json,
                              R"({"name": "1", "tree": {"e": 2}})"_json);
  EXPECT_EQ(PatchFor(overlay, R"({"a": ["y"], "b": {"c": [3]}, "z": 0})"_json),
            R"({"a": ["y", "x=1"], "b": {"c": [], "d": {"e": 2}}})"_json);
}

TEST(Overlay, ANamespaceOrAMapOfIdsReplacesTheOneThatIsThere) {
  EXPECT_EQ(
      PatchFor(R"({"namespaces": [{"type": "user"}], "uidMappings": [{"hostID": 9}]})"_json,
               R"({"namespaces": [{"type": "user", "path": "/x"}, {"type": "pid"}],
                         "uidMappings": [{"hostID": 0}]})"_json),
      R"({"namespaces": [{"type": "pid"}, {"type": "user"}], "uidMappings": [{"hostID": 9}]})"_json);
}

}  // namespace
}  // namespace sm
