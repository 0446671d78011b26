// What foreign text and files may not do to a log or to memory.
#include <gmock/gmock.h>

#include "matrices/support/inert.h"
#include "matrices/support/json.h"
#include "matrices/support/legible.h"
#include "matrices/support/text.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

TEST(InertTest, NoLineIsARunnersCommand) {
  EXPECT_EQ(Printable("::error::x"), "\\x3a:error::x");
  EXPECT_EQ(Legible(" \u00a0::add-mask ::x"), " \u00a0\\x3a:add-mask ::x");
  EXPECT_EQ(Printable("see ###[error]x"), "see #\\x23#[error]x");
  EXPECT_EQ(Legible("#\u00ad#[group] ##vso[task.complete]"),
            "\\x23\u00ad#[group] \\x23#vso[task.complete]");
  EXPECT_EQ(LegibleLines("a\n  ::stop-commands::t\r::b::"), "a\n  \\x3a:stop-commands::t ::b::");
}

TEST(InertTest, OtherTextIsLeftAlone) {
  for (const char* text :
       {"::1", "::ffff:10.0.0.1", "std::vector::at", "## Title [a]", "#[derive]", ":", ""}) {
    EXPECT_EQ(Inert(text), text);
  }
}

TEST(JsonLimitTest, TooManyValuesAreRefusedBeforeAnyIsMade) {
  std::string text = "[{}";
  for (int i = 0; i < 4'000'000; ++i) text += ",{}";
  EXPECT_THAT(ErrorOf([&] { ParseJson(text + "]", "big.json"); }),
              ::testing::HasSubstr("big.json: more than the limit of 8000000 values"));
}

TEST(IntendedTest, AllowsASlipAndNoMore) {
  const Strings names = {"runc", "baselines"};
  for (const char* slip : {"Runc", "runcc", "rnuc", "run"})
    EXPECT_EQ(Intended(slip, names), "runc") << slip;
  EXPECT_EQ(Intended("baslins", names), "baselines");
  for (const char* other : {"", "rust", "base", "pipelines"})
    EXPECT_EQ(Intended(other, names), std::nullopt) << other;
}

}  // namespace
}  // namespace sm
