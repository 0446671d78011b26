#include "matrices/qualification/ordering.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace sm {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;

Facts FactsWith(const std::string& name, Fact fact) {
  Facts facts;
  for (const FactName& known : FactNames()) facts[known.name] = {};
  fact.examined = {"some.cell"};
  facts[name] = fact;
  return facts;
}

TEST(OrderingTest, TiesShareAPlaceAndClassesStayApart) {
  const Facts none = FactsWith("leaks", {0, 0});
  const Facts ten = FactsWith("leaks", {10, 10});
  const Facts two = FactsWith("leaks", {2, 2});
  const auto orderings = OrderProducts({{"a", "microvm", &ten},
                                        {"b", "microvm", &two},
                                        {"c", "container", &none},
                                        {"d", "microvm", &two}});
  ASSERT_EQ(orderings.size(), 2);
  EXPECT_THAT(orderings[0].ties, ElementsAre(FieldsAre("0", ElementsAre("c"))));
  EXPECT_EQ(orderings[1].engine_class, "microvm");
  EXPECT_THAT(orderings[1].ties, ElementsAre(FieldsAre("2", ElementsAre("b", "d")),
                                             FieldsAre("10", ElementsAre("a"))));
}

TEST(OrderingTest, AnIncompleteOrUnmeasuredFigureIsNotRanked) {
  const Facts incomplete = FactsWith("escape_cves", {0, 1});
  const Facts unmeasured = FactsWith("escape_cves", {.high = 0, .structurally_unmeasured = true});
  const auto orderings =
      OrderProducts({{"a", "microvm", &incomplete}, {"b", "microvm", &unmeasured}});
  ASSERT_EQ(orderings.size(), 1);
  EXPECT_TRUE(orderings[0].ties.empty());
  EXPECT_THAT(orderings[0].unranked, ElementsAre("a", "b"));
}

TEST(OrderingTest, TermsGoFromCurrentToWontFix) {
  const Facts frozen = FactsWith("pin", {.term = "frozen"});
  const Facts moderate = FactsWith("pin", {.term = "moderate"});
  const auto orderings = OrderProducts({{"a", "microvm", &frozen}, {"b", "microvm", &moderate}});
  EXPECT_THAT(orderings.at(0).ties, ElementsAre(FieldsAre("moderate", ElementsAre("b")),
                                                FieldsAre("frozen", ElementsAre("a"))));
}

}  // namespace
}  // namespace sm
