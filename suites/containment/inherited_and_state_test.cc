#include "suites/containment/inherited_and_state.h"

#include "fixtures/cell/mock_testbed.h"

namespace sm {
namespace {

TEST(InheritedFromAService, OnlyTheNamesAreMeasuredAndNothingIsBooted) {
  MockTestbed testbed;
  testbed.given_product.document["driver"] = "e2b";
  for (const char* id :
       {"variable_names", "caller_variable", "descriptor", "terminal", "session_keyring"}) {
    testbed.Select(id);
  }
  EXPECT_CALL(testbed, SandboxWithCaller).Times(0);
  EXPECT_CALL(testbed.shared, Exec)
      .WillOnce(testing::Return(Answering({{"own", "PATH"}, {"others", ""}})));
  const std::vector<Finding> findings = MeasureInheritedAndState(testbed, testbed.selected);
  EXPECT_EQ(findings.at(0).verdict, Verdict::kBlocked);
  for (size_t i = 1; i < testbed.selected.size(); ++i) {
    EXPECT_EQ(findings.at(i).verdict, Verdict::kInconclusive) << testbed.selected[i].id;
  }
}

}  // namespace
}  // namespace sm
