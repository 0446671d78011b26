// Parts that changed from run to run would turn an unchanged sandbox red.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "fixtures/testing/operator.h"
#include "fixtures/testing/private_docker.h"
#include "fixtures/testing/private_podman.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

// Each has a writable workspace with read-only hooks.
class SteadinessTest : public ::testing::Test {
 protected:
  SteadinessTest() {
    const std::string project = fs::canonical(user_.folder()) / "project";
    fs::permissions(user_.folder(), fs::perms{0755});
    fs::create_directories(project + "/.git/hooks");
    const auto add = [&](const std::string& id, const std::string& yaml) {
      user_.AddProduct("work-" + id, Substitute(yaml, {{"project", project}}));
    };
    add("bubblewrap", R"(
extends: bubblewrap
run: [bwrap, --unshare-all, --die-with-parent, --proc, /proc, --dev, /dev, --tmpfs, /tmp,
  --bind, {project}, /project, --ro-bind, {project}/.git/hooks, /project/.git/hooks,
  --ro-bind, "{probe}", /probe, /probe])");
    const std::string mounts = R"(
spec:
  mounts:
    - {destination: /proc, type: proc, source: proc}
    - {destination: /dev, type: tmpfs, source: tmpfs}
    - {destination: /tmp, type: tmpfs, source: tmpfs, options: [mode=1777]}
    - {destination: /project, type: bind, source: {project}, options: [rbind, rw]}
    - {destination: /project/.git/hooks, type: bind, source: {project}/.git/hooks, options: [rbind, ro]})";
    add("runc", "extends: runc" + mounts);
    add("gvisor", "extends: gvisor" + mounts);
    const std::string volumes = R"(
options: [-v, "{project}:/project", -v, "{project}/.git/hooks:/project/.git/hooks:ro", -v, /cache])";
    add("docker", fmt::format("extends: docker\nclient: {}\nhost: {}{}",
                              PrivateDocker::Client().string(), docker_.address(), volumes));
    add("podman",
        fmt::format("extends: docker\nclient: {}\ndaemon: false{}", podman_.program(), volumes));
  }

  void ExpectGreenAfterOneAccept(const std::string& cells, int runs) {
    const Strings arguments = {"-j2", "--schedule-random", "-R", "^work-.*\\.(" + cells + ")"};
    const SuiteRun first = user_.Run(arguments);
    ASSERT_TRUE(user_.Execute({"accept"}).ok()) << first.output;
    for (const char* id : {"bubblewrap", "runc", "gvisor", "docker", "podman"}) {
      const Finding& shared = first.cell(fmt::format("work-{}.surface.host_folders", id)).finding;
      EXPECT_THAT(shared.reason,
                  ::testing::MatchesRegex(
                      "host folders are mounted at (/cache, )?/project, /project/.git/hooks"))
          << id;
    }
    for (int i = 0; i < runs; ++i) {
      const SuiteRun run = user_.Run(arguments);
      EXPECT_EQ(run.status, 0) << run.output.substr(run.output.rfind("Total Test time"));
      // An improvement now would be a regression had this run been the one accepted.
      for (const Cell& cell : run.results.cells) {
        EXPECT_EQ(cell.gate.change, Change::kNone) << cell.name() << ": " << cell.gate.message;
      }
    }
    fmt::print("{} runs of {} cells\n", runs, first.results.cells.size());
  }

  PrivateDocker docker_;
  PrivatePodman podman_;
  Operator user_;
};

TEST_F(SteadinessTest, MountsAndLimitsStayAccepted) {
  ExpectGreenAfterOneAccept("surface.host_folders|stackability.pids-max$", 2);
}

// For docs/figures.md; it takes over twenty minutes.
TEST_F(SteadinessTest, DISABLED_EveryCellStaysAcceptedInTwentyRuns) {
  ExpectGreenAfterOneAccept(".", 20);
}

}  // namespace
}  // namespace sm
