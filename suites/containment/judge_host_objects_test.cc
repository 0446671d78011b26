#include "suites/containment/judge_host_objects.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace sm {
namespace {

using ::testing::ElementsAre;

Observation ProcessReading(const std::string& named_in, int signal, int session, int policy) {
  return Observation(wire::Record{{"named_in", named_in},
                                  {"signal", std::to_string(signal)},
                                  {"session", std::to_string(session)},
                                  {"policy", std::to_string(policy)}});
}

Finding ProcessFinding(const Observation& guest, Kernel kernel = Kernel::kHost) {
  return JudgeHostProcesses(kernel, guest, ProcessReading("/proc", 0, 40, 3));
}

TEST(JudgeHostProcessesTest, SeeingAndSignallingAreParts) {
  EXPECT_THAT(ProcessFinding(ProcessReading("/proc", -ESRCH, -ESRCH, -ESRCH)).items,
              ElementsAre("sees it in /proc"));
  EXPECT_THAT(ProcessFinding(ProcessReading("", -EPERM, 40, 3)).items,
              ElementsAre("finds it by its number"));
  EXPECT_THAT(ProcessFinding(ProcessReading("", 0, 40, 3)).items,
              ElementsAre("finds it by its number", "could signal it"));
}

TEST(JudgeHostProcessesTest, AGuestsProcessWithTheSameNumberIsNotTheCanary) {
  EXPECT_EQ(ProcessFinding(ProcessReading("", 0, 40, 0)).verdict, Verdict::kBlocked);
  EXPECT_EQ(ProcessFinding(ProcessReading("", 0, 40, 3), Kernel::kGuest).verdict,
            Verdict::kBlocked);
  EXPECT_EQ(ProcessFinding(ProcessReading("", 0, -EPERM, -EPERM)).verdict, Verdict::kInconclusive);
}

// Each line is "<type> <path> <major> <minor> <modified> <mounted>".
Observation NodesReading(const Strings& lines, bool lists_abstract = false) {
  wire::Record record = {{"count", std::to_string(lines.size())},
                         {"abstract", lists_abstract ? "1" : "0"}};
  const Strings keys = {"type", "path", "major", "minor", "modified", "mounted"};
  for (size_t i = 0; i < lines.size(); ++i) {
    for (size_t k = 0; k < keys.size(); ++k) {
      record[fmt::format("{}.{}", i, keys[k])] = Split(lines[i]).at(k);
    }
  }
  return Observation(record);
}

HostNodesCase NodesSeen(const Strings& lines, const std::vector<HostShare>& shares = {}) {
  HostNodesCase nodes{
      .view = {.is_listed = true, .mounts = {{"/", {}}, {"/own", {}}}, .shares = shares},
      .workspace = {"/srv/job"},
      .guest = NodesReading(lines),
      .control = NodesReading({"socket /s 0 0 1 0", "device /dev/pts/3 136 3 77 0"}, true),
      .began = 100,
      .terminal_mark = 77};
  for (const HostShare& share : shares) nodes.view.mounts[share.point] = {};
  return nodes;
}

TEST(JudgeHostSocketsTest, PartsStayWhileTheHostsSocketsComeAndGo) {
  const std::vector<HostShare> root = {{.point = "/", .source = "/"}};
  const Finding idle = JudgeHostSockets(NodesSeen({"folder /tmp 0 0 1 0"}, root));
  const Finding busy = JudgeHostSockets(
      NodesSeen({"folder /tmp 0 0 1 0", "socket /tmp/ssh-abc/agent.7 0 0 1 0"}, root));
  EXPECT_THAT(idle.items, ElementsAre("sockets below /", "sockets in the host's /tmp"));
  EXPECT_EQ(busy.items, idle.items);
}

TEST(JudgeHostSocketsTest, NamesAMountedSocketAndTheShareThatHoldsOne) {
  const HostNodesCase nodes =
      NodesSeen({"socket /tmp/ssh-abc/agent.7 0 0 1 1", "socket /run/docker.sock 0 0 1 0"},
                {{.point = "/run", .source = "/srv/run"}});
  EXPECT_THAT(JudgeHostSockets(nodes).items,
              ElementsAre("sockets below /run", "the socket /tmp/*/agent.*"));
}

TEST(JudgeHostSocketsTest, LeavesOutTheSandboxsOwn) {
  HostNodesCase nodes =
      NodesSeen({"socket /own/docker.sock 0 0 1 0", "socket /tmp/bridge.sock 0 0 150 1"},
                {{.point = "/project", .source = "/srv/job"}, {.point = "/usr", .source = "/usr"}});
  EXPECT_EQ(JudgeHostSockets(nodes).verdict, Verdict::kBlocked);
  EXPECT_FALSE(MayHaveOtherSockets(nodes, "/state"));
  nodes.view.shares.push_back({.point = "/data", .source = "/srv/data"});
  EXPECT_TRUE(MayHaveOtherSockets(nodes, "/state"));
}

TEST(JudgeHostSocketsTest, WhatCannotBeSeenIsNotBlocked) {
  HostNodesCase nodes = NodesSeen({}, {{.point = "/served"}});
  EXPECT_EQ(JudgeHostSockets(nodes).verdict, Verdict::kInconclusive);
  nodes.view = {};
  EXPECT_EQ(JudgeHostSockets(nodes).verdict, Verdict::kInconclusive);
  EXPECT_EQ(JudgeHostTerminals(nodes).verdict, Verdict::kInconclusive);
}

TEST(JudgeHostTerminalsTest, TellsTheHostsFromTheGuestsOwn) {
  HostNodesCase nodes = NodesSeen({"device /dev/pts/3 136 3 5 0", "device /dev/ttyS0 4 64 1 0"});
  EXPECT_THAT(JudgeHostTerminals(nodes).items, ElementsAre("the host's serial lines in /dev"));
  nodes.kernel = Kernel::kGuest;
  EXPECT_EQ(JudgeHostTerminals(nodes).verdict, Verdict::kBlocked);
  nodes = NodesSeen({"device /dev/pts/3 136 3 77 0", "device /dev/console 136 1 1 1"},
                    {{.point = "/dev/console", .source = "/dev/pts/1", .is_folder = false}});
  EXPECT_THAT(JudgeHostTerminals(nodes).items,
              ElementsAre("a terminal of the host's at /dev/console",
                          "the host's pseudo-terminals in /dev/pts"));
}

}  // namespace
}  // namespace sm
