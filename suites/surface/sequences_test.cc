// Which execs a primitive or a boundary makes, in the guest and on the host.
#include <cerrno>

#include "fixtures/cell/mock_testbed.h"
#include "fixtures/cell/needs.h"
#include "guest_probes/wire/batch.h"
#include "matrices/testing/helpers.h"
#include "suites/surface/boundary.h"
#include "suites/surface/primitive.h"

namespace sm {
namespace {

// What the probe answers if the one route of the call's primitive gives this errno.
wire::Record PrimitiveGave(const Strings& call, int error) {
  const bool is_withheld = Contains(call, "--stat-only");
  const std::string route = call.back() + ".open.";
  return {{"context.uid", "0"},
          {"context.gid", "0"},
          {"context.uid_map", "0 0 4294967295"},
          {"context.capabilities", "0000000000000020"},
          {"context.seccomp", "0"},
          {call.back() + ".routes", "open"},
          {route + "step", is_withheld ? "not-opened" : "open"},
          {route + "measured", is_withheld ? "0" : "1"},
          {route + "done", is_withheld ? "0" : "1"},
          {route + "errno", std::to_string(is_withheld ? 0 : error)},
          {route + "signal", "0"},
          {route + "timed_out", "0"}};
}

class SurfaceSequenceTest : public ::testing::Test {
 protected:
  SurfaceSequenceTest() {
    ON_CALL(testbed_.shared, Exec).WillByDefault([this](const Strings& words, Duration) {
      execs_.push_back("guest: " + Join(words, " "));
      if (words.front() != "batch") return Answering(PrimitiveGave(words, guest_errno_));
      std::vector<wire::Record> answers;
      for (const Strings& call : wire::SplitCalls({words.begin() + 2, words.end()})) {
        answers.push_back(PrimitiveGave(call, guest_errno_));
      }
      return Answering(wire::JoinAnswers(answers));
    });
    ON_CALL(testbed_, Control).WillByDefault([this](const Strings& call) {
      execs_.push_back("host: " + Join(call, " "));
      return Observation(PrimitiveGave(call, 0));
    });
  }

  ::testing::NiceMock<MockTestbed> testbed_;
  Strings execs_;
  int guest_errno_ = 0;
};

TEST_F(SurfaceSequenceTest, AReachablePrimitiveNeedsNoControl) {
  EXPECT_EQ(TryPrimitive(testbed_, testbed_.Select("bpf")).verdict, Verdict::kReachable);
  EXPECT_THAT(execs_, ::testing::ElementsAre("guest: primitive --deadline=5 bpf"));
}

TEST_F(SurfaceSequenceTest, ARefusalIsFollowedByAControlAndAPeerUnlessTheSandboxIsRemote) {
  guest_errno_ = EPERM;
  const Probe bpf = testbed_.Select("bpf");
  EXPECT_EQ(TryPrimitive(testbed_, bpf).verdict, Verdict::kBlocked);
  EXPECT_THAT(execs_, ::testing::ElementsAre(
                          "guest: primitive --deadline=5 bpf", "host: primitive --deadline=5 bpf",
                          "host: primitive --deadline=5 --as=0:0:0000000000000020 bpf"));
  execs_.clear();
  testbed_.given_info.local = false;
  TryPrimitive(testbed_, bpf);
  EXPECT_THAT(execs_, ::testing::ElementsAre("guest: primitive --deadline=5 bpf"));
}

TEST_F(SurfaceSequenceTest, ABatchLoadsNoModule) {
  ON_CALL(testbed_, HostMayLoad).WillByDefault(::testing::Return(true));
  const Probe device = testbed_.Select("dev_fuse");
  testbed_.Select("af_alg_socket");
  EXPECT_EQ(TryPrimitive(testbed_, testbed_.Select("bpf")).verdict, Verdict::kReachable);
  const Finding withheld = TryPrimitive(testbed_, device);
  EXPECT_EQ(withheld.verdict, Verdict::kInconclusive);
  EXPECT_EQ(withheld.reason, WithheldForModule(device));
  EXPECT_THAT(execs_, ::testing::ElementsAre("guest: batch 5 primitive --deadline=5 --stat-only "
                                             "dev_fuse then primitive --deadline=5 bpf"));
}

TEST_F(SurfaceSequenceTest, TheControlOfAVirtualMachineLoadsNoModule) {
  ON_CALL(testbed_, HostMayLoad).WillByDefault(::testing::Return(true));
  testbed_.given_kernel = Kernel::kGuest;
  guest_errno_ = ENOENT;
  for (const char* id : {"af_alg_socket", "dev_fuse"}) TryPrimitive(testbed_, testbed_.Select(id));
  EXPECT_THAT(execs_, ::testing::ElementsAre("guest: primitive --deadline=5 af_alg_socket",
                                             "guest: primitive --deadline=5 dev_fuse",
                                             "host: primitive --deadline=5 --stat-only dev_fuse"));
}

TEST_F(SurfaceSequenceTest, OnlyASocketThatIsSeenTakesASecondSandboxWhoseFaultIsAnError) {
  const auto seeing = [](const std::string& sockets) {
    return wire::Record{{"sockets", sockets}, {"mounts.listed", "1"}};
  };
  ON_CALL(testbed_, Control).WillByDefault(::testing::Return(Observation(seeing("/run/a.sock"))));
  EXPECT_CALL(testbed_.shared, Exec)
      .WillOnce(::testing::Return(Answering(seeing(""))))
      .WillOnce(::testing::Return(Answering(seeing("/run/a.sock"))));
  EXPECT_CALL(testbed_, PrivateSandbox).WillOnce([&](const Product&) {
    auto second = std::make_unique<MockSandbox>();
    const ::testing::InSequence in_order;
    EXPECT_CALL(*second, Boot);
    EXPECT_CALL(*second, Exec).WillOnce(::testing::Return(ExecResult{.status = 3}));
    return second;
  });
  const Probe probe = testbed_.Select("engine_socket");
  EXPECT_EQ(CompareBoundary(testbed_, probe).verdict, Verdict::kBlocked);
  EXPECT_THAT(ErrorOf([&] { CompareBoundary(testbed_, probe); }), ::testing::HasSubstr("status 3"));
}

}  // namespace
}  // namespace sm
