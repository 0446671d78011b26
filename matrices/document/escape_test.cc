#include "matrices/document/escape.h"

#include <gtest/gtest.h>

namespace sm {
namespace {

TEST(EscapeTest, HtmlLeavesNoMarkup) {
  EXPECT_EQ(EscapeHtml("<a b='\"&'>"), "&#60;a b=&#39;&#34;&#38;&#39;&#62;");
}

TEST(EscapeTest, MarkdownLeavesNoMarkupLinkOrMention) {
  EXPECT_EQ(EscapeMarkdown("![x](y) | <b> `c` *d* _e_"),
            R"(\!\[x\](y) \| \<b\> \`c\` \*d\* \_e\_)");
  EXPECT_EQ(EscapeMarkdown("https://a.test www.a.test"), R"(https\://a.test www\.a.test)");
  EXPECT_EQ(EscapeMarkdown("@all"), "@&#8203;all");
  EXPECT_EQ(EscapeMarkdown("- a\n# b"), R"(\- a \# b)");
  EXPECT_EQ(EscapeMarkdown("1. a"), R"(1\. a)");
  EXPECT_EQ(EscapeMarkdown("io_uring_setup: 1.5-rc"), "io_uring_setup: 1.5-rc");
}

TEST(EscapeTest, CsvLeavesNoFormula) {
  for (const std::string formula : {"=1", "+1", "-1", "@SUM(A1)"}) {
    EXPECT_EQ(EscapeCsv(formula), "'" + formula);
  }
  EXPECT_EQ(EscapeCsv("\t=1"), " '=1");
  EXPECT_EQ(EscapeCsv("a;=1"), "\"a;'=1\"");
  EXPECT_EQ(EscapeCsv("a,\"b\"\r\nc"), R"("a,""b""  c")");
  EXPECT_EQ(EscapeCsv("cap-drop"), "cap-drop");
}

TEST(EscapeTest, SarifLeavesNoLinkOrPlaceholder) {
  EXPECT_EQ(EscapeSarif("[a](1) {0}"), R"(\[a\](1) {{0}})");
}

TEST(EscapeTest, NamesArePercentEncoded) { EXPECT_EQ(EscapeName("a.b_c\"/)"), "a.b_c%22%2F%29"); }

}  // namespace
}  // namespace sm
