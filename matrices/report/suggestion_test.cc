#include "matrices/report/suggestion.h"

#include <gtest/gtest.h>

namespace sm {
namespace {

bool IsRequestSuggested(const std::string& layer, std::optional<Verdict> as_it_runs) {
  const Cell own{
      .axis = "stackability", .probe = layer, .finding = {as_it_runs.value_or(Verdict::kError)}};
  ProductView view;
  if (as_it_runs) view.cells[own.key()] = &own;
  return OnlyTightens(view, {.axis = "stackability", .probe = layer + "-requested"});
}

TEST(SuggestionTest, ASamplePolicyNeverReplacesOneThatIsOn) {
  for (const char* layer : {"seccomp", "apparmor", "selinux", "user-ns", "pids-max"}) {
    EXPECT_TRUE(IsRequestSuggested(layer, Verdict::kStacks)) << layer;
    EXPECT_FALSE(IsRequestSuggested(layer, Verdict::kDefault)) << layer;
    EXPECT_FALSE(IsRequestSuggested(layer, std::nullopt)) << layer;
  }
  EXPECT_TRUE(IsRequestSuggested("cap-drop", Verdict::kDefault));
}

}  // namespace
}  // namespace sm
