// What every format owes a failed run, and a CI job's log.
#include <gmock/gmock.h>

#include "matrices/comparison/fleet.h"
#include "matrices/report/sample_run.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

constexpr std::array kEveryFormat = {Format::kTerminal, Format::kMarkdown, Format::kHtml,
                                     Format::kCsv,      Format::kJson,     Format::kSarif};

TEST(NeverGreenTest, EveryFormatShowsAProblemOfARunWhoseCellsPassed) {
  RunResults run = SampleRun();
  run.info.problems = {"doomed"};
  const TempFolder folder;
  const Strings files = {folder.path() / "a.json", folder.path() / "b.json"};
  SaveResults(files[0], run);
  SaveResults(files[1], SampleRun({"box"}, "beta"));
  const Fleet fleet = LoadFleet(files, ShippedRubric());
  for (const Format format : kEveryFormat) {
    EXPECT_THAT(ReportAs(format, run), ::testing::HasSubstr("doomed"));
    EXPECT_THAT(RenderFleet(fleet, ShippedRubric(), {format}), ::testing::HasSubstr("doomed"));
  }
  for (const std::string& csv :
       {ReportAs(Format::kCsv, run), RenderFleet(fleet, ShippedRubric(), {Format::kCsv})}) {
    const Strings rows = Split(csv, "\r\n");
    EXPECT_THAT(rows.at(1), ::testing::StartsWith("alpha,false,,,,error,doomed,fail,"));
    EXPECT_EQ(std::ranges::count(rows[1], ','), std::ranges::count(rows[0], ','));
  }
}

void ExpectNoRunnerCommand(const std::string& output) {
  for (const std::string& line : Split(output, "\r\n")) {
    EXPECT_FALSE(Trim(line).starts_with("::")) << line;
    EXPECT_EQ(line.find("##["), std::string::npos) << line;
  }
}

TEST(NeverGreenTest, ForeignTextIsNoCommandWhereverItWraps) {
  for (size_t padding = 0; padding < 2 * kTerminalColumns; ++padding) {
    const std::string text = std::string(padding, 'x') + " ::error::a ##[error]b" +
                             std::string(padding, 'y') + "::error::c";
    Document document;
    document.List({{Text(text), {Text(text)}}});
    document.AddTable({.header = {"a", "b"}, .rows = {{Text(""), Text(text)}}});
    const std::string output = RenderTerminal(document, false);
    ExpectNoRunnerCommand(output);
    for (const std::string& line : Split(output, "\n")) EXPECT_LE(line.size(), kTerminalColumns);
  }
}

TEST(NeverGreenTest, ForeignTextIsNoCommandInAnyFormat) {
  const std::string text = "::error::a\n::error::b ###[error]c";
  RunResults run = SampleRun({"box"}, text);
  Observe(run, "box.leakage.uptime", {Verdict::kError, text});
  for (const Format format : kEveryFormat) ExpectNoRunnerCommand(ReportAs(format, run));
  EXPECT_EQ(ParseJson(RenderJson(text), "it"), text);
}

}  // namespace
}  // namespace sm
