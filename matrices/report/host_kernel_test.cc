#include <gmock/gmock.h>

#include "matrices/report/sample_run.h"
#include "matrices/report/summary.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class KernelReportTest : public ::testing::Test {
 protected:
  void Accept(const std::string& product, const Strings& ids, const Strings& exploited,
              Kernel kernel = Kernel::kHost) {
    const Finding finding{
        .verdict = ids.empty() ? Verdict::kClear : Verdict::kExposed,
        .items = ids,
        .kernel = kernel,
        .documentary = {.engine = "linux",
                        .version = "6.1.169",
                        .known_through = {{{"kernel", "2026-08-21"}}}},
        .host_kernel = {.listed = 158,
                        .unfixed = 19,
                        .within_reach = std::ssize(ids),
                        .exploited = exploited,
                        .actions = ids.empty()
                                       ? std::vector<ActionRow>()
                                       : std::vector<ActionRow>{{"upgrade to 6.1.170", 2},
                                                                {"deny user namespaces", 1}},
                        .notes = Strings{"a newer kernel, <b>, is installed but not running"}}};
    Observe(run_, product + "." + kHostKernelCell, finding, {.entry = AcceptanceOf(finding, 7)});
  }

  std::string EscapeAnswer() const {
    const Answer answer = Analyse(run_, ShippedRubric()).products.front().answers.at(1);
    return std::string(NameOf(answer.grade)) + "/" + answer.rule;
  }

  ScopedEnv no_colour_{"NO_COLOR", "1"};
  RunResults run_ = SampleRun({"box", "vm"});
};

TEST_F(KernelReportTest, ThoseInKevHeadTheSummaryThoughTheyAreAccepted) {
  Accept("box", {"CVE-1", "CVE-2"}, {});
  EXPECT_THAT(RenderRunSummary(run_, {}),
              AllOf(HasSubstr("2 of its CVEs"), Not(HasSubstr("EXPLOITED"))));
  Accept("box", {"CVE-1", "CVE-2"}, {"CVE-2"});
  for (const std::string& summary : {RenderRunSummary(run_, {}), RenderTrySummary(run_, {}, {})}) {
    EXPECT_EQ(summary.find("\n- "), summary.find("\n- EXPLOITED")) << summary;
    EXPECT_THAT(Unwrapped(summary), HasSubstr("may have CVE-2, in KEV and within reach of box."));
  }
}

TEST_F(KernelReportTest, TheyBearOnTheEscapeAnswer) {
  Accept("box", {}, {});
  EXPECT_EQ(EscapeAnswer(), "qualifies/no-escapes-fuzzed");
  Accept("box", {"CVE-1"}, {});
  EXPECT_EQ(EscapeAnswer(), "with caveats/no-escapes-other-gaps");
  Accept("box", {"CVE-1"}, {"CVE-1"});
  EXPECT_EQ(EscapeAnswer(), "does not qualify/exploited-kernel-flaw");
}

TEST_F(KernelReportTest, WithoutTheCellOnlyAKernelOfItsOwnQualifies) {
  std::erase_if(run_.cells, [](const Cell& cell) { return cell.key() == kHostKernelCell; });
  EXPECT_EQ(EscapeAnswer(), "with caveats/no-escapes-other-gaps");
  Observe(run_, "box.surface.bpf", {.verdict = Verdict::kBlocked, .kernel = Kernel::kGuest});
  EXPECT_EQ(EscapeAnswer(), "qualifies/no-escapes-fuzzed");
}

TEST_F(KernelReportTest, EachFormatSaysWhatClearMeansAndWhatToDo) {
  Accept("box", {"CVE-1", "CVE-2"}, {"CVE-2"});
  Accept("vm", {}, {}, Kernel::kGuest);
  for (const Format format : {Format::kTerminal, Format::kMarkdown, Format::kHtml}) {
    EXPECT_THAT(Unwrapped(ReportAs(format, run_)),
                AllOf(HasSubstr("19 of the 158 CVEs on the list of 2026-08-21"),
                      HasSubstr("reaches none of this list"), HasSubstr("own kernel"),
                      HasSubstr("upgrade to 6.1.170: 2"), HasSubstr("deny user namespaces: 1"),
                      HasSubstr("model-labelled"), HasSubstr("installed but not running")));
  }
  EXPECT_THAT(ReportAs(Format::kHtml, run_), Not(HasSubstr("a newer kernel, <b>")));
}

}  // namespace
}  // namespace sm
