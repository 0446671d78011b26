#include "tools/hooks/test_list.h"

#include <gmock/gmock.h>

namespace sm {
namespace {

TEST(CtestArgumentsTest, AnOptionsValueIsNoWord) {
  const CtestArguments read =
      ReadCtestArguments(Split("runc -j 2 -R gvisor --repeat until-pass:2 -j e2b -E -N "
                               "--output-junit docker -V daytona -- --no-tests=error -U"));
  EXPECT_EQ(read.words, Split("runc e2b daytona"));
  EXPECT_EQ(read.filter, Split("-R gvisor -E -N -U"));
  EXPECT_FALSE(read.only_lists);
}

TEST(CellKeysTest, KeepsEachProductsOrder) {
  Plan plan;
  for (const char* ids : {"a d", "a b c d e", "z a"}) {
    PlannedProduct& product = plan.products.emplace_back();
    for (const std::string& id : Split(ids))
      product.cells.push_back({.probe = {.id = id, .axis = "x"}});
  }
  EXPECT_EQ(CellKeys(plan), Split("x.z x.a x.b x.c x.d x.e"));
}

}  // namespace
}  // namespace sm
