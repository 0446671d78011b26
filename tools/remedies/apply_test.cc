#include "tools/remedies/apply.h"

#include <pwd.h>
#include <unistd.h>

#include <gmock/gmock.h>

#include "matrices/declarations/catalogue.h"
#include "matrices/support/files.h"
#include "tools/remedies/dialect.h"
#include "tools/remedies/sample_choice.h"
#include "tools/remedies/shared_folders.h"

namespace sm {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::string kGuardGit = "guard Git's hooks and configuration";

class ApplyTest : public ::testing::Test {
 protected:
  void SetUp() override { fs::create_directories(project() + "/.git/hooks"); }

  std::string home() const { return ResolvedPath(folder_.path()) / "home"; }
  std::string project() const { return home() + "/project"; }

  // The options that the remedies leave, with @ for the home folder.
  std::string Bwrap(const std::string& options, const Strings& remedies,
                    Json more = Json::object()) const {
    more["run"] = Split("bwrap " + Filled(options) + " /probe");
    const Strings run = Hardened(ShippedWith("bubblewrap", more), remedies)["run"];
    return Named(Join({run.begin() + 1, run.end() - 1}, " "));
  }

  std::string Docker(const std::string& options, const Strings& remedies,
                     const std::string& id = "docker") const {
    const Json document =
        Hardened(ShippedWith(id, {{"options", Split(Filled(options))}}), remedies);
    return Named(Join(document["options"], " "));
  }

  std::string Filled(const std::string& text) const { return Replaced(text, "@", home()); }
  std::string Named(const std::string& text) const { return Replaced(text, home(), "@"); }

  static std::string Replaced(std::string text, const std::string& from, const std::string& to) {
    for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
      text.replace(at, from.size(), to);
    return text;
  }

  TempFolder folder_;
  ScopedEnv home_variable_{"HOME", home()};
};

TEST(RemedyBookTest, EachExposureOfASandboxHasARemedyOrAReason) {
  for (const Probe& probe : LoadCatalogue()) {
    if (probe.kind != "probe" || (probe.axis == "stackability" && probe.set != "study")) continue;
    const CellRemedies& entry = ShippedBook().For(probe.axis + "." + probe.id);
    EXPECT_TRUE(!entry.remedies.empty() || !entry.stays.empty()) << probe.id;
  }
}

TEST(RemedyBookTest, ANameThatIsNotDeclaredIsRefused) {
  const TempFolder folder;
  folder.Write("a.yaml", R"({schema: 1, axis: surface, kind: probe,
      probes: [{id: x, purpose: p, source: s, remedy: r, harden: [deny magic]}]})");
  EXPECT_THAT(ErrorOf([&] { const RemedyBook book(folder.path()); }),
              HasSubstr("'deny magic' 0 times"));
}

TEST_F(ApplyTest, NoRemedyMeansNoChange) {
  for (const char* id : {"runc", "gvisor", "docker", "podman", "bubblewrap"}) {
    EXPECT_EQ(Hardened(ShippedWith(id), {}), ShippedWith(id).document) << id;
  }
}

TEST_F(ApplyTest, TheProductsOwnMasksStayAndAreNotRepeated) {
  const Strings own = ShippedWith("runc").document["spec"]["linux"]["maskedPaths"];
  const Json hardened =
      Hardened(ShippedWith("runc"), {"guard the kernel's files", "mask /proc/interrupts"});
  EXPECT_EQ(hardened["spec"]["linux"]["maskedPaths"].get<Strings>().at(own.size()),
            "/proc/interrupts");
  EXPECT_THAT(
      hardened["spec"]["linux"]["maskedPaths"].get<Strings>(),
      testing::AllOf(testing::IsSupersetOf(own), testing::Contains("/proc/interrupts").Times(1)));
}

TEST_F(ApplyTest, AHomeIsHiddenAroundTheWorkspace) {
  const Json declared = {{"workspace", {project()}}};
  EXPECT_EQ(Bwrap("--bind @ /home/me", {"hide the home folders"}, declared),
            "--tmpfs /home/me --bind @/project /home/me/project");
  EXPECT_EQ(
      Bwrap("--ro-bind @/.ssh /keys --bind @/project /work", {"hide the home folders"}, declared),
      "--bind @/project /work");
  EXPECT_EQ(Bwrap("--bind @ /home/me", {"make the home folders read-only"}, declared),
            "--ro-bind @ /home/me --bind @/project /home/me/project");
}

TEST_F(ApplyTest, TheRealHomeIsHiddenWithTheStandIn) {
  EXPECT_THAT(Bwrap("--ro-bind / /", {"hide the home folders"}),
              testing::AllOf(HasSubstr("--tmpfs @"), HasSubstr("--tmpfs {home}"),
                             HasSubstr("--tmpfs /root")));
}

TEST_F(ApplyTest, AWorkspaceIsNeverTakenAway) {
  const Strings remedies = {"hide the home folders", "make other shares read-only"};
  EXPECT_EQ(Bwrap("--bind @ /work", remedies, {{"workspace", {home()}}}), "--bind @ /work");
  EXPECT_EQ(Bwrap("--bind @/project /work --bind /run /out", remedies),
            "--bind @/project /work --ro-bind /run /out");
}

TEST_F(ApplyTest, AWorkspacesEntriesAreWatchedUnlessItIsAHome) {
  const auto watched = [](const std::string& folder) {
    const Product product = ShippedWith(
        "bubblewrap", {{"workspace", {folder}}, {"flags", {"--bind", folder, "/work"}}});
    const std::unique_ptr<Dialect> dialect = DialectOf(product);
    return SharedFolders(product, *dialect).WorkspaceInGuest({});
  };
  EXPECT_THAT(watched(project()), ElementsAre("/work", "/work/.git"));
  EXPECT_THAT(watched(home()), ElementsAre("/work"));
}

TEST_F(ApplyTest, TheHomeOfTheEnginesUserIsNoProject) {
  if (geteuid() != 0) GTEST_SKIP() << "only root starts an engine as another user";
  const passwd* const account = getpwnam("daemon");
  ASSERT_NE(account, nullptr);
  const Product product = ShippedWith(
      "bubblewrap", {{"user", "daemon"}, {"workspace", Strings{account->pw_dir, project()}}});
  const std::unique_ptr<Dialect> dialect = DialectOf(product);
  EXPECT_THAT(SharedFolders(product, *dialect).Projects(), ElementsAre(project()));
}

TEST_F(ApplyTest, OnlyWhatExistsIsGuardedAndItsFolderCannotBeRenamed) {
  const Strings remedies = {kGuardGit, "guard the tools' settings"};
  fs::create_symlink(home(), project() + "/.vscode");
  EXPECT_EQ(Bwrap("--bind @/project /work", remedies),
            "--bind @/project /work --bind @/project/.git /work/.git --ro-bind "
            "@/project/.git/hooks /work/.git/hooks");
  EXPECT_EQ(Bwrap("--ro-bind @/project /work", remedies, {{"workspace", {project()}}}),
            "--ro-bind @/project /work");
}

TEST_F(ApplyTest, AGuardNeverUncoversWhatTheProductHides) {
  EXPECT_EQ(Bwrap("--bind @/project /work --tmpfs /work/.git", {kGuardGit}),
            "--bind @/project /work --tmpfs /work/.git");
  EXPECT_EQ(Bwrap("--bind @/project /work --ro-bind /dev/null /work/.git/secret", {kGuardGit}),
            "--bind @/project /work --bind @/project/.git /work/.git --ro-bind /dev/null "
            "/work/.git/secret "
            "--ro-bind @/project/.git/hooks /work/.git/hooks");
}

TEST_F(ApplyTest, AProtectedFileIsHiddenEvenInTheWorkspace) {
  WriteFile(project() + "/.env", "a dummy");
  EXPECT_EQ(Bwrap("--bind @/project /work", {"hide the protected paths"},
                  {{"protect", {project() + "/.env"}}}),
            "--bind @/project /work --dev-bind /dev/null /work/.env");
}

TEST_F(ApplyTest, BubblewrapsMasksFollowItsProcAndEachTmpfsGetsOneSize) {
  EXPECT_EQ(Bwrap("--proc /proc --size 9 --tmpfs /a --perms 0700 --tmpfs /b",
                  {"mask /proc/uptime", "mask the host's devices", "limit each tmpfs to 512 MiB"}),
            "--size 536870912 --tmpfs / --proc /proc --size 9 --tmpfs /a --perms 0700 --size "
            "536870912 --tmpfs /b "
            "--dev-bind /dev/null /proc/uptime");
}

TEST_F(ApplyTest, BubblewrapKeepsAFilterOfItsOwnAndItsEnvironmentStaysMinimal) {
  EXPECT_EQ(Bwrap("--seccomp 99", {"deny ptrace"}), "--add-seccomp-fd 99 --add-seccomp-fd 98");
  const Json document = Hardened(ShippedWith("bubblewrap", {{"env", {{"TOKEN", "a dummy"}}}}),
                                 {"empty the environment", "drop all capabilities"});
  EXPECT_EQ(document["inherit_env"], false);
  EXPECT_THAT(document["wrapper"].get<Strings>(),
              ElementsAre("env", "-S", "-i PATH=${PATH} TOKEN=${TOKEN}"));
}

TEST_F(ApplyTest, DockersOptionsAreFoundInEachSpelling) {
  const Strings remedies = {"limit memory to 2 GiB", "unshare the network", "drop --privileged",
                            "run as nobody"};
  for (const char* options :
       {"-m 9g --net host -u 0 --privileged", "-m9g --net=host -u=0 --privileged=true",
        "--memory=9g --memory-swap -1 --network host --user 0"}) {
    EXPECT_EQ(Docker(options, remedies), "--memory 2g --memory-swap 2g --user 65534:65534")
        << options;
  }
  for (const char* share :
       {"-v @/.ssh:/keys:ro", "--volume=@/.ssh:/keys", "--mount type=bind,src=@/.ssh,dst=/keys"}) {
    EXPECT_EQ(Docker(share, {"hide the home folders"}), "") << share;
  }
  EXPECT_EQ(Docker("-v /tmp:/out:rw,z --tmpfs /tmp",
                   {"make other shares read-only", "make the root read-only"}),
            "--volume /tmp:/out:ro,z --tmpfs /tmp --read-only");
}

TEST_F(ApplyTest, PodmanMasksWhatDockerCannot) {
  const Choice choice = ChoiceOf({"mask /proc/version"});
  EXPECT_THAT(ApplyRemedies(ShippedWith("docker"), choice).obstacles.at(*choice.applied.begin()),
              HasSubstr("no option to mask"));
  EXPECT_EQ(Docker("", {"mask /proc/version"}, "podman"), "--security-opt mask=/proc/version");
}

TEST_F(ApplyTest, TheWorkspacesOwnerKeepsTheirIdAmongMappedOnes) {
  if (chown(project().c_str(), 1500, 0) != 0) GTEST_SKIP() << "this needs root";
  EXPECT_EQ(Docker("-v @/project:/work",
                   {"run as the workspace's owner", "map the ids to unused ones"}, "podman"),
            "-v @/project:/work --user 1500:65534 --uidmap 0:1879048192:1500 --uidmap 1500:1500:1 "
            "--uidmap 1501:1879049693:64035 --gidmap 0:1879048192:65534 --gidmap 65534:65534:1 "
            "--gidmap 65535:1879113727:1");
}

TEST_F(ApplyTest, AProductThatSomethingElseConfiguresCannotBeChanged) {
  const std::vector<std::pair<Product, std::string>> cases = {
      {ShippedWith("qemu-microvm"), "only for the oci and docker"},
      {ShippedWith("firejail"), "only for the oci and docker"},
      {ShippedWith("sandbox-runtime"), "not a plain call of bwrap"},
      {ShippedWith("bubblewrap", {{"flags", {"--args", "3"}}}), "--args"},
      {ShippedWith("docker", {{"like", "web"}}), "follows a container"}};
  for (const auto& one : cases)
    EXPECT_THAT(ErrorOf([&] { DialectOf(one.first); }), HasSubstr(one.second));
}

}  // namespace
}  // namespace sm
