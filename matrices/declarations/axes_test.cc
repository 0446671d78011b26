#include "matrices/declarations/axes.h"

#include <set>

#include <gmock/gmock.h>

#include "matrices/declarations/catalogue.h"
#include "matrices/declarations/yaml.h"

namespace sm {
namespace {

TEST(AxesTest, ThePublishedSchemaOfTheResultsHasTheSameList) {
  EXPECT_EQ(LoadSchema("results").at("$defs").at("axis").at("enum"), Json(kAxes));
}

TEST(AxesTest, TheCatalogueHasEveryAxisAndNoOther) {
  std::set<std::string> axes;
  for (const Probe& probe : LoadCatalogue()) axes.insert(probe.axis);
  EXPECT_THAT(axes, ::testing::UnorderedElementsAreArray(kAxes));
}

}  // namespace
}  // namespace sm
