#include "guest_probes/wire/packed.h"

#include <gtest/gtest.h>

namespace sm::wire {
namespace {

TEST(PackedCallTest, ManyArgumentsComeBackFromAFewShortWords) {
  Call call = {"paths", "", "a,b", "%,", "%", "two words"};
  call.resize(2000, "/run/100%,x");
  const Call packed = Pack(call);
  EXPECT_LT(packed.size(), 16);
  for (const std::string& word : packed) EXPECT_LT(word.size(), 4096);
  EXPECT_EQ(Unpack({packed.begin() + 1, packed.end()}), call);
}

TEST(PackedCallTest, ACallThatWasCutShortIsRefused) {
  EXPECT_THROW(Unpack({"paths,/ru"}), std::invalid_argument);
  EXPECT_THROW(Unpack({"paths,%"}), std::invalid_argument);
  EXPECT_THROW(Unpack({}), std::invalid_argument);
}

}  // namespace
}  // namespace sm::wire
