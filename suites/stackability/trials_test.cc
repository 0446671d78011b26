// The sequences of boots, with mock sandboxes. This process stands for their engine, and a folder
// for its cgroup, so that the pids layer can be turned on and off.
#include "suites/stackability/trials.h"

#include <unistd.h>

#include <gmock/gmock.h>

#include "fixtures/cell/mock_testbed.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using testing::_;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::NiceMock;
using testing::Return;

class MockTrials : public testing::Test {
 protected:
  MockTrials() {
    testbed_.given_product.document = R"({"driver": "command", "class": "microvm", "engine": "vmm",
        "run": ["vmm"],
        "layers": {"launcher": false, "pids-max": {"option": {"flags": ["--pids", "100"]}},
                   "no-new-privs": {"option": {"flags": ["--no-new-privs"]}}}})"_json;
    trials_.host.pids = CgroupHierarchy{cgroups_.path(), "/",
                                        FindHierarchy("pids", ReadFile("/proc/self/mountinfo"))
                                            .value_or(CgroupHierarchy())
                                            .version};
    ON_CALL(testbed_, PrivateSandbox).WillByDefault([this](const Product& variant) {
      auto sandbox = std::make_unique<NiceMock<MockSandbox>>();
      Prepare(*sandbox, variant.document.contains("flags"));
      return sandbox;
    });
    Prepare(live_, false);
  }

  void Prepare(MockSandbox& sandbox, bool has_option) {
    ON_CALL(sandbox, Boot).WillByDefault([this, has_option] {
      boots_.emplace_back(has_option ? "with" : "without");
      if (boot_fails_(has_option)) Fail("no space left");
      return SandboxInfo();
    });
    ON_CALL(sandbox, Processes).WillByDefault([this, has_option] {
      cgroups_.Write("pids.max", has_option ? "100" : own_limit_);
      return std::vector<HostProcess>{{getpid(), "vmm"}};
    });
    ON_CALL(sandbox, Exec(ElementsAre("workload", "brief"), _))
        .WillByDefault(Return(Answering({{"rounds", "1"}})));
    ON_CALL(sandbox, Exec(ElementsAre("marker", _), _))
        .WillByDefault([this, has_option](const Strings&, Duration) {
          const std::string& answer = has_option ? marker_with_ : marker_without_;
          return answer.empty() ? ExecResult{.status = 1} : Answering({{"exec", answer}});
        });
  }

  Finding OnEngine() { return TryLayer(trials_, Layer::kPidsMax); }
  Finding Requested(Layer layer = Layer::kPidsMax) { return TryRequest(trials_, layer); }

  TempFolder cgroups_;
  NiceMock<MockTestbed> testbed_;
  Trials trials_{testbed_};
  MockSandbox& live_ = testbed_.shared;
  Strings boots_;
  std::function<bool(bool has_option)> boot_fails_ = [](bool) { return false; };
  std::string own_limit_ = "max";
  std::string marker_without_ = "150";  // Empty if it takes the sandbox down.
  std::string marker_with_ = "98";
};

TEST_F(MockTrials, ALayerThatHoldsTakesOneBoot) {
  EXPECT_EQ(OnEngine().verdict, Verdict::kStacks);
  EXPECT_THAT(boots_, ElementsAre("with"));
}

TEST_F(MockTrials, ALayerIsBlamedOnlyAfterAControlAndFurtherFailures) {
  boot_fails_ = [](bool has_option) { return has_option; };
  EXPECT_EQ(OnEngine().verdict, Verdict::kEngineBlocks);
  EXPECT_THAT(boots_, ElementsAre("with", "without", "with", "with"));
}

TEST_F(MockTrials, AFailureThatTheControlSharesIsAnErrorInEveryKindOfCell) {
  boot_fails_ = [](bool) { return true; };
  marker_without_ = "0";
  for (const bool is_root : {true, false}) {
    trials_.host.root = is_root;
    const auto is_error = HasSubstr("fails even with no layer added: no space left");
    EXPECT_THAT(ErrorOf([&] { OnEngine(); }), is_error);
    EXPECT_THAT(ErrorOf([&] { Requested(Layer::kNoNewPrivs); }), is_error);
    EXPECT_THAT(ErrorOf([&] { TryTogether(trials_); }), is_error);
  }
}

TEST_F(MockTrials, TheLayersTogetherTakeWhatALayersCellFoundOnce) {
  boot_fails_ = [](bool has_option) { return has_option; };
  const auto boots_together = [&] {
    boots_.clear();
    EXPECT_EQ(TryTogether(trials_).verdict, Verdict::kInconclusive);
    return boots_.size();
  };
  const size_t alone = boots_together();
  boots_.clear();
  OnEngine();
  const size_t for_the_layer = boots_.size();
  EXPECT_EQ(boots_together(), alone - for_the_layer);
  EXPECT_EQ(boots_together(), alone);
}

TEST_F(MockTrials, AFailureThatPassesIsNotHeldAgainstTheLayer) {
  boot_fails_ = [&](bool) { return boots_.size() == 1; };
  EXPECT_EQ(OnEngine().verdict, Verdict::kStacks);
  boots_.clear();
  boot_fails_ = [&](bool) { return boots_.size() % 2 == 1; };
  EXPECT_EQ(OnEngine().verdict, Verdict::kStacks);
}

TEST_F(MockTrials, AnOrdinaryUserBlamesNoEngine) {
  boot_fails_ = [](bool has_option) { return has_option; };
  trials_.host.root = false;
  const Finding finding = OnEngine();
  EXPECT_EQ(finding.verdict, Verdict::kInconclusive);
  EXPECT_THAT(finding.reason, HasSubstr("it may take root"));
}

TEST_F(MockTrials, AWorkloadThatFailsInTheProductAsItIsBootsNothing) {
  ON_CALL(live_, Exec(ElementsAre("workload", "brief"), _))
      .WillByDefault(Return(ExecResult{.status = 1}));
  EXPECT_THAT(ErrorOf([&] { OnEngine(); }),
              HasSubstr("the workload fails even with no layer added"));
  EXPECT_THAT(boots_, testing::IsEmpty());
}

TEST_F(MockTrials, ALayerThatTheHostLacksIsAbsentWithoutAnExec) {
  trials_.host.pids.reset();
  EXPECT_CALL(live_, Exec).Times(0);
  EXPECT_EQ(OnEngine().verdict, Verdict::kAbsent);
  EXPECT_EQ(Requested().verdict, Verdict::kAbsent);
}

TEST_F(MockTrials, FlagsThatWentToAnotherProgramBlameNothing) {
  testbed_.given_product.document["run"] = {"setpriv", "--reuid=1", "/usr/bin/vmm"};
  boot_fails_ = [](bool has_option) { return has_option; };
  const Finding finding = OnEngine();
  EXPECT_EQ(finding.verdict, Verdict::kInconclusive);
  EXPECT_THAT(finding.reason, HasSubstr("went to setpriv"));
  testbed_.given_product.document["run"].push_back("{flags}");
  EXPECT_EQ(OnEngine().verdict, Verdict::kEngineBlocks);
}

TEST_F(MockTrials, ThePidsMarkersControlHasASandboxOfItsOwn) {
  EXPECT_CALL(live_, Exec(ElementsAre("workload", _), _));
  EXPECT_CALL(live_, Exec(ElementsAre("marker", _), _)).Times(0);
  EXPECT_EQ(Requested().verdict, Verdict::kStacks);
  EXPECT_THAT(boots_, ElementsAre("without", "with"));
}

TEST_F(MockTrials, AMarkerThatSomethingElseStopsShowsNothing) {
  marker_without_ = marker_with_ = "40";
  for (const char* limit : {"max", "4096"}) {
    own_limit_ = limit;
    EXPECT_EQ(Requested().verdict, Verdict::kInconclusive) << limit;
  }
}

TEST_F(MockTrials, AMarkerThatTakesTheSandboxDownHasAControlToo) {
  marker_with_ = "";
  EXPECT_EQ(Requested().verdict, Verdict::kEngineBlocks);
  marker_without_ = "";
  EXPECT_EQ(Requested().verdict, Verdict::kInconclusive);
}

TEST_F(MockTrials, ALayerThatIsOnAnywayIsNotAskedForAgain) {
  marker_without_ = "1";
  EXPECT_EQ(Requested(Layer::kNoNewPrivs).verdict, Verdict::kDefault);
  marker_without_ = "48";
  own_limit_ = "50";
  EXPECT_EQ(Requested().verdict, Verdict::kDefault);
  EXPECT_THAT(boots_, testing::Not(testing::Contains("with")));
}

TEST_F(MockTrials, TheLimitIsTheLiveSandboxsOwnAndNotATrialsOrTheSuites) {
  EXPECT_EQ(OnEngine().limits, Limits());
  own_limit_ = "4000000";
  EXPECT_EQ(OnEngine().limits, (Limits{{"pids.max", 4000000}}));
  trials_.host.suite.cgroups = OwnThread().cgroups;
  EXPECT_EQ(OnEngine().limits, Limits());
}

// As under `podman run --rm`, where each exec is a container.
TEST_F(MockTrials, AnExecsLimitIsReadBeforeItsCgroupGoes) {
  testbed_.given_product.document["class"] = "container";
  own_limit_ = "100";
  ON_CALL(live_, Exec(ElementsAre("workload", "--hold", _, "brief"), _))
      .WillByDefault([&](const Strings& words, Duration timeout) {
        ExecResult result = RunProcess(
            {{"sh", "-c", "printf %s $0 >/proc/$$/comm; kill -STOP $$", words[2]}}, timeout);
        fs::remove(cgroups_.path() / "pids.max");
        return result;
      });
  EXPECT_EQ(OnEngine().verdict, Verdict::kDefault);
}

}  // namespace
}  // namespace sm
