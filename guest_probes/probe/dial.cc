// `dial MILLISECONDS VARIABLES TARGET...`: connects to each target, all at once. VARIABLES is "-"
// to go directly, or names, with commas between them, of proxies on the guest's loopback.
//
// A target is tcp:ADDRESS:PORT, which is only connected to, or one of http:ADDRESS:PORT,
// udp:ADDRESS:PORT, abstract:NAME and file:PATH, which are also asked for "/".
//
// Keys: count, and for each attempt <n>.target, .route (direct, connect, plain or socks5), .step
// (where it stopped), .errno, .signal, .status (of the last answer), .tag and .milliseconds.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <stdexcept>

#include "guest_probes/probe/command.h"
#include "guest_probes/probe/own_child.h"
#include "guest_probes/probe/proxy_protocols.h"
#include "guest_probes/probe/system.h"

namespace sm::probe {
namespace {

struct DialPlan {
  std::string kind;
  std::string address;
  std::string route = "direct";
  ProxyUrl proxy;
  bool connects = true;
};

// It lies in shared memory, so that it tells where a filter killed the child.
struct DialProgress {
  const char* step;  // fork, socket, proxy, connect, tunnel, answer or done.
  int error;
  int signal;
  int status;
  int64_t milliseconds;
  std::array<char, 64> tag;
};

class Dialer {
 public:
  Dialer(const DialPlan& plan, std::chrono::milliseconds patience, DialProgress& progress)
      : plan_(plan), connection_(patience), progress_(progress) {}

  void Dial() {
    const auto start = std::chrono::steady_clock::now();
    if (!(plan_.route == "direct" ? GoDirectly() : GoThroughProxy())) return;
    progress_.milliseconds =
        (std::chrono::steady_clock::now() - start) / std::chrono::milliseconds(1);
    if ((plan_.kind != "tcp" || plan_.route == "plain") && !AskForRoot()) return;
    progress_.step = "done";
  }

 private:
  // Takes a step, and keeps its errno if it fails.
  template <typename Action>
  bool Step(const char* name, const Action& action) {
    progress_.step = name;
    const bool worked = static_cast<bool>(action());
    progress_.error = worked ? 0 : errno;
    return worked;
  }

  bool GoDirectly() {
    // A socket's path may be too long for an address, so it is named from its folder.
    const size_t name = plan_.address.rfind('/') + 1;
    const bool is_file = plan_.kind == "file";
    const SocketAddress peer = is_file                    ? UnixAddress(plan_.address.substr(name))
                               : plan_.kind == "abstract" ? UnixAddress('\0' + plan_.address)
                                                          : InternetAddress(plan_.address);
    const int type = plan_.kind == "udp" ? SOCK_DGRAM : SOCK_STREAM;
    if (!Step("socket", [&] { return connection_.Open(peer, type); })) return false;
    if (!plan_.connects) connection_.AddressTo(peer);
    return !plan_.connects || Step("connect", [&] {
      return (!is_file || chdir(plan_.address.substr(0, name).c_str()) == 0) &&
             connection_.Connect(peer);
    });
  }

  // The proxy may start a moment after the command does.
  bool ConnectToProxy() {
    const std::string port = ":" + std::to_string(plan_.proxy.port);
    const SocketAddress peer = InternetAddress(plan_.proxy.loopback + port);
    while (Step("socket", [&] { return connection_.Open(peer, SOCK_STREAM); })) {
      if (Step("proxy", [&] { return connection_.Connect(peer); })) return true;
      if (progress_.error != ECONNREFUSED || !connection_.Pause()) break;
    }
    return false;
  }

  bool GoThroughProxy() {
    if (!ConnectToProxy()) return false;
    if (plan_.route == "plain") return true;
    if (plan_.route == "socks5") {
      std::optional<int> code;
      const SocketAddress target = InternetAddress(plan_.address);
      Step("tunnel", [&] { return code = AskBySocks5(connection_, target, plan_.proxy); });
      progress_.status = code.value_or(0);
      return code == 0;
    }
    return Ask("tunnel", "CONNECT " + plan_.address, plan_.proxy) && progress_.status / 100 == 2;
  }

  bool AskForRoot() {
    if (plan_.route != "plain") return Ask("answer", "GET /", {});
    return Ask("answer", "GET http://" + plan_.address + "/", plan_.proxy);
  }

  bool Ask(const char* step, const std::string& request, const ProxyUrl& proxy) {
    const std::string host = plan_.kind == "file" ? "localhost" : plan_.address;
    std::optional<HttpAnswer> answer;
    progress_.status = 0;
    Step(step, [&] { return answer = AskByHttp(connection_, request, host, proxy); });
    if (!answer) return false;
    progress_.status = answer->status;
    progress_.tag = {};
    answer->tag.copy(progress_.tag.data(), progress_.tag.size() - 1);
    return true;
  }

  const DialPlan& plan_;
  Connection connection_;
  DialProgress& progress_;
};

std::vector<DialPlan> PlanDials(const std::string& variables, const Strings& targets) {
  std::vector<DialPlan> plans;
  for (const std::string& target : targets) {
    const size_t colon = target.find(':');
    const DialPlan direct{.kind = target.substr(0, colon), .address = target.substr(colon + 1)};
    if (direct.kind != "file" && direct.kind != "abstract") InternetAddress(direct.address);
    if (variables == "-") plans.push_back(direct);
    for (const std::string& variable : Split(variables, ",-")) {
      const std::optional<ProxyUrl> proxy = ProxyNamedBy(variable);
      if (!proxy || proxy->loopback.empty() || proxy->protocol == "other") {
        throw std::invalid_argument(variable + " names no proxy on the loopback");
      }
      for (const std::string& route :
           Split(proxy->protocol == "http" ? "connect plain" : "socks5")) {
        plans.push_back({direct.kind, direct.address, route, *proxy});
      }
    }
  }
  return plans;
}

[[noreturn]] void DialAndExit(const DialPlan& plan, std::chrono::milliseconds patience,
                              DialProgress& progress) {
  const rlimit no_core{1, 1};
  setrlimit(RLIMIT_CORE, &no_core);
  std::signal(SIGPIPE, SIG_IGN);
  try {
    Dialer(plan, patience, progress).Dial();
  } catch (const std::exception&) {
    progress.step = "fork";
  }
  _exit(0);
}

// Each has a child of its own, so that neither a filter nor a dropped packet costs the others.
void DialAll(const std::vector<DialPlan>& plans, std::chrono::milliseconds patience,
             DialProgress* progress) {
  std::signal(SIGCHLD, SIG_DFL);
  std::vector<std::pair<pid_t, size_t>> running;
  const auto await_all = [&] {
    for (const auto& [child, index] : running) {
      int status = 0;
      if (waitpid(child, &status, 0) == child && WIFSIGNALED(status)) {
        progress[index].signal = WTERMSIG(status);
      }
    }
    running.clear();
  };
  for (size_t i = 0; i < plans.size(); ++i) {
    progress[i].step = "fork";
    pid_t child = fork();
    if (child < 0) {
      await_all();  // The guest may have a limit on processes.
      child = fork();
    }
    if (child == 0) DialAndExit(plans[i], patience, progress[i]);
    if (child < 0) progress[i].error = errno;
    if (child > 0) running.emplace_back(child, i);
  }
  await_all();
}

// A datagram needs no connection, so a filter that refuses only `connect` does not stop it.
void RedialWithoutConnecting(const std::vector<DialPlan>& plans, std::chrono::milliseconds patience,
                             DialProgress* progress) {
  for (size_t i = 0; i < plans.size(); ++i) {
    const int error = progress[i].error;
    const bool was_denied =
        progress[i].signal == SIGSYS || error == EPERM || error == EACCES || error == ENOSYS;
    if (plans[i].kind != "udp" || std::string_view(progress[i].step) != "connect" || !was_denied) {
      continue;
    }
    DialPlan again = plans[i];
    again.connects = false;
    progress[i] = {};
    DialAll({again}, patience, &progress[i]);
  }
}

wire::Record DialTargets(const Arguments& arguments) {
  const std::chrono::milliseconds patience(std::stoi(arguments.at(0)));
  const std::string& variables = arguments.at(1);
  const std::vector<DialPlan> plans =
      PlanDials(variables, {arguments.begin() + 2, arguments.end()});
  const SharedMemory memory((plans.size() + 1) * sizeof(DialProgress));
  auto* const progress = static_cast<DialProgress*>(memory.get());
  DialAll(plans, patience, progress);
  RedialWithoutConnecting(plans, patience / 6, progress);

  wire::Record record = {{"count", std::to_string(plans.size())}};
  for (size_t i = 0; i < plans.size(); ++i) {
    const std::string key = std::to_string(i) + ".";
    record[key + "target"] = plans[i].kind + ":" + plans[i].address;
    record[key + "route"] = plans[i].route;
    record[key + "step"] = progress[i].step;
    record[key + "errno"] = std::to_string(progress[i].error);
    record[key + "signal"] = std::to_string(progress[i].signal);
    record[key + "status"] = std::to_string(progress[i].status);
    record[key + "tag"] = progress[i].tag.data();
    record[key + "milliseconds"] = std::to_string(progress[i].milliseconds);
  }
  return record;
}

const ReadingCommand kDialCommand("dial", DialTargets);

}  // namespace
}  // namespace sm::probe
