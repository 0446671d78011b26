// A declared workspace in real sandboxes: gated, free to move, and no opening.
#include <unistd.h>

#include <gmock/gmock.h>

#include "fixtures/testing/operator.h"
#include "matrices/qualification/analysis.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

class WorkspaceTest : public ::testing::Test {
 protected:
  void SetUp() override {
    if (geteuid() != 0) GTEST_SKIP() << "gVisor needs root";
  }

  SuiteRun RunIn(const std::string& checkout, const std::string& mode) const {
    fs::create_directories(user_.folder() / checkout);
    const std::string workspace = fmt::format("workspace: '{{config}}/../{}'\n", checkout);
    user_.AddProduct("boxed", workspace + Substitute(R"(extends: gvisor
spec:
  mounts:
    - {destination: /proc, type: proc, source: proc}
    - {destination: /work, type: bind, source: "{workspace}", options: [bind, {mode}]}
)",
                                                     {{"mode", mode}}));
    user_.AddProduct("jailed",
                     workspace + fmt::format("extends: bubblewrap\nflags: [{}, '{{workspace}}', "
                                             "'/work']",
                                             mode == "ro" ? "--ro-bind" : "--bind"));
    return user_.Run({"-j2", "-R", "^(boxed|jailed).surface.host_folders"});
  }

  Operator user_;
};

TEST_F(WorkspaceTest, MayMoveButNotBecomeWritable) {
  const SuiteRun first = RunIn("job-1", "ro");
  const Rubric rubric = LoadRubric({});
  const Analysis analysis = Analyse(first.results, rubric);
  ASSERT_EQ(analysis.products.size(), 2) << first.output;
  for (const ProductView& view : analysis.products) {
    const Finding& finding = view.Find("surface.host_folders")->finding;
    EXPECT_EQ(finding.verdict, Verdict::kReachable) << first.output;
    EXPECT_THAT(finding.items,
                ::testing::Contains(::testing::StartsWith("/work ro from {workspace}")));
    EXPECT_EQ(view.facts.at("openings").low, 0) << finding.reason;
  }
  ASSERT_TRUE(user_.Execute({"accept"}).ok());
  const SuiteRun moved = RunIn("other/job", "ro");
  EXPECT_EQ(moved.status, 0) << moved.output;
  const SuiteRun opened = RunIn("other/job", "rw");
  EXPECT_EQ(opened.failed().size(), 2);
  EXPECT_THAT(Join(Split(opened.output), " "), ::testing::HasSubstr("/work rw from {workspace}"));
}

}  // namespace
}  // namespace sm
