// `sandbox-matrix lab` from outside, with stand-ins for QEMU. tools/lab/check boots the real one.
#include <csignal>

#include <gmock/gmock.h>

#include "fixtures/testing/driven.h"
#include "fixtures/testing/operator.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;

class LabCommand : public ::testing::Test {
 protected:
  LabCommand() {
    fs::create_directory(Scratch());
    user_.SetEnv("TMPDIR", Scratch());
    user_.SetEnv("PATH", user_.folder().string() + ":" + GetEnv("PATH").value_or(""));
    FakeQemu("exit 1");
  }

  fs::path Scratch() const { return user_.folder() / "tmp"; }
  fs::path PidFile() const { return user_.folder() / "pid"; }

  void FakeQemu(const std::string& script) const {
    const fs::path program = user_.folder() / "qemu-system-x86_64";
    WriteFile(program, "#!/bin/sh\necho $$ >" + PidFile().string() + "\n" + script + "\n");
    fs::permissions(program, fs::perms{0755});
  }

  pid_t QemuPid() const {
    return static_cast<pid_t>(ParseInteger(Trim(TryReadFile(PidFile()).value_or(""))).value_or(0));
  }

  std::string Refusal(const Strings& options) const {
    const ExecResult result = user_.Execute(Concatenate({"lab"}, options));
    EXPECT_EQ(result.status, 2);
    return result.err;
  }

  Operator user_;
};

TEST_F(LabCommand, RefusesBadOptionsBeforeItBoots) {
  EXPECT_THAT(Refusal({"--cgroup", "v3"}),
              HasSubstr("--cgroup takes v2 or v1 or hybrid, not 'v3'"));
  EXPECT_THAT(Refusal({"--memory", "4G"}), HasSubstr("--memory takes a positive number"));
  EXPECT_THAT(Refusal({"--share", "/no/such"}), HasSubstr("no such folder: /no/such"));
  EXPECT_THAT(Refusal({"--config", "/no/such"}), HasSubstr("no such folder: /no/such"));
  EXPECT_THAT(Refusal({"--exec"}), HasSubstr("--exec needs a command"));
  EXPECT_THAT(Refusal({"--disk", "1T"}), HasSubstr("--disk takes a positive number"));
  EXPECT_THAT(Refusal({"--docker-bridge", "--no-docker"}), HasSubstr("contradict each other"));
  EXPECT_THAT(Refusal({"--kernel", "6.12"}), HasSubstr("--kernel takes a package such as"));
  EXPECT_THAT(Refusal({"--kernel", "/no/such.deb"}), HasSubstr("no such file: /no/such.deb"));
  EXPECT_EQ(QemuPid(), 0);
}

TEST_F(LabCommand, APackageWithoutAKernelThatCanBootTheLabIsRefused) {
  const TempFolder folder;
  folder.Write(
      "package/DEBIAN/control",
      "Package: empty\nVersion: 1\nArchitecture: all\nMaintainer: none\nDescription: no\n");
  const fs::path file = folder.path() / "an empty one.deb";
  const Strings pack = {"dpkg-deb", "--nocheck", "--build", folder.path() / "package", file};
  ASSERT_TRUE(RunProcess({pack}, std::chrono::minutes(1)).ok());
  EXPECT_THAT(Refusal({"--kernel", file}), HasSubstr("does not hold one kernel with its modules"));

  folder.Write("package/boot/vmlinuz-9.9", "");
  folder.Write("package/lib/modules/9.9/modules.order", "");
  ASSERT_TRUE(RunProcess({pack}, std::chrono::minutes(1)).ok());
  EXPECT_THAT(Refusal({"--kernel", file}), HasSubstr("lacks what the lab needs: virtio_pci"));
  EXPECT_EQ(QemuPid(), 0);
}

TEST_F(LabCommand, AMachineThatStopsEarlyIsNoSuccessAndLeavesNoStaleReport) {
  WriteFile(user_.results() / "results.json", "from an earlier run");
  FakeQemu("exit 0");
  EXPECT_THAT(Refusal({}), HasSubstr("the machine stopped early"));
  EXPECT_FALSE(fs::exists(user_.results() / "results.json"));
}

TEST_F(LabCommand, AMachineThatHangsIsEndedAtTheDeadline) {
  FakeQemu("exec sleep 600");
  EXPECT_THAT(Refusal({"--timeout", "2"}), HasSubstr("did not finish within 2 s"));
  EXPECT_FALSE(IsRunning(QemuPid()));
  EXPECT_THAT(ListFolder(Scratch()), IsEmpty());
}

TEST_F(LabCommand, TheMachineDiesWithTheCommand) {
  FakeQemu("exec sleep 600");
  const Child lab(user_.Command({"lab"}), {});
  ASSERT_TRUE(WaitUntil([&] { return QemuPid() != 0; }, After(std::chrono::minutes(2))));
  SignalProcess(lab.pidfd(), SIGKILL);
  EXPECT_TRUE(WaitUntil([&] { return !IsRunning(QemuPid()); }, After(std::chrono::minutes(1))));
}

}  // namespace
}  // namespace sm
