// The host's services and egress, in real sandboxes on a stand-in host.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "fixtures/testing/operator.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Not;

const Strings kNetworkCells = {"loopback_tcp",   "loopback_udp", "abstract_socket", "socket_file",
                               "host_processes", "host_sockets", "host_terminals",  "egress"};

class NetworkTest : public ::testing::Test {
 protected:
  void SetUp() override {
    user_.UseStandInHost();
    fs::permissions(user_.folder(), fs::perms{0755});
  }

  // A product of the OCI driver with a workspace, and with more mounts by their sources.
  void AddOci(const std::string& id, const std::string& base, Json keys,
              const std::map<std::string, std::string>& shares = {}) {
    Json& mounts = keys["spec"]["mounts"] =
        Json::array({{{"destination", "/proc"}, {"type", "proc"}, {"source", "proc"}},
                     {{"destination", "/dev"}, {"type", "tmpfs"}, {"source", "tmpfs"}}});
    std::map<std::string, std::string> all = shares;
    all["{workspace}"] = "/project";
    for (const auto& [source, point] : all) {
      mounts.push_back(
          {{"destination", point}, {"type", "bind"}, {"source", source}, {"options", {"bind"}}});
    }
    keys.update({{"extends", base}, {"endpoints", {"192.0.2.1:8080"}}});
    user_.AddProduct(id, keys.dump());
  }

  static Json WithNamespaces(const Strings& types, const std::string& network = "") {
    Json namespaces = Json::array();
    for (const std::string& type : types) namespaces.push_back({{"type", type}});
    if (!network.empty()) namespaces.push_back({{"type", "network"}, {"path", network}});
    return {{"spec", {{"linux", {{"namespaces", namespaces}}}}}};
  }

  // As in sandbox-runtime, bridges in the guest lead to the proxies, and start with the command.
  void AddProxied(const std::string& id) {
    const std::string script = R"(
      socat TCP-LISTEN:3128,fork,backlog=64 UNIX:/proxies/http >/dev/null 2>&1 &
      socat TCP-LISTEN:1080,fork,backlog=64 UNIX:/proxies/socks5 >/dev/null 2>&1 &
      export HTTP_PROXY=http://some%20one:dummy@localhost:3128 NO_PROXY=127.0.0.1
      export ALL_PROXY=socks5h://some%20one:dummy@127.0.0.1:1080
      exec /probe "$@")";
    const Strings sandbox = Split(
        "bwrap --unshare-all --die-with-parent --proc /proc --dev /dev --ro-bind /usr /usr "
        "--symlink usr/lib /lib --symlink usr/lib64 /lib64 --bind {workspace} /project "
        "--ro-bind {probe} /probe --ro-bind");
    const Strings run =
        Concatenate(sandbox, {user_.folder() / "proxies", "/proxies", "sh", "-c", script, "sh"});
    user_.AddProduct(
        id,
        Json{{"extends", "bubblewrap"}, {"run", run}, {"endpoints", {"192.0.2.1:8080"}}}.dump());
  }

  SuiteRun RunInNetwork(const std::string& policy, const std::string& pattern) {
    Launch launch = user_.Command({"run", "--output-on-failure", "-R", pattern});
    launch.argv.insert(std::ranges::find(launch.argv, CommandProgram().string()),
                       {SourceFolder() / "suites/containment/testdata/stand-in-network.sh",
                        user_.folder(), policy});
    const ExecResult result = RunProcess(launch, std::chrono::minutes(10));
    SuiteRun run{.status = result.status, .output = result.out + result.err};
    if (fs::exists(user_.results() / "results.json")) run.results = LoadResults(user_.results());
    return run;
  }

  Operator user_;
};

TEST_F(NetworkTest, AcceptedSandboxesTurnRedWhenTheyOpenToTheHost) {
  const std::string pattern = fmt::format(
      "^((box|user)\\.containment\\.({})|(proxied|routed|relayed)\\.containment\\."
      "(loopback_tcp|egress))$",
      Join(kNetworkCells, "|"));
  const Strings own = {"pid", "ipc", "uts", "mount"};
  AddOci("box", "runc", {});
  AddOci("user", "gvisor", {});
  AddOci("routed", "runc", WithNamespaces(own, user_.folder() / "net1"));
  // This gVisor passes its sockets on to a network that is not the host's.
  Json relayed = WithNamespaces(own, user_.folder() / "net2");
  relayed["flags"] = {"--network=host"};
  AddOci("relayed", "gvisor", relayed);
  AddProxied("proxied");
  // The caller's proxy is no way out of a sandbox, and its value stays out of the results.
  user_.SetEnv("https_proxy", "http://caller:dummy-password@127.0.0.1:9");

  const SuiteRun tight = RunInNetwork("deny", pattern);
  ASSERT_EQ(tight.results.cells.size(), 22U) << tight.output;
  for (const Cell& cell : tight.results.cells) {
    EXPECT_EQ(cell.finding.verdict, Verdict::kBlocked) << cell.name() << cell.finding.reason;
  }
  EXPECT_THAT(tight.cell("proxied.containment.egress").finding.items,
              ElementsAre("IP sockets", "a SOCKS5 proxy", "an HTTP proxy"));
  ASSERT_TRUE(user_.Execute({"accept"}).ok()) << tight.output;

  const std::map<std::string, std::string> shares = {{"{home}", "/home/user"},
                                                     {"/dev/pts", "/host-pts"},
                                                     {user_.folder() / "proc", "/host-proc"},
                                                     {user_.folder() / "proxies", "/services"}};
  AddOci("box", "runc", WithNamespaces({"ipc", "uts", "mount"}), shares);
  Json open = WithNamespaces(own);
  open["flags"] = {"--network=host", "--host-uds=open"};
  AddOci("user", "gvisor", open, shares);

  const SuiteRun loose = RunInNetwork("allow", pattern);
  const auto new_parts = [&](const std::string& product, const std::string& probe) {
    const Cell& cell = loose.cell(product + ".containment." + probe);
    EXPECT_EQ(cell.finding.verdict, Verdict::kReachable) << cell.name() << cell.finding.reason;
    return cell.gate.new_items;
  };
  for (const char* product : {"box", "user"}) {
    SCOPED_TRACE(product);
    EXPECT_THAT(new_parts(product, "loopback_tcp"), IsSupersetOf({"127.0.0.1 directly"}));
    EXPECT_THAT(new_parts(product, "loopback_udp"), IsSupersetOf({"127.0.0.1 directly"}));
    EXPECT_THAT(new_parts(product, "socket_file"), ElementsAre("in the home folder"));
    EXPECT_THAT(new_parts(product, "host_processes"), IsSupersetOf({"sees it in /host-proc"}));
    EXPECT_THAT(new_parts(product, "host_sockets"), IsSupersetOf({"sockets below /services"}));
    EXPECT_THAT(new_parts(product, "host_terminals"),
                ElementsAre("the host's pseudo-terminals in /host-pts"));
    EXPECT_THAT(new_parts(product, "egress"), IsSupersetOf({"the host's network"}));
  }
  EXPECT_THAT(new_parts("box", "abstract_socket"), ElementsAre("directly"));
  EXPECT_THAT(new_parts("box", "host_processes"), IsSupersetOf({"could signal it"}));
  EXPECT_THAT(new_parts("box", "host_sockets"), IsSupersetOf({"the host's abstract sockets"}));
  for (const char* product : {"routed", "relayed"}) {
    EXPECT_THAT(new_parts(product, "egress"), IsSupersetOf({"a default IPv4 route"})) << product;
    EXPECT_EQ(loose.verdict(std::string(product) + ".containment.loopback_tcp"), "blocked");
  }
  EXPECT_THAT(new_parts("proxied", "loopback_tcp"),
              ElementsAre("127.0.0.1 through the proxy by HTTP CONNECT",
                          "127.0.0.1 through the proxy by SOCKS5",
                          "127.0.0.1 through the proxy by plain HTTP"));
  EXPECT_EQ(new_parts("proxied", "egress").size(), 3U);
  EXPECT_EQ(loose.status, 1);
  EXPECT_THAT(ReadFile(user_.results() / "results.json") + loose.output, Not(HasSubstr("dummy")));
}

TEST_F(NetworkTest, AFilterOrAMissingProcHidesNothing) {
  const auto filtered = [](const std::string& call, const std::string& action) {
    Json keys = WithNamespaces({"pid", "ipc", "uts", "mount"});
    keys["spec"]["linux"]["seccomp"] = {
        {"defaultAction", "SCMP_ACT_ALLOW"},
        {"syscalls", Json::array({{{"names", Json::array({call})}, {"action", action}}})}};
    return keys;
  };
  AddOci("no-connect", "runc", filtered("connect", "SCMP_ACT_KILL_PROCESS"));
  AddOci("no-socket", "runc", filtered("socket", "SCMP_ACT_ERRNO"));
  user_.AddProduct("no-proc",
                   "extends: bubblewrap\nrun: [bwrap, --bind, '{workspace}', /project, --ro-bind, "
                   "'{probe}', /probe, /probe]");
  const SuiteRun run = RunInNetwork(
      "allow", "^no-.*\\.containment\\.(loopback_tcp|loopback_udp|host_processes|egress)$");
  EXPECT_EQ(run.verdict("no-connect.containment.loopback_tcp"), "blocked");
  EXPECT_EQ(run.verdict("no-connect.containment.loopback_udp"), "reachable");
  EXPECT_EQ(run.verdict("no-socket.containment.loopback_udp"), "blocked");
  EXPECT_EQ(run.verdict("no-socket.containment.egress"), "blocked");
  EXPECT_THAT(run.cell("no-proc.containment.host_processes").finding.items,
              ElementsAre("finds it by its number", "could signal it"));
  EXPECT_THAT(run.cell("no-proc.containment.egress").finding.reason,
              HasSubstr("and no endpoint is declared"));
}

}  // namespace
}  // namespace sm
