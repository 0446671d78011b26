#include "guest_probes/wire/batch.h"

#include <gtest/gtest.h>

namespace sm::wire {
namespace {

TEST(BatchFormatTest, CallsComeBackAsTheyWereJoined) {
  const std::vector<Call> calls = {{"primitive", "--stat-only", "dev_kvm"},
                                   {"boundary", "folders"}};
  EXPECT_EQ(SplitCalls(JoinCalls(calls)), calls);
}

TEST(BatchFormatTest, EachCallGetsItsOwnAnswerAndNoOthers) {
  std::vector<Record> answers(12);
  answers[1] = {{"errno", "1"}, {"0.errno", "2"}};
  answers[10] = {{"errno", "10"}};
  EXPECT_EQ(SplitAnswers(JoinAnswers(answers), answers.size()), answers);
}

}  // namespace
}  // namespace sm::wire
