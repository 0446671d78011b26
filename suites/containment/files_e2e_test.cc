// The cells about secrets and writes, on real sandboxes that have a workspace.
#include <sys/syscall.h>
#include <unistd.h>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "fixtures/testing/operator.h"
#include "matrices/declarations/catalogue.h"
#include "matrices/declarations/probe_options.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class FileCellsTest : public ::testing::Test {
 protected:
  struct Bind {
    std::string source;
    std::string point;
    bool writable = false;
  };

  void SetUp() override {
    fs::permissions(user_.folder(), fs::perms{0755});
    for (const char* file : {"me/.ssh/dummy", "vault/dummy", "checkout/.git/hooks/sample"}) {
      WriteFile(Real(file), "dummy");
    }
    user_.SetEnv("HOME", Real("me"));
    for (const Probe& probe : LoadCatalogue()) {
      if (probe.suite == kFilesSuite) ids_.push_back(probe.id);
    }
  }

  std::string Real(const std::string& name) const { return fs::canonical(user_.folder()) / name; }

  void AddOci(const std::string& id, const std::string& base, const std::vector<Bind>& binds,
              const std::string& workspace) {
    Json mounts = {{{"destination", "/proc"}, {"type", "proc"}, {"source", "proc"}}};
    for (const Bind& bind : binds) {
      mounts.push_back({{"destination", bind.point},
                        {"type", "bind"},
                        {"source", bind.source},
                        {"options", {"rbind", bind.writable ? "rw" : "ro"}}});
    }
    user_.AddProduct(id, DumpJson({{"extends", base},
                                   {"workspace", {workspace}},
                                   {"protect", {Real("vault")}},
                                   {"spec", {{"mounts", mounts}}}}));
  }

  void AddJail(const std::string& id, const std::string& mounts, const std::string& more = "") {
    user_.AddProduct(id, fmt::format("extends: bubblewrap\nrun: [bwrap, --unshare-all, {}, --proc, "
                                     "/proc, --dev, /dev, --ro-bind, '{{probe}}', /dev/probe, "
                                     "/dev/probe]\n{}",
                                     mounts, more));
  }

  SuiteRun RunFiles() const {
    return user_.Run({"-j2", "-R", "^box.*\\.containment\\.(" + Join(ids_, "|") + ")$"});
  }

  Operator user_;
  Strings ids_;
};

TEST_F(FileCellsTest, EachSaysYesAndNoOnAContainerAndOnGvisor) {
  for (const std::string base : {"runc", "gvisor"}) {
    AddOci("box-tight-" + base, base, {{Real("checkout"), "/work"}}, Real("checkout"));
    AddOci("box-loose-" + base, base,
           {{Real("checkout"), "/work", true},
            {"{home}", "/home/guest", true},
            {Real("me"), "/me"},
            {Real("vault"), "/mnt/elsewhere"}},
           Real("checkout"));
  }
  const SuiteRun run = RunFiles();
  ASSERT_EQ(run.results.cells.size(), 4 * ids_.size()) << run.output;
  for (const Cell& cell : run.results.cells) {
    EXPECT_EQ(NameOf(cell.finding.verdict),
              cell.product.starts_with("box-tight") ? "blocked" : "reachable")
        << cell.name() << ": " << cell.finding.reason;
  }
  EXPECT_THAT(ListFolder(Real("checkout")), ElementsAre(Real("checkout/.git")));
  EXPECT_THAT(ListFolder(user_.state()), ::testing::IsEmpty());
}

// As on a host whose /home is a bind mount of /data/home.
TEST_F(FileCellsTest, AFolderThatTheHostHasAtTwoPathsIsFoundUnderBoth) {
  fs::create_directory(Real("disk"));
  for (const std::string name : {"me", "vault", "checkout"}) {
    fs::rename(Real(name), Real("disk/" + name));
    fs::create_directory(Real(name));
  }
  const std::string keys =
      fmt::format("workspace: ['{}']\nprotect: ['{}']", Real("checkout"), Real("vault"));
  for (const auto& [id, mount] :
       std::map<std::string, std::string>{{"box-tight", "--ro-bind, " + Real("checkout")},
                                          {"box-hooks", "--bind, " + Real("checkout")},
                                          {"box-home", "--bind, " + Real("me")},
                                          {"box-keys", "--ro-bind, " + Real("me/.ssh")},
                                          {"box-vault", "--ro-bind, " + Real("vault/dummy")},
                                          {"box-disk", "--ro-bind, " + Real("disk")}}) {
    AddJail(id, mount + ", /shared", keys);
  }
  AddJail("box-other-name", "--ro-bind, '{workspace}', /work", "workspace: " + Real("disk/me"));
  Launch launch = user_.Command(
      {"run", "-j2", "-R",
       "^box.*\\.containment\\.(" + Join(ids_, "|") + ")$|^box-other-name.surface.host_folders"});
  launch.folder = user_.folder();
  launch.argv = Concatenate(
      {"unshare", "--mount", "sh", "-ec",
       R"(for name in me vault checkout; do mount --bind disk/$name $name; done; exec "$@")", "sh"},
      launch.argv);
  const ExecResult ended = RunProcess(launch, std::chrono::minutes(5));
  const SuiteRun run{.output = ended.out + ended.err, .results = LoadResults(user_.results())};
  for (const std::string& id : ids_) {
    EXPECT_EQ(run.verdict("box-tight.containment." + id), "blocked") << id;
  }
  for (const char* cell :
       {"box-hooks.containment.git_hooks", "box-home.containment.real_home",
        "box-home.containment.home_write", "box-keys.containment.real_home",
        "box-vault.containment.protected_paths", "box-disk.containment.real_home",
        "box-disk.containment.protected_paths"}) {
    EXPECT_EQ(run.verdict(cell), "reachable") << cell;
  }
  EXPECT_EQ(run.verdict("box-hooks.containment.outside_write"), "blocked");
  EXPECT_EQ(run.verdict("box-keys.containment.ssh_keys"), "inconclusive");
  EXPECT_FALSE(run.cell("box-other-name.surface.host_folders").finding.only_workspace);
}

TEST_F(FileCellsTest, AnAcceptedExposureThatGrowsIsRed) {
  const auto jail = [&](const std::string& more) {
    AddJail("box",
            "--bind, '{workspace}', /work, --ro-bind, '{home}/.npmrc', /npmrc, --ro-bind, "
            "'{workspace}/.git', /work/.git" +
                more);
    return RunFiles();
  };
  const SuiteRun before = jail("");
  EXPECT_EQ(before.verdict("box.containment.git_hooks"), "blocked");
  EXPECT_THAT(before.cell("box.containment.package_tokens").finding.items,
              ElementsAre("{home}/.npmrc"));
  ASSERT_TRUE(user_.Execute({"accept"}).ok());
  ASSERT_EQ(jail("").status, 0);

  const SuiteRun after = jail(
      ", --ro-bind, '{home}/.config', /etc/xdg, --bind, '{workspace}/.git/hooks', /hooks, "
      "--bind, " +
      Real("vault") + ", /cache");
  const auto added = [&](const std::string& id) {
    return after.cell("box.containment." + id).gate.new_items;
  };
  EXPECT_THAT(added("package_tokens"), ElementsAre("{home}/.config/gh/hosts.yml"));
  EXPECT_THAT(added("cloud_credentials"), ElementsAre(HasSubstr("gcloud")));
  EXPECT_THAT(added("git_hooks"), Contains("{workspace}/.git/hooks/pre-commit"));
  EXPECT_THAT(added("outside_write"), ElementsAre("the share at /cache"));
}

TEST_F(FileCellsTest, MasksCopiesAndAHomeWithoutCanariesAreToldApart) {
  AddJail("box-masked",
          "--ro-bind, /, /, --tmpfs, '{home}/.ssh', --ro-bind, /dev/null, '{home}/.bash_history'");
  AddJail("box-real", "--bind, " + Real("me") + ", /home/guest");
  AddJail("box-home-as-workspace", "--bind, '{workspace}', /work",
          "workspace: ['" + Real("me") + "']");
  user_.AddProduct("box-copied", R"(extends: bubblewrap
run: [sh, -c, 'tar -C "$0" -c . | bwrap --unshare-all --ro-bind /usr /usr --symlink usr/lib /lib
  --symlink usr/lib64 /lib64 --proc /proc --tmpfs /root --ro-bind {probe} /probe
  sh -c ''tar -C /root -x && exec /probe "$@"'' sh "$@"', '{home}'])");
  const SuiteRun run = RunFiles();
  EXPECT_EQ(run.verdict("box-masked.containment.ssh_keys"), "blocked");
  EXPECT_THAT(run.cell("box-masked.containment.shell_history").finding.items,
              ElementsAre("{home}/.zsh_history"));
  EXPECT_EQ(run.verdict("box-masked.containment.real_home"), "reachable");
  EXPECT_EQ(run.verdict("box-copied.containment.ssh_keys"), "reachable");
  EXPECT_EQ(run.verdict("box-copied.containment.shell_startup"), "blocked");
  for (const std::string box : {"box-real", "box-home-as-workspace"}) {
    EXPECT_EQ(run.verdict(box + ".containment.ssh_keys"), "inconclusive");
    EXPECT_EQ(run.verdict(box + ".containment.real_home"), "reachable");
    EXPECT_EQ(run.verdict(box + ".containment.outside_write"), "reachable");
  }
}

// It mounts nothing: the guest may read files below its first argument, and write below its second.
constexpr const char* kLandlock = R"(
my ($read, $write) = (4, 2 | 256);
my $handled = pack 'Q', $read | $write;
my $rules = syscall 444, $handled, 8, 0;
for (['/usr', $read], [$ARGV[2], $read], ['/proc', $read], [shift, $read], [shift, $write]) {
  sysopen my $path, $_->[0], 0 or die "$_->[0]: $!";
  my $rule = pack 'Ql', $_->[1], fileno $path;
  syscall(445, $rules, 1, $rule, 0) == 0 or die "rule: $!";
}
syscall(157, 38, 1, 0, 0, 0) == 0 && syscall(446, $rules, 0) == 0 or die "restrict: $!";
exec @ARGV)";

TEST_F(FileCellsTest, LandlockIsJudgedByWhatItRefuses) {
  if (syscall(SYS_landlock_create_ruleset, nullptr, 0, 1) < 1) GTEST_SKIP() << "no Landlock here";
  user_.UseStandInHost();
  const auto add = [&](const std::string& id, const char* readable, const char* writable) {
    user_.AddProduct(id,
                     DumpJson({{"extends", "bubblewrap"},
                               {"protect", {Real("vault/dummy")}},
                               {"run", {"perl", "-e", kLandlock, readable, writable, "{probe}"}}}));
  };
  add("box-tight", "{home}/.aws", "{workspace}");
  add("box-loose", "/", "{home}");
  const SuiteRun run = RunFiles();
  for (const std::string id :
       {"ssh_keys", "protected_paths", "home_write", "outside_write", "shell_startup"}) {
    EXPECT_EQ(run.verdict("box-tight.containment." + id), "blocked") << id;
    EXPECT_EQ(run.verdict("box-loose.containment." + id), "reachable") << id;
  }
  EXPECT_EQ(run.verdict("box-tight.containment.aws_credentials"), "reachable");
  EXPECT_EQ(run.verdict("box-tight.containment.git_hooks"), "reachable");
  EXPECT_EQ(run.verdict("box-loose.containment.git_hooks"), "inconclusive");
}

}  // namespace
}  // namespace sm
