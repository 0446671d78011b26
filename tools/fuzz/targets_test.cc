#include "tools/fuzz/targets.h"

#include <gtest/gtest.h>

#include "matrices/support/files.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

// A seed whose name begins with "refused" must be; the others must parse.
TEST(FuzzSeedsTest, EveryTargetHasSeedsAndTreatsThemAsNamed) {
  for (const std::string& target : FuzzTargetNames()) {
    const std::vector<fs::path> seeds = ListFolder(SourceFolder() / "tools/fuzz/seeds" / target);
    EXPECT_FALSE(seeds.empty()) << target;
    for (const fs::path& seed : seeds) {
      EXPECT_EQ(RunFuzzTarget(target, ReadFile(seed)),
                !seed.filename().string().starts_with("refused"))
          << seed;
    }
  }
}

}  // namespace
}  // namespace sm
