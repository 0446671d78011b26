#include <gmock/gmock.h>

#include "matrices/support/date.h"
#include "matrices/support/files.h"
#include "matrices/support/json.h"
#include "matrices/support/legible.h"
#include "matrices/support/text.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(TextTest, PrintableLeavesNoControlCharacter) {
  EXPECT_EQ(Printable("a\x1b[2J\nb\xff"), "a\\x1b[2J b\\xff");
  EXPECT_EQ(Printable("abcdef", 3), "abc...");
}

TEST(LegibleTest, KeepsOrdinaryUnicode) {
  EXPECT_EQ(Legible("Zoë 沙箱 🙂"), "Zoë 沙箱 🙂");
  EXPECT_EQ(Legible("沙箱", 2), "沙...") << "cut between characters";
}

TEST(LegibleTest, ShowsControlsAndBrokenSequences) {
  EXPECT_EQ(Legible("\x1b[2J\x7f\r\n"), R"(\x1b[2J\x7f  )");
  EXPECT_EQ(Legible("\xc2\x9b"), R"(\xc2\x9b)") << "the one-byte CSI";
  EXPECT_EQ(Legible(std::string{'\xe2', '\x80', '\xae'}), R"(\xe2\x80\xae)") << "right-to-left";
  EXPECT_EQ(Legible("\xc0\xbc"), R"(\xc0\xbc)") << "an overlong <";
  EXPECT_EQ(Legible("\xed\xa0\x80"), R"(\xed\xa0\x80)") << "a surrogate";
  EXPECT_EQ(Legible("\xe6\xb2"), R"(\xe6\xb2)") << "cut short";
}

TEST(TextTest, SubstituteIsOnePassAndLeavesOtherBraces) {
  EXPECT_EQ(Substitute("{{.Id}} {a} ${HOME} {", {{"a", "{b}"}, {"b", "no"}}),
            "{{.Id}} {b} ${HOME} {");
}

TEST(TextTest, NearestFindsTheLikelyWord) {
  EXPECT_EQ(Nearest("Gvizor", {"runc", "gvisor", "docker"}), "gvisor");
}

TEST(DateTest, OnlyRealDaysInOneFormParse) {
  EXPECT_EQ(FormatDate(ParseDate("2024-02-29").value()), "2024-02-29");
  for (const char* text :
       {"2025-02-29", "2025-13-01", "2025-1-1", "01/02/2025", "2025--1-01", ""}) {
    EXPECT_FALSE(ParseDate(text)) << text;
  }
}

TEST(JsonTest, FaultsNameTheOriginAndNeverQuoteTheInput) {
  const std::string error = ErrorOf([] { ParseJson("{\"a\": \"secret", "reply"); });
  EXPECT_THAT(error, HasSubstr("reply: not valid JSON"));
  EXPECT_THAT(error, Not(HasSubstr("secret")));
  EXPECT_THAT(ErrorOf([] { ParseJson(std::string(100000, '['), "reply"); }), HasSubstr("nested"));
}

TEST(FilesTest, WritingKeepsTheModeAndALinksTarget) {
  const TempFolder folder;
  const fs::path target = folder.Write("deep/target", "old");
  fs::permissions(target, fs::perms{0640});
  fs::create_symlink(target, folder.path() / "link");
  WriteFile(folder.path() / "link", "new");
  EXPECT_EQ(ReadFile(target), "new");
  EXPECT_EQ(fs::status(target).permissions(), fs::perms{0640});
  EXPECT_EQ(ListFolder(folder.path() / "deep").size(), 1);
}

TEST(FilesTest, ReadingIsBounded) {
  EXPECT_THAT(ErrorOf([] { ReadFile("/dev/zero", 1000); }), HasSubstr("limit of 1000 bytes"));
}

TEST(FilesTest, ALockExcludesOthersUntilItCloses) {
  const TempFolder folder;
  Fd held = Lock(folder.path() / "lock");
  EXPECT_FALSE(TryLock(folder.path() / "lock"));
  held.Close();
  EXPECT_TRUE(TryLock(folder.path() / "lock"));
}

}  // namespace
}  // namespace sm
