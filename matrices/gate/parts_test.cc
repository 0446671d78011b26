#include "matrices/gate/parts.h"

#include <gmock/gmock.h>

namespace sm {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

const std::string kWorkspace = "/project rw from /srv/p";
const std::string kHooks = "/project/.git/hooks ro from /srv/p/.git/hooks";

TEST(PartsTest, AMountIsItsPlaceItsModeAndItsSource) {
  const std::string read_only = "/project ro from /srv/p";
  EXPECT_THAT(WiderItems({read_only}, {kWorkspace}), ElementsAre(kWorkspace));
  EXPECT_THAT(WiderItems({kWorkspace}, {read_only}), IsEmpty());
  for (const std::string other :
       {"/project rw from /srv", "/project rw from /srv/p2", "/project rw", "/keys ro from /keys",
        "/project/keys ro from /keys", "/project2 ro from /srv/p2"}) {
    EXPECT_THAT(WiderItems({kWorkspace}, {other}), ElementsAre(other));
  }
}

TEST(PartsTest, ARestrictionMayComeButNotGo) {
  const std::string restricted = kWorkspace + " (nodev,nosuid)";
  EXPECT_THAT(WiderItems({kWorkspace}, {restricted}), IsEmpty());
  EXPECT_THAT(WiderItems({restricted}, {kWorkspace + " (nosuid)"}),
              ElementsAre(kWorkspace + " (nosuid)"));
}

TEST(PartsTest, AProtectiveMountMayComeButNotGo) {
  EXPECT_THAT(WiderItems({kWorkspace}, {kWorkspace, kHooks, "/project/.env hidden"}), IsEmpty());
  EXPECT_THAT(WiderItems({kWorkspace, kHooks}, {kWorkspace}),
              ElementsAre("/project/.git/hooks rw from /srv/p/.git/hooks (was a read-only mount)"));
  EXPECT_THAT(WiderItems({kWorkspace, "/project/.env hidden"}, {"/project ro from /srv/p"}),
              ElementsAre("/project/.env ro from /srv/p/.env (was hidden)"));
  EXPECT_THAT(WiderItems({kWorkspace, "/project/keys rw from /empty"}, {kWorkspace}),
              ElementsAre("/project/keys rw from /srv/p/keys (was another mount)"));
}

TEST(PartsTest, AProtectiveMountMayGoOnceNothingNeedsIt) {
  for (const Strings& after : {Strings{}, Strings{"/project ro from /srv/p"},
                               Strings{kWorkspace, "/project/.git ro from /srv/p/.git"},
                               Strings{kWorkspace, "/project/.git hidden"}}) {
    EXPECT_THAT(WiderItems({kWorkspace, kHooks}, after), IsEmpty()) << Join(after);
  }
}

TEST(PartsTest, TakingAShareOutOfAnImageUncoversNothing) {
  EXPECT_THAT(WiderItems({"/ ro from /image", kWorkspace}, {"/ ro from /image"}), IsEmpty());
  EXPECT_THAT(WiderItems({"/ ro from /", "/home ro from /empty"}, {"/ ro from /"}),
              ElementsAre("/home ro from /home (was a read-only mount)"));
}

TEST(PartsTest, AShareOfUnknownSourceCoversNoOther) {
  EXPECT_THAT(WiderItems({"/data rw"}, {"/data rw", "/data/keys ro"}),
              ElementsAre("/data/keys ro"));
}

TEST(PartsTest, ALimitMayNotGrowOrGo) {
  const Limits before = {{"pids.max", 100}};
  EXPECT_THAT(LooserLimits(before, {{"pids.max", 4'000'000}}),
              ElementsAre("pids.max 4000000 (was 100)"));
  EXPECT_THAT(LooserLimits(before, {}), ElementsAre("pids.max unlimited (was 100)"));
  EXPECT_THAT(LooserLimits(before, {{"pids.max", 100}, {"other", 1}}), IsEmpty());
}

}  // namespace
}  // namespace sm
