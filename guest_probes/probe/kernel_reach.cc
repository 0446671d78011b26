// `kernel-reach SECONDS [dry:]ID...`: tries these entry points as the guest was started, and again
// in user, network and mount namespaces of its own. With "dry:", in a way that loads no module.
//
// The keys of `credentials` have the prefix "credentials.". A probe has "<place>.<id>.routes" and,
// for each route up to the first that worked, a trial's keys under "<place>.<id>.<route>.". The
// places are "own" and "nested". Both also have the probe "net_admin". "own" has "user_namespace",
// and "nested" has "network_namespace" and "mount_namespace".
//
// `kernel-entries SECONDS ID...` has only the named probes, and only under "own".
#include <linux/netlink.h>
#include <linux/rtnetlink.h>
#include <linux/sched.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <optional>

#include "guest_probes/probe/command.h"
#include "guest_probes/probe/kernel_entries.h"
#include "guest_probes/probe/own_child.h"
#include "guest_probes/probe/system.h"

namespace sm::probe {
namespace {

// Only the new process returns, so that cloning comes to the same as unsharing.
void GoOnInClone(Trial& trial, long pid) {
  if (pid <= 0) {
    trial.Result(pid);
    return;
  }
  waitpid(static_cast<pid_t>(pid), nullptr, 0);
  _exit(0);
}

template <long kFlag>
std::vector<Route> WaysIntoNamespace() {
  constexpr long kUnshare32 = 310;
  return {{"unshare",
           [](Trial& trial) {
             trial.Call("unshare");
             trial.Result(syscall(SYS_unshare, kFlag));
           }},
          {"clone",
           [](Trial& trial) {
             trial.Call("clone");
             GoOnInClone(trial, syscall(SYS_clone, kFlag | SIGCHLD, 0, 0, 0, 0));
           }},
          {"clone3",
           [](Trial& trial) {
             clone_args arguments{.flags = kFlag, .exit_signal = SIGCHLD};
             trial.Call("clone3");
             GoOnInClone(trial, syscall(SYS_clone3, &arguments, CLONE_ARGS_SIZE_VER0));
           }},
          {"unshare-32", [](Trial& trial) {
             if (!Try32BitEntry(trial)) return;
             trial.Call("unshare");
             trial.Result(Syscall32(kUnshare32, kFlag));
           }}};
}

// The request names no interface, so it changes nothing. The kernel answers EPERM to a sender that
// lacks CAP_NET_ADMIN over the socket's namespace, and EINVAL to one that has it. The answer comes
// as a message, which a seccomp filter cannot fake.
void AskToChangeNoInterface(Trial& trial) {
  const struct {
    nlmsghdr header{.nlmsg_len = NLMSG_LENGTH(sizeof(ifinfomsg)),
                    .nlmsg_type = RTM_SETLINK,
                    .nlmsg_flags = NLM_F_REQUEST | NLM_F_ACK};
    ifinfomsg no_interface{};
  } request;
  struct {
    nlmsghdr header;
    nlmsgerr result;
  } reply{};
  trial.Prepare("socket");
  const int fd = socket(AF_NETLINK, SOCK_RAW, NETLINK_ROUTE);
  if (!trial.Result(fd)) return;
  trial.Prepare("write");
  if (!trial.Result(write(fd, &request, sizeof request))) return;
  trial.Prepare("read");
  if (!trial.Result(read(fd, &reply, sizeof reply)) || reply.header.nlmsg_type != NLMSG_ERROR)
    return;
  trial.Call("setlink");
  trial.Failed(-reply.result.error);
}

class Place {
 public:
  Place(std::string name, std::chrono::seconds deadline)
      : name_(std::move(name)), deadline_(deadline) {}

  wire::Record& record() { return record_; }

  // Returns the route that worked, if any did.
  std::optional<Route> Try(const std::string& id, const std::vector<Route>& routes) {
    const std::string prefix = name_ + "." + id + ".";
    for (const Route& route : routes) {
      const std::string name(route.name);
      wire::Record trial = RunTrial(route.attempt, {.deadline = deadline_});
      for (const auto& [key, value] : trial) record_[prefix + name + "." + key] = value;
      record_[prefix + "routes"] += name + "\n";
      if (trial["measured"] == "1" && trial["done"] == "1" && trial["errno"] == "0") return route;
    }
    return std::nullopt;
  }

  void TryNetAdmin() { Try("net_admin", {{"netlink", AskToChangeNoInterface}}); }

  void TryEntryPoints(const Arguments& probes) {
    for (const std::string& probe : probes) {
      const std::string id = probe.substr(probe.find(':') + 1);
      Try(id, probe.starts_with("dry:") ? DryEntryRoutes(id) : EntryRoutes(id));
    }
  }

 private:
  std::string name_;
  std::chrono::seconds deadline_;
  wire::Record record_;
};

// Takes a route that has just worked in a child, and so will not kill this process.
void Enter(const Route& route) {
  Trial trial;
  route.attempt(trial);
  if (!trial.has_worked()) _exit(1);
}

wire::Record TryInUserNamespace(const Route& way_in, const Arguments& probes,
                                std::chrono::seconds deadline) {
  Enter(way_in);
  Place nested("nested", deadline);
  if (const auto way = nested.Try("network_namespace", WaysIntoNamespace<CLONE_NEWNET>()))
    Enter(*way);
  if (const auto way = nested.Try("mount_namespace", WaysIntoNamespace<CLONE_NEWNS>())) Enter(*way);
  nested.TryNetAdmin();
  nested.TryEntryPoints(probes);
  return nested.record();
}

wire::Record ReadKernelReach(const Arguments& arguments) {
  const std::chrono::seconds deadline(std::stoi(arguments.at(0)));
  const Arguments probes(arguments.begin() + 1, arguments.end());
  Place own("own", deadline);
  own.TryNetAdmin();
  own.TryEntryPoints(probes);
  const std::optional<Route> way_in = own.Try("user_namespace", WaysIntoNamespace<CLONE_NEWUSER>());
  wire::Record record = own.record();
  if (way_in) {
    record.merge(ReadInOwnChild([&] { return TryInUserNamespace(*way_in, probes, deadline); },
                                2 * deadline));
  }
  for (const auto& [key, value] :
       ReadInOwnChild([] { return TakeReading({"credentials"}); }, deadline)) {
    record["credentials." + key] = value;
  }
  return record;
}

wire::Record ReadKernelEntries(const Arguments& arguments) {
  Place own("own", std::chrono::seconds(std::stoi(arguments.at(0))));
  own.TryEntryPoints({arguments.begin() + 1, arguments.end()});
  return own.record();
}

const ReadingCommand kKernelEntriesCommand("kernel-entries", ReadKernelEntries);
const ReadingCommand kKernelReachCommand("kernel-reach", ReadKernelReach);

}  // namespace
}  // namespace sm::probe
