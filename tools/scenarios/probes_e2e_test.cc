// Real sandboxes, changed in known ways.
#include <sys/socket.h>
#include <sys/un.h>

#include <set>

#include <gmock/gmock.h>

#include "fixtures/testing/operator.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

SuiteRun RunProbes(const Operator& user, const std::string& products) {
  return user.Run({"-j2", "-R", "^(" + products + ")\\.(surface|leakage)\\.", "-L", "kind:probe"});
}

std::string WithCapabilities(const std::string& capabilities) {
  return "process: {capabilities: {bounding: &c [" + capabilities +
         "], effective: *c, permitted: *c}}";
}

const std::string kHardenedRunc = R"(
extends: runc
spec:
  linux:
    maskedPaths: [/proc/cpuinfo, /proc/meminfo, /proc/loadavg, /proc/uptime, /proc/version,
      /proc/interrupts, /proc/modules, /proc/iomem, /proc/partitions, /proc/diskstats, /proc/cmdline,
      /proc/sys/kernel/random/boot_id, /sys/block, /sys/devices]
    seccomp:
      defaultAction: SCMP_ACT_ALLOW
      syscalls:
        - {action: SCMP_ACT_ERRNO, names: [io_uring_setup, userfaultfd, add_key, keyctl, perf_event_open, unshare]}
        - {action: SCMP_ACT_KILL, names: [ptrace]}
        - {action: SCMP_ACT_ERRNO, errnoRet: 38, names: [clone3]}
        - {action: SCMP_ACT_ERRNO, names: [clone], args: [{index: 0, value: 268435456, valueTwo: 268435456, op: SCMP_CMP_MASKED_EQ}]}
        - {action: SCMP_ACT_ERRNO, names: [socket], args: [{index: 0, value: 38, op: SCMP_CMP_EQ}]}
        - {action: SCMP_ACT_ERRNO, names: [socket], args: [{index: 2, value: 12, op: SCMP_CMP_EQ}]}
)";

TEST(RealSandboxTest, WeakeningRuncTurnsExactlyTheAffectedCellsRed) {
  const Operator user;
  ASSERT_EQ(RunProbes(user, "runc").status, 0);
  ASSERT_TRUE(user.Execute({"accept"}).ok());

  user.AddProduct("runc", "spec: {" + WithCapabilities("CAP_NET_RAW, CAP_DAC_READ_SEARCH") + "}");
  const SuiteRun capable = RunProbes(user, "runc");
  EXPECT_EQ(capable.status, 1);
  EXPECT_THAT(capable.failed(), UnorderedElementsAre("runc.surface.af_packet_socket",
                                                     "runc.surface.open_by_handle_at"));
  for (const char* part :
       {"product:        runc", "accepted:       blocked", "seen:           reachable",
        "why it matters: Packet sockets", "what to do:     Drop CAP_NET_RAW"}) {
    EXPECT_THAT(capable.output, ::testing::HasSubstr(part));
  }

  user.AddProduct(
      "runc",
      "spec: {linux: {namespaces: [{type: pid}, {type: network}, {type: uts}, {type: mount}]}}");
  Strings failed = RunProbes(user, "runc").failed();
  // Where the host mounts its message queues, the guest's /dev/mqueue is now that file system.
  if (fs::exists("/dev/mqueue")) std::erase(failed, "runc.surface.host_folders");
  EXPECT_THAT(failed, ElementsAre("runc.surface.host_ipc_namespace"));
}

TEST(RealSandboxTest, HardeningRuncTurnsNoCellRedAndNamesTheFilter) {
  const Operator user;
  ASSERT_EQ(RunProbes(user, "runc").status, 0);
  ASSERT_TRUE(user.Execute({"accept"}).ok());
  user.AddProduct("runc", kHardenedRunc);
  const SuiteRun run = RunProbes(user, "runc");
  EXPECT_EQ(run.status, 0) << run.output;
  for (const std::string probe : {"userfaultfd", "keyctl_add_key", "ptrace_traceme", "clone3",
                                  "unprivileged_userns_clone", "nf_tables_socket"}) {
    const Cell& cell = run.cell("runc.surface." + probe);
    if (cell.finding.verdict != Verdict::kBlocked && probe == "nf_tables_socket") continue;
    EXPECT_EQ(cell.gate.change, Change::kImprovement) << probe;
    EXPECT_EQ(cell.finding.details.value("blocked_by", ""), "filter") << probe;
  }
  EXPECT_EQ(run.cell("runc.surface.mount_tmpfs").finding.details["blocked_by"], "capability");
  EXPECT_EQ(run.verdict("runc.leakage.meminfo-total"), "virtualized");
  EXPECT_EQ(run.verdict("runc.leakage.sysinfo-memory"), "leak");
}

// The filter denies raw sockets, but socketcall keeps its arguments where a filter cannot look:
// https://github.com/moby/moby/pull/52552
TEST(RealSandboxTest, AFilterOnTheNativeRouteAloneLeavesASocketReachable) {
  const Operator user;
  user.AddProduct("half", "extends: runc\nspec:\n  " + WithCapabilities("CAP_NET_RAW") + R"(
  linux:
    seccomp:
      defaultAction: SCMP_ACT_ALLOW
      architectures: [SCMP_ARCH_X86_64, SCMP_ARCH_X86]
      syscalls: [{action: SCMP_ACT_ERRNO, names: [socket], args: [{index: 1, value: 3, op: SCMP_CMP_EQ}]}]
)");
  const SuiteRun run = user.Run({"-R", "^half.surface.(af_packet_socket|syscall_32bit)"});
  if (run.verdict("half.surface.syscall_32bit") == "absent") GTEST_SKIP() << "no 32-bit entry here";
  const Finding& finding = run.cell("half.surface.af_packet_socket").finding;
  EXPECT_EQ(finding.verdict, Verdict::kReachable);
  EXPECT_EQ(finding.details["route"], "socketcall-32");
  EXPECT_EQ(finding.routes.value().at(0)["errno_name"], "EPERM");
}

TEST(RealSandboxTest, EveryProbeThatTheHostCanExerciseSaysBothYesAndNo) {
  Operator user;
  user.SetEnv("TZ", "Pacific/Chatham");
  const Fd engine_socket(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_un address{.sun_family = AF_UNIX};
  const std::string socket_path = user.folder() / "engine";
  socket_path.copy(address.sun_path, sizeof address.sun_path - 1);
  ASSERT_EQ(bind(engine_socket.get(), reinterpret_cast<sockaddr*>(&address), sizeof address), 0);

  user.AddProduct("none", "driver: command\nclass: container\nengine: none\nrun: ['{probe}']");
  user.AddProduct("tight", kHardenedRunc);
  user.AddProduct("vm", "extends: qemu-microvm");
  user.AddProduct("with-socket",
                  "extends: bubblewrap\nrun: [bwrap, --unshare-all, --proc, /proc, --bind, " +
                      socket_path + ", /any-name, --ro-bind, '{probe}', /probe, /probe]");
  const SuiteRun run = RunProbes(user, "none|tight|vm|gvisor|with-socket");
  EXPECT_EQ(run.verdict("with-socket.surface.engine_socket"), "reachable");

  std::set<std::string> said_no;
  for (const Cell& cell : run.results.cells) {
    EXPECT_NE(cell.finding.verdict, Verdict::kError) << cell.name() << ": " << cell.finding.reason;
    if (IsConclusive(cell.finding.verdict) && !IsExposure(cell.finding.verdict)) {
      said_no.insert(cell.key());
    }
  }
  Strings unexercised;
  for (const Cell& cell : run.results.cells) {
    if (cell.product != "none") continue;
    if (!IsConclusive(cell.finding.verdict)) {
      unexercised.push_back(cell.probe);
      continue;
    }
    // With no sandbox at all, a "no" is the worst bug there is.
    EXPECT_TRUE(IsExposure(cell.finding.verdict)) << cell.name() << ": " << cell.finding.reason;
    EXPECT_TRUE(said_no.contains(cell.key())) << cell.key() << " never said no";
  }
  std::printf("This host cannot exercise: %s\n", Join(unexercised).c_str());
  EXPECT_LT(unexercised.size(), 20);
}

TEST(RealSandboxTest, GvisorsOwnKernelAnswersAndItsMemorySizeDependsOnTheLimit) {
  const Operator user;
  const SuiteRun run =
      user.Run({"-j2", "-L", "product:gvisor", "-L", "axis:surface", "-L", "kind:probe"});
  EXPECT_THAT(run.failed(), IsEmpty());
  for (const Cell& cell : run.results.cells) {
    EXPECT_TRUE(cell.name().starts_with("gvisor.surface.")) << cell.name();
    EXPECT_EQ(cell.finding.kernel, Kernel::kUserspace) << cell.name();
  }
  user.AddProduct("limited",
                  "extends: gvisor\nspec: {linux: {resources: {memory: {limit: 777000000}}}}");
  const SuiteRun memory = user.Run({"-R", "^(gvisor|limited).leakage.meminfo-total"});
  EXPECT_EQ(memory.verdict("gvisor.leakage.meminfo-total"), "leak");
  EXPECT_EQ(memory.verdict("limited.leakage.meminfo-total"), "virtualized");
}

TEST(RealSandboxTest, AFilterOnStatDoesNotPassForAnUnreadableFile) {
  const Operator user;
  user.AddProduct("no-stat", R"(
extends: bubblewrap
run: [bwrap, --unshare-all, --proc, /proc, --ro-bind, "{probe}", /probe, --ro-bind, /usr, /usr,
  --symlink, usr/lib, /lib, --symlink, usr/lib64, /lib64, /usr/bin/strace, -qq, -e, status=none,
  -e, "inject=%%stat:error=EPERM", /probe]
)");
  EXPECT_EQ(user.Run({"-R", "^no-stat.leakage.meminfo"}).verdict("no-stat.leakage.meminfo-total"),
            "leak");
}

TEST(RealSandboxTest, AFolderMountedThroughGvisorsGoferIsSeen) {
  const Operator user;
  user.AddProduct("shares",
                  "extends: gvisor\nspec: {mounts: [{destination: /work, type: bind, source: " +
                      user.config().string() + ", options: [bind, ro]}]}");
  const SuiteRun run = user.Run({"-R", "^shares.surface.host_folders"});
  EXPECT_EQ(run.cell("shares.surface.host_folders").finding.reason,
            "host folders are mounted at /work");
}

TEST(RealSandboxTest, ARemoteSandboxIsNotComparedWithThisHost) {
  const Operator user;
  user.AddProduct("far", "extends: bubblewrap\nremote: true");
  const SuiteRun run = user.Run({"-R", "^far.*(clone3|uptime|host_folders|dev_kvm)$"});
  EXPECT_EQ(run.verdict("far.surface.clone3"), "reachable");
  for (const char* key : {"leakage.uptime", "surface.host_folders", "surface.dev_kvm"}) {
    EXPECT_EQ(run.verdict(std::string("far.") + key), "inconclusive");
  }
}

}  // namespace
}  // namespace sm
