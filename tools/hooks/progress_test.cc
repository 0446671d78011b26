#include "tools/hooks/progress.h"

#include <gmock/gmock.h>

namespace sm {
namespace {

using ::testing::FieldsAre;
using ::testing::Optional;

TEST(ProgressTest, ReadsOnlyTheLinesOfTestsThatEnded) {
  EXPECT_THAT(ReadProgress("  12/1408 Test    #3: runc.surface.bpf ......***Skipped   0.01 sec"),
              Optional(FieldsAre(12, 1408, "runc.surface.bpf")));
  for (const char* other : {"          Start    3: runc.surface.bpf", "Test project /a/b/c/d", "",
                            "  12/14", "9/3 Test #1: more.than.all"}) {
    EXPECT_EQ(ReadProgress(other), std::nullopt) << other;
  }
}

TEST(ProgressTest, TheBarFillsAndStaysNarrowerThanTheScreen) {
  EXPECT_EQ(RenderProgress({}, 80), "[                    ] starting ");
  EXPECT_EQ(RenderProgress({5, 10, "a.b.c"}, 80), "[##########          ] 5/10 a.b.c");
  EXPECT_EQ(RenderProgress({10, 10, std::string(99, 'x')}, 40).size(), 39);
}

}  // namespace
}  // namespace sm
