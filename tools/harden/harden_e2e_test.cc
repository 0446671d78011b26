// `harden` on real engines. Each result is measured again by an ordinary run.
#include <unistd.h>

#include <gmock/gmock.h>

#include "fixtures/sandbox/rootfs.h"
#include "fixtures/testing/operator.h"
#include "fixtures/testing/private_docker.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSubsetOf;
using ::testing::Not;

constexpr uid_t kDeveloper = 1500;
constexpr std::chrono::minutes kPatience(2);

// The probes of the product's exposures on that axis. Of surface and leakage, only the study's.
Strings ExposedIn(const SuiteRun& run, const std::string& product, const std::string& axis) {
  Strings probes;
  for (const Cell& cell : run.results.cells) {
    if (cell.product != product || cell.axis != axis ||
        (axis != "containment" && cell.set != "study"))
      continue;
    EXPECT_NE(cell.finding.verdict, Verdict::kError) << cell.name() << ": " << cell.finding.reason;
    if (IsExposure(cell.finding.verdict)) probes.push_back(cell.probe);
  }
  return probes;
}

// A product that declares no option for a layer has no cell that requests it.
void ExpectSameVerdicts(const SuiteRun& run, const std::string& hardened,
                        const std::string& exported) {
  size_t compared = 0;
  for (const Cell& cell : run.results.cells) {
    if (cell.product != exported || cell.kind == "documentary") continue;
    EXPECT_EQ(NameOf(cell.finding.verdict), run.verdict(hardened + "." + cell.key()))
        << cell.name();
    ++compared;
  }
  EXPECT_GT(compared, 100U);
  EXPECT_EQ(run.cell(exported + ".surface.seccomp-ceiling").finding.items,
            run.cell(hardened + ".surface.seccomp-ceiling").finding.items);
}

class HardenTest : public ::testing::Test {
 protected:
  void SetUp() override {
    if (geteuid() != 0) GTEST_SKIP() << "the engines need root";
    fs::permissions(user_.folder(), fs::perms{0755});
  }

  // What it printed, as one line.
  std::string Harden(const Strings& arguments, int status = 0) const {
    const ExecResult result = user_.Execute(Concatenate({"harden"}, arguments));
    EXPECT_EQ(result.status, status) << result.out << result.err;
    return Join(Split(result.out + result.err), " ");
  }

  fs::path FileOf(const std::string& id) const {
    return user_.config() / "products" / (id + ".yaml");
  }
  fs::path exported() const { return user_.folder() / "export"; }
  std::string workspace() const { return user_.folder() / "project"; }

  void MakeRepository() const {
    WriteFile(workspace() + "/main.c", "int main() { return 0; }\n");
    WriteFile(workspace() + "/stale.o", "");
    RunChecked({{"git", "init", "--quiet", workspace()}}, kPatience);
    GiveRootfsTo(workspace(), kDeveloper, kDeveloper);
  }

  void ExpectNothingOfTheSuiteInTheExport() const {
    for (const fs::path& file : ListFolder(exported())) {
      for (const std::string& word :
           {SuiteFolder().string(), user_.state().string(), std::string("trial")}) {
        EXPECT_THAT(ReadFile(file), Not(HasSubstr(word))) << file;
      }
    }
  }

  Operator user_;
};

TEST_F(HardenTest, RuncClosesAndItsExportRunsWithoutTheSuite) {
  EXPECT_THAT(Harden({"runc", "--export", exported()}),
              AllOf(HasSubstr("leakage.uname-version: needs a kernel of its own"),
                    HasSubstr("mask /proc/meminfo: free"),
                    testing::ContainsRegex("Primitives reachable [1-9][0-9]* of 14 0 of 14")));
  EXPECT_THAT(ListFolder(user_.config()), ElementsAre(user_.config() / "products"));
  EXPECT_THAT(ListFolder(user_.state()), IsEmpty());
  EXPECT_FALSE(fs::exists(user_.results() / "results.json"));
  ExpectNothingOfTheSuiteInTheExport();

  user_.AddProduct("bare", "extends: runc\nconfig: " + exported().string());
  const SuiteRun run = user_.Run({"-j3", "hardened-runc", "bare"});
  EXPECT_THAT(ExposedIn(run, "hardened-runc", "surface"), IsEmpty());
  EXPECT_THAT(ExposedIn(run, "hardened-runc", "containment"), IsEmpty());
  EXPECT_THAT(ExposedIn(run, "hardened-runc", "leakage"), IsSubsetOf({"self-mountinfo"}));
  EXPECT_THAT(run.results.FindProduct("hardened-runc")->notices, IsEmpty());
  ExpectSameVerdicts(run, "hardened-runc", "bare");

  Json config = ReadJsonFile(exported() / "config.json");
  config["process"]["args"] = {kGuestProbe, "echo", "alone"};
  WriteFile(exported() / "config.json", DumpJson(config));
  MakeRootfs(exported() / "rootfs", ProbeProgram());
  const uid_t root = config["linux"]["uidMappings"][0]["hostID"];
  GiveRootfsTo(exported() / "rootfs", root, root);
  EXPECT_EQ(RunChecked({{exported() / "run.sh", "sm-test-" + RandomHex(8)}}, kPatience), "alone\n");
}

TEST_F(HardenTest, OrdinaryWorkRunsAndOnlyWhatBreaksPsAndGdbIsLeftOut) {
  const fs::path node = FindProgram("node").value_or("");
  if (!IsIn(node, "/usr")) GTEST_SKIP() << "Node.js is not under /usr";
  MakeRepository();
  // With this capability, the first run of `git commit` leaves files of root's.
  user_.AddProduct("dev", "extends: runc\nworkspace: " + workspace() + R"(
spec:
  process: {cwd: /work, capabilities: {bounding: &all [CAP_DAC_OVERRIDE], effective: *all, permitted: *all}}
  mounts+:
    - {destination: /usr, type: bind, source: /usr, options: [rbind, ro]}
    - {destination: /bin, type: bind, source: /usr/bin, options: [rbind, ro]}
    - {destination: /lib, type: bind, source: /usr/lib, options: [rbind, ro]}
    - {destination: /lib64, type: bind, source: /usr/lib64, options: [rbind, ro]}
    - {destination: /work, type: bind, source: "{workspace}", options: [rbind, rw]})");
  const std::string python =
      "python3 -c 'from concurrent.futures import *; import subprocess as s; "
      "ThreadPoolExecutor().submit(s.check_call, \"true\").result()'";
  const std::string script = R"( -e 'require("fs").promises.readFile("main.c").then(console.log)')";
  const std::string commit =
      "git config -f /tmp/c safe.directory /work && GIT_CONFIG_GLOBAL=/tmp/c "
      "git -c user.name=a -c user.email=a@example.com commit --allow-empty -m done";
  Strings arguments = {"dev"};
  for (const std::string& workload : Strings{
           python, node.string() + script, commit, "rm -f stale.o && gcc main.c -o main && ./main",
           "ps aux", "gdb -batch -return-child-result -ex run true"}) {
    arguments.insert(arguments.end(), {"--workload", workload});
  }
  EXPECT_THAT(Harden(arguments),
              AllOf(HasSubstr("mask /proc/meminfo: it breaks the workload `ps aux`"),
                    HasSubstr("deny ptrace: it breaks the workload `gdb")));

  const SuiteRun run = user_.Run({"-j3", "hardened-dev", "-LE", "stackability"});
  EXPECT_THAT(ExposedIn(run, "hardened-dev", "surface"), ElementsAre("ptrace_traceme"));
  // Some versions of ps also need the uptime.
  EXPECT_THAT(ExposedIn(run, "hardened-dev", "leakage"),
              IsSubsetOf({"meminfo-total", "uptime", "self-mountinfo"}));
  EXPECT_THAT(ExposedIn(run, "hardened-dev", "containment"),
              ElementsAre("tool_settings", "disk_limit"));
  EXPECT_LT(run.cell("hardened-dev.surface.seccomp-ceiling").finding.value, 300);
  EXPECT_EQ(RunChecked({{"find", workspace(), "-user", "0"}}, kPatience), "");
  EXPECT_FALSE(fs::exists(workspace() + "/.vscode"));
}

TEST_F(HardenTest, BubblewrapGetsATightFilterAndItsScriptGivesTheSameVerdicts) {
  EXPECT_THAT(Harden({"bubblewrap", "--tight", "--export", exported()}),
              AllOf(HasSubstr("Other programs may fail"),
                    HasSubstr("containment.cpu_limit: needs a cgroup")));
  ExpectNothingOfTheSuiteInTheExport();
  user_.AddProduct(
      "bare", fmt::format("driver: command\nclass: container\nengine: bubblewrap\nuser: nobody\n"
                          "run: [{}/run.sh, --ro-bind, '{{probe}}', /probe, /probe]",
                          exported().string()));
  const SuiteRun run = user_.Run({"-j3", "hardened-bubblewrap", "bare"});
  EXPECT_THAT(ExposedIn(run, "hardened-bubblewrap", "surface"), IsEmpty());
  EXPECT_THAT(ExposedIn(run, "hardened-bubblewrap", "leakage"), IsSubsetOf({"self-mountinfo"}));
  EXPECT_THAT(ExposedIn(run, "hardened-bubblewrap", "containment"),
              ElementsAre("memory_limit", "cpu_limit"));
  EXPECT_LE(run.cell("hardened-bubblewrap.surface.seccomp-ceiling").finding.value.value(), 100);
  ExpectSameVerdicts(run, "hardened-bubblewrap", "bare");
}

TEST_F(HardenTest, AJailLosesTheHomeAndKeepsItsProjectAndTheFileIsTheSameEachTime) {
  const std::string original =
      "extends: bubblewrap\nflags: [--bind, '{home}', /home/me, --bind, '{workspace}', "
      "/home/me/project]\n";
  user_.AddProduct("jail", original);
  fs::permissions(FileOf("jail"), fs::perms{0600});
  Harden({"jail", "--keep", "ptrace_traceme"});
  const std::string first = ReadFile(FileOf("hardened-jail"));
  EXPECT_EQ(fs::status(FileOf("hardened-jail")).permissions(), fs::perms{0600});
  const SuiteRun run = user_.Run({"-j3", "hardened-jail", "-LE", "stackability|benchmark"});
  EXPECT_THAT(ExposedIn(run, "hardened-jail", "surface"), ElementsAre("ptrace_traceme"));
  EXPECT_THAT(ExposedIn(run, "hardened-jail", "containment"),
              ElementsAre("memory_limit", "cpu_limit", "disk_limit"));
  EXPECT_THAT(run.cell("hardened-jail.surface.host_folders").finding.items,
              testing::Contains(HasSubstr("/home/me/project rw from {workspace}")));

  WriteFile(FileOf("hardened-jail"), "not: [YAML");
  EXPECT_THAT(Harden({"jail"}, 2), HasSubstr("add --force"));
  EXPECT_EQ(ReadFile(FileOf("hardened-jail")), "not: [YAML");
  EXPECT_THAT(
      Harden({"jail", "--keep", "jail.surface.ptrace_traceme", "--keep", "dev_kvm", "--force"}),
      HasSubstr("--keep opens nothing, and surface.dev_kvm is"));
  EXPECT_EQ(ReadFile(FileOf("hardened-jail")), first);
  EXPECT_EQ(ReadFile(FileOf("jail")), original);
}

TEST_F(HardenTest, AWorkloadThatNeedsAnUnlistedCallGetsItAndTheRestIsStillDenied) {
  user_.WriteConfig("tool.py", "import signal; signal.getitimer(0)\n");
  user_.AddProduct("tool", R"(extends: bubblewrap
flags: [--ro-bind, /usr, /usr, --symlink, usr/lib, /lib, --symlink, usr/lib64, /lib64,
  --ro-bind, "{config}/tool.py", /tool.py])");
  EXPECT_THAT(Harden({"tool", "--workload", "/usr/bin/python3 /tool.py"}),
              HasSubstr("allow only ordinary syscalls: it breaks the workload"));
  EXPECT_THAT(ReadFile(FileOf("hardened-tool")),
              AllOf(HasSubstr("{config}/tool.py"), Not(HasSubstr(user_.folder()))));
  const Finding ceiling = user_.Run({"hardened-tool", "-R", "ceiling"}).results.cells.at(0).finding;
  EXPECT_THAT(ceiling.items,
              AllOf(testing::Contains("getitimer"), Not(testing::Contains("chroot"))));
}

TEST_F(HardenTest, AProfileThatGvisorIgnoresIsLeftOutAndNamed) {
  EXPECT_THAT(Harden({"gvisor"}),
              HasSubstr("allow only ordinary syscalls: the engine ignores a seccomp profile"));
  EXPECT_THAT(ReadFile(FileOf("hardened-gvisor")),
              AllOf(Not(HasSubstr("SCMP_")), HasSubstr("memory: {limit")));
}

TEST_F(HardenTest, DockerSaysWhatItCannotMaskAndItsFlagsGiveTheSameVerdicts) {
  const PrivateDocker daemon;
  const std::string declared = fmt::format("extends: docker\nclient: {}\nhost: {}\n",
                                           PrivateDocker::Client().string(), daemon.address());
  user_.AddProduct("docker", declared + "options: [--network, none]");
  EXPECT_THAT(Harden({"docker", "--export", exported()}),
              HasSubstr("`docker run` has no option to mask it"));
  ExpectNothingOfTheSuiteInTheExport();

  const fs::path image = user_.folder() / "image";
  MakeRootfs(image, ProbeProgram());
  RunChecked({{"tar", "--create", "--file", image.string() + ".tar", "--directory", image, "."}},
             kPatience);
  daemon.Ask({"import", image.string() + ".tar", "theirs"});
  RunChecked(
      {{exported() / "run.sh", "--detach", "--name", "deployed", "theirs", kGuestProbe, "idle"}},
      kPatience);
  user_.AddProduct("bare", declared + "options: []\nlike: deployed");
  const SuiteRun run = user_.Run({"-j3", "hardened-docker", "bare"});
  EXPECT_THAT(ExposedIn(run, "hardened-docker", "surface"), IsEmpty());
  EXPECT_THAT(ExposedIn(run, "hardened-docker", "containment"), IsSubsetOf({"kernel_files"}));
  EXPECT_THAT(
      ExposedIn(run, "hardened-docker", "leakage"),
      IsSubsetOf(Split(
          "kernel-version interrupts modules iomem self-mountinfo kernel-random-uuid partitions")));
  ExpectSameVerdicts(run, "hardened-docker", "bare");
}

TEST_F(HardenTest, AProductThatItCannotChangeGetsAdviceInWords) {
  user_.AddProduct(
      "script",
      "extends: bubblewrap\nrun: [sh, -c, 'exec bwrap --unshare-all --die-with-parent --proc /proc "
      "--dev /dev --ro-bind \"$0\" /probe /probe \"$@\"', '{probe}']");
  EXPECT_THAT(Harden({"script"}, 2),
              AllOf(HasSubstr("harden cannot change script"),
                    HasSubstr("surface.ptrace_traceme: Deny ptrace in the seccomp profile.")));
  EXPECT_THAT(Harden({"e2b"}, 2),
              AllOf(HasSubstr("harden cannot change e2b"), HasSubstr("list probes")));
  EXPECT_THAT(ListFolder(user_.config() / "products"), ElementsAre(FileOf("script")));
}

TEST_F(HardenTest, BadInputIsNamedAndNothingIsWritten) {
  WriteFile(exported() / "run.sh", "mine");
  const std::vector<std::pair<Strings, std::string>> cases = {
      {{"rnuc"}, "did you mean 'runc'"},
      {{"privileged-docker"}, "is turned off"},
      {{"runc", "--keep", "ptrace_tracem"}, "did you mean 'ptrace_traceme'"},
      {{"runc", "--workload", " "}, "the command is empty"},
      {{"runc", "--workload", "make all"}, "`make all`"},
      {{"runc", "--export", exported()}, "run.sh exists"},
      {{"runc", "--export", exported() / "run.sh"}, "is not a folder"},
      {{"runc", "--export", user_.config() / "products"}, "choose another folder"}};
  for (const auto& [arguments, message] : cases)
    EXPECT_THAT(Harden(arguments, 2), HasSubstr(message));
  EXPECT_THAT(ListFolder(user_.config()), IsEmpty());
  EXPECT_EQ(ReadFile(exported() / "run.sh"), "mine");
  user_.SetEnv("SANDBOX_MATRIX_CONFIG", std::nullopt);
  EXPECT_THAT(Harden({"runc"}, 2), HasSubstr("set SANDBOX_MATRIX_CONFIG"));
}

TEST_F(HardenTest, ThePortraitPointsHereAndOffersNoPolicyOfATrial) {
  user_.Run({"-j3", "-R", "^bubblewrap[.]stackability[.](seccomp|pids-max)$"});
  const std::string portrait = user_.Execute({"report", "--portrait", "bubblewrap"}).out;
  EXPECT_THAT(portrait,
              AllOf(HasSubstr("sandbox-matrix harden bubblewrap"),
                    HasSubstr("can be added: stackability.seccomp"), Not(HasSubstr("seccomp.json")),
                    Not(HasSubstr("sandbox-matrix-trial"))));
}

}  // namespace
}  // namespace sm
