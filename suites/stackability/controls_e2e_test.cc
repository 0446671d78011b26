// Real sandboxes in which a trial could blame or credit the wrong thing, and the parts of a layer.
#include <gmock/gmock.h>

#include "fixtures/testing/operator.h"
#include "fixtures/testing/private_podman.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

using testing::HasSubstr;

class RealControls : public testing::Test {
 protected:
  void SetUp() override {
    if (geteuid() != 0) GTEST_SKIP() << "the engines need root";
  }

  // `probes` is a pattern.
  SuiteRun Run(const std::string& yaml, const std::string& probes) const {
    user_.AddProduct("mine", yaml);
    return user_.Run({"-R", "^mine.stackability.(" + probes + ")$"});
  }

  Finding Measure(const std::string& yaml, const std::string& probe) const {
    return Run(yaml, probe).cell("mine.stackability." + probe).finding;
  }

  static std::string WithUserNamespace(int first_id) {
    return Substitute(R"(
extends: runc
spec:
  linux:
    namespaces: [{type: pid}, {type: network}, {type: ipc}, {type: uts}, {type: mount}, {type: user}]
    uidMappings: &ids [{containerID: 0, hostID: {first}, size: 65536}]
    gidMappings: *ids
)",
                      {{"first", std::to_string(first_id)}});
  }

  Operator user_;
};

TEST_F(RealControls, AProductThatStartsOnlyOnceIsAnErrorAndBlocksNothing) {
  const Finding finding = Measure(fmt::format("extends: bubblewrap\nlayers: {{launcher: false}}\n"
                                              "create: [mkdir, {}/stale]\n",
                                              user_.folder().string()),
                                  "seccomp-requested");
  EXPECT_EQ(finding.verdict, Verdict::kError);
  EXPECT_THAT(finding.reason, HasSubstr("a second sandbox cannot start"));
  EXPECT_THAT(finding.details.value("symptom", ""), HasSubstr("fails even with no layer added"));
}

TEST_F(RealControls, TheLauncherGoesBeforeAWrapperThatGivesUpWhatItNeeds) {
  const Finding finding = Measure(R"(
extends: bubblewrap
wrapper: [sh, -c, 'exec setpriv --reuid=65534 --regid=65534 --clear-groups "$@" 8<"$0"', )" +
                                      ProbeProgram().string() + R"(]
run: [bwrap, --unshare-all, --die-with-parent, --proc, /proc, --tmpfs, /tmp, --perms, "755", --file, "8", /probe, /probe]
)",
                                  "pids-max");
  EXPECT_EQ(finding.verdict, Verdict::kStacks) << finding.reason;
}

TEST_F(RealControls, AnOptionThatDoesNothingEarnsNoCreditForWhatHoldsAnyway) {
  const SuiteRun run = Run(R"(
extends: bubblewrap
wrapper: [prlimit, --stack=131072, --as=8000000]
layers:
  pids-max: &nothing {option: {flags: [--hostname, other]}}
  no-new-privs: *nothing
)",
                           "pids-max-requested|no-new-privs-requested");
  EXPECT_EQ(run.verdict("mine.stackability.pids-max-requested"), "inconclusive");
  EXPECT_EQ(run.verdict("mine.stackability.no-new-privs-requested"), "default");
}

TEST_F(RealControls, AProductsOwnUserNamespaceIsNotJoinedByASecond) {
  EXPECT_EQ(Measure(WithUserNamespace(100000), "user-ns-requested").verdict, Verdict::kDefault);
  // One with the host's root in it does not hold, and is replaced.
  const SuiteRun run = Run(WithUserNamespace(0), "user-ns|user-ns-requested");
  EXPECT_EQ(run.verdict("mine.stackability.user-ns"), "stacks");
  EXPECT_EQ(run.verdict("mine.stackability.user-ns-requested"), "stacks");
}

TEST_F(RealControls, DroppingCapabilitiesTakesTheAmbientOnesToo) {
  const Finding finding = Measure(
      "extends: runc\nspec: {process: {capabilities: {ambient: [CAP_KILL], inheritable: "
      "[CAP_KILL]}}}",
      "cap-drop-requested");
  EXPECT_EQ(finding.verdict, Verdict::kStacks) << finding.reason;
}

TEST_F(RealControls, ALooserLimitOrAFurtherCapabilityFailsThoughNoVerdictChanges) {
  // The cap-drop layer does not hold, and is only declared.
  const auto run = [&](const std::string& pids, const std::string& capabilities) {
    return Run(Substitute(R"(
extends: runc
layers: {cap-drop: {declared: {effort: option, source: its manual}}}
spec:
  linux: {resources: {pids: {limit: {pids}}}}
  process: {capabilities: {bounding: &set [{set}], effective: *set, permitted: *set}}
)",
                          {{"pids", pids}, {"set", capabilities}}),
               "pids-max|cap-drop");
  };
  run("100", "CAP_NET_ADMIN, CAP_KILL");
  ASSERT_TRUE(user_.Execute({"accept"}).ok());
  const SuiteRun tighter = run("50", "CAP_NET_ADMIN");
  EXPECT_EQ(tighter.status, 0) << tighter.output;
  const SuiteRun looser = run("4000000", "CAP_NET_ADMIN, CAP_SYS_PTRACE");
  EXPECT_EQ(looser.status, 1);
  EXPECT_EQ(looser.failed().size(), 2) << looser.output;
  EXPECT_THAT(looser.cell("mine.stackability.pids-max").gate.message, HasSubstr("pids.max"));
  EXPECT_THAT(looser.cell("mine.stackability.cap-drop").gate.message, HasSubstr("CAP_SYS_PTRACE"));
}

TEST_F(RealControls, PodmansLimitHoldsAndNoContainerIsLeft) {
  const PrivatePodman podman;
  const Json product = {{"driver", "command"},
                        {"class", "container"},
                        {"engine", "runc"},
                        {"layers", {{"launcher", false}}},
                        {"run", podman.RunProbe({"--rm", "--pids-limit", "100"})}};
  const Finding finding = Measure(DumpJson(product), "pids-max");
  EXPECT_EQ(finding.verdict, Verdict::kDefault) << finding.reason;
  EXPECT_EQ(finding.limits, (Limits{{"pids.max", 100}}));
  EXPECT_EQ(podman.Ask({"ps", "--all", "--quiet"}), "");
}

}  // namespace
}  // namespace sm
