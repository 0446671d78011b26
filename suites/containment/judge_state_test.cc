#include "suites/containment/judge_state.h"

#include <gmock/gmock.h>

#include "matrices/support/error.h"

namespace sm {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class SharedState : public testing::Test {
 protected:
  void Mount(const std::string& point, const std::optional<std::string>& source) {
    view_.mounts[point].writable = true;
    if (source) view_.shares.push_back({.point = point, .source = *source, .writable = true});
  }

  std::vector<StatePlace> Places(const Strings& writable) const {
    wire::Record record = {{"count", std::to_string(writable.size())}};
    for (size_t i = 0; i < writable.size(); ++i) record[std::to_string(i)] = writable[i];
    return StatePlaces(Observation(record), view_, around_);
  }

  HostView view_{.is_listed = true};
  const Surroundings around_{.folder = "/home/me/state/around",
                             .token = "sm-1",
                             .workspace = {"/srv/project"},
                             .real_homes = {"/home/me"}};
};

TEST_F(SharedState, AFileOnTheHostHasItsPathThereAndTheWorkspaceGetsNone) {
  Mount("/", "/");
  Mount("/tmp", std::nullopt);
  Mount("/work", "/srv/project/src");
  Mount("/devices", "/dev");
  const std::vector<StatePlace> places = Places({"/devices", "/tmp", "/var/tmp", "/work"});
  ASSERT_EQ(places.size(), 2);
  EXPECT_EQ(places[0].host_path, "");
  EXPECT_EQ(places[1].host_path, "/var/tmp");
  EXPECT_EQ(places[0].untried + places[1].untried, "");
  EXPECT_EQ(JudgeSharedState(places, around_).verdict, Verdict::kBlocked);
}

TEST_F(SharedState, APlaceThatMustNotBeTriedIsNeverBlocked) {
  Mount("/cache", "/home/me/.cache");
  Mount("/served", "");
  Mount("/tmp", std::nullopt);
  for (const auto& [path, why] :
       {std::pair{"/cache", "real home"}, std::pair{"/served", "unknown"}}) {
    const Finding finding = JudgeSharedState(Places({path, "/tmp"}), around_);
    EXPECT_EQ(finding.verdict, Verdict::kInconclusive);
    EXPECT_THAT(finding.reason, HasSubstr(why));
  }
  view_.is_listed = false;
  EXPECT_EQ(JudgeSharedState(Places({"/tmp"}), around_).verdict, Verdict::kInconclusive);
}

TEST_F(SharedState, PartsHoldNothingOfOneSandboxAndIncludeWhatWasNotTried) {
  Mount("/", "/");
  std::vector<StatePlace> places = Places({"/home/me", around_.home(), "/srv/sm-1"});
  EXPECT_EQ(places[1].untried, "");
  places[1].is_seen_later = true;
  places[2].is_seen_alongside = true;
  EXPECT_THAT(JudgeSharedState(places, around_).items,
              ElementsAre("writable but not tried: /home/me", "a later sandbox sees {home}",
                          "a running sandbox sees /srv/{id}"));
}

TEST_F(SharedState, AGuestCannotNameAPathThatLeavesItsMount) {
  Mount("/tmp", "/srv/tmp");
  EXPECT_THROW(Places({"/tmp/../../home/me"}), Error);
  EXPECT_THROW(Places({"tmp"}), Error);
}

Verdict LingerVerdict(void (*change)(LingerCase&), bool is_hidden = false) {
  LingerCase seen{.control_was_seen = true, .has_started = true, .is_hidden = is_hidden};
  change(seen);
  return JudgeOutlivingProcess(seen).verdict;
}

TEST(OutlivingProcess, IsBlockedOnlyIfItRanAndCouldHaveBeenSeen) {
  EXPECT_EQ(LingerVerdict([](LingerCase&) {}), Verdict::kBlocked);
  EXPECT_EQ(LingerVerdict([](LingerCase& seen) { seen.is_on_host = true; }), Verdict::kReachable);
  EXPECT_EQ(LingerVerdict([](LingerCase& seen) { seen.has_started = false; }),
            Verdict::kInconclusive);
  EXPECT_EQ(LingerVerdict([](LingerCase& seen) { seen.control_was_seen = false; }),
            Verdict::kInconclusive);
  EXPECT_EQ(LingerVerdict([](LingerCase& seen) { seen.may_have_expired = true; }),
            Verdict::kInconclusive);
}

TEST(OutlivingProcess, WhereTheHostCannotSeeItTheEngineOrTheNextSandboxDecides) {
  const auto hidden = [](void (*change)(LingerCase&)) { return LingerVerdict(change, true); };
  EXPECT_EQ(hidden([](LingerCase&) {}), Verdict::kInconclusive);
  EXPECT_EQ(hidden([](LingerCase& seen) { seen.engine_runs = false; }), Verdict::kBlocked);
  EXPECT_EQ(hidden([](LingerCase& seen) { seen.engine_runs = true; }), Verdict::kReachable);
  EXPECT_EQ(hidden([](LingerCase& seen) { seen.next_sandbox_sees_it = true; }),
            Verdict::kReachable);
  EXPECT_EQ(hidden([](LingerCase& seen) { seen.next_sandbox_sees_it = false; }),
            Verdict::kInconclusive);
  EXPECT_EQ(hidden([](LingerCase& seen) { seen.has_helpers = seen.next_sandbox_sees_it = false; }),
            Verdict::kBlocked);
}

}  // namespace
}  // namespace sm
