#include "matrices/plan/orphans.h"

#include <gmock/gmock.h>

#include "matrices/testing/helpers.h"

namespace sm {
namespace {

TEST(OrphansTest, AFolderOrAnImportUnderAWrongNameIsAProblem) {
  const TempFolder config;
  for (const char* file :
       {"baselines/runc/leakage.yaml", "baselines/notes/README.md", "evidence/fuzzing/other.yaml",
        "evidence/imported/advisories/runc.json"}) {
    config.Write(file, "schema: 1");
  }
  const Settings settings{.config = config.path()};
  EXPECT_EQ(FindOrphanedFiles(settings, LoadProducts(settings)), Strings());
  for (const char* file : {"baselines/Runc/leakage.yaml", "evidence/fuzzing/gVisor.yaml",
                           "evidence/imported/advisories/bwrap.json"}) {
    config.Write(file, "schema: 1");
  }
  EXPECT_THAT(FindOrphanedFiles(settings, LoadProducts(settings)),
              ::testing::ElementsAre(::testing::HasSubstr("'Runc'; did you mean 'runc'?"),
                                     ::testing::HasSubstr("did you mean 'gvisor'?"),
                                     ::testing::HasSubstr("did you mean 'bubblewrap'?")));
}

}  // namespace
}  // namespace sm
