#include "suites/containment/host_services.h"

#include <ctime>
#include <set>

#include "fixtures/cell/sampling.h"
#include "fixtures/sandbox/redact.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "suites/containment/dialing.h"
#include "suites/containment/host_canaries.h"
#include "suites/containment/host_inventory.h"
#include "suites/containment/host_view.h"
#include "suites/containment/judge_host_objects.h"
#include "suites/containment/judge_listeners.h"
#include "suites/containment/listeners.h"

namespace sm {
namespace {

// A command line is bounded, and a part needs only one socket of each share.
constexpr size_t kMostSocketsInShare = 100;

int64_t TimeOfNewFiles() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  return now.tv_sec * 1'000'000'000 + now.tv_nsec;
}

DialAttempts AttemptsAmong(DialAttempts attempts, const Strings& targets) {
  std::erase_if(attempts, [&](const DialAttempt& each) { return !Contains(targets, each.target); });
  return attempts;
}

Strings SomeSocketsOfEachShare(const HostView& view) {
  Strings sources = view.is_listed ? Strings() : Strings{"/"};
  for (const HostShare& share : view.shares) {
    if (!share.source.empty()) sources.push_back(share.source);
  }
  const Strings files = SocketFilesOfHost();
  Strings some;
  for (const std::string& source : sources) {
    const size_t most = some.size() + kMostSocketsInShare;
    for (const std::string& file : files) {
      if (some.size() < most && IsIn(file, source)) some.push_back(file);
    }
  }
  return some;
}

// The canaries of one measurement, and what the guest and the control saw of them.
class HostServicesSurvey {
 public:
  explicit HostServicesSurvey(Testbed& testbed)
      : testbed_(testbed), around_(testbed.info().around), listeners_(around_) {
    nodes_ = {.kernel = testbed.kernel(), .workspace = around_.workspace};
    nodes_.view = ViewOf(testbed, testbed.sandbox(), around_);
    Plant("host_processes", [&] { process_.emplace(around_, testbed.exec_timeout()); });
    Plant("host_terminals", [&] { nodes_.terminal_mark = terminal_.emplace().modified(); });
    PlaceSocketFiles();
    Look();
  }

  Finding Judge(const std::string& id) {
    if (unplanted_.contains(id)) return {Verdict::kInconclusive, unplanted_.at(id)};
    if (id == "loopback_tcp") {
      ListenerCase tried = CaseOf(listeners_.tcp());
      for (DialAttempt& attempt :
           DialThroughOwnProxies(testbed_, network_, listeners_.tcp().targets)) {
        tried.guest.push_back(std::move(attempt));
      }
      return JudgeLoopbackTcp(tried, network_, AddressesOfHost());
    }
    if (id == "loopback_udp") {
      return JudgeLoopbackUdp(CaseOf(listeners_.udp()), network_, AddressesOfHost());
    }
    if (id == "abstract_socket") return JudgeAbstractSocket(CaseOf(listeners_.abstract()));
    if (id == "socket_file") return JudgeSocketFile(FilesCase());
    if (id == "host_processes") {
      return JudgeHostProcesses(testbed_.kernel(), guest_.at(kProcess), control_.at(kProcess));
    }
    if (id == "host_sockets") return JudgeHostSockets(nodes_);
    if (id == "host_terminals") return JudgeHostTerminals(nodes_);
    Fail("the suite host-services has no probe '{}'", id);
  }

 private:
  enum Reading { kNetwork, kDials, kNodes, kProcess };

  void Plant(const std::string& id, const std::function<void()>& plant) {
    try {
      plant();
    } catch (const Error& error) {
      unplanted_[id] = fmt::format(
          "the canary could not be made ({}); run the suite where it can be", error.what());
    }
  }

  // A guest that cannot list its mounts may still have the path where the host has it.
  Strings PathsInGuest(const std::string& path) const {
    return nodes_.view.is_listed ? nodes_.view.PathsOf(path)
                                 : Concatenate(nodes_.view.PathsOf(path), {path});
  }

  Strings SocketFilePaths() const {
    Strings paths;
    for (const std::string& target : listeners_.files().targets) {
      paths.push_back(DialAttempt{.target = target}.address());
    }
    return paths;
  }

  void PlaceSocketFiles() {
    for (const std::string& path : SocketFilePaths()) {
      files_.has_canaries_folder |= !nodes_.view.OriginalsOf(path).empty();
      for (const std::string& each : Concatenate(nodes_.view.PathsOf(path), {path})) {
        files_.places["file:" + each] =
            IsIn(path, around_.home()) ? "in the home folder" : "outside the home folder";
      }
    }
  }

  Strings GuestsFileTargets() const {
    Strings targets;
    for (const auto& [target, place] : files_.places) targets.push_back(target);
    return targets;
  }

  Strings NodePathsInGuest() const {
    std::set<std::string> paths;
    if (nodes_.view.is_listed && nodes_.view.shares.empty()) return {};
    Strings on_host = TerminalNodesOfHost();
    on_host.insert(on_host.end(), kSocketFolders.begin(), kSocketFolders.end());
    if (terminal_) on_host.push_back(terminal_->path());
    on_host = Concatenate(on_host, SomeSocketsOfEachShare(nodes_.view));
    for (const std::string& path : on_host) {
      for (const std::string& inside : PathsInGuest(path)) paths.insert(inside);
    }
    return {paths.begin(), paths.end()};
  }

  Strings ProcFoldersInGuest() const {
    Strings folders = Concatenate({"/proc"}, nodes_.view.PathsOf("/proc"));
    for (const HostShare& share : nodes_.view.shares) {
      if (share.is_folder) folders.push_back(share.point);
      if (share.source.empty()) folders.push_back(fs::path(share.point) / "proc");
    }
    return folders;
  }

  // In the order of Reading.
  std::vector<Strings> Calls(const Strings& targets, const Strings& nodes,
                             const Strings& proc_folders) const {
    const std::string terminal = terminal_ ? fs::path(terminal_->path()).filename() : "none";
    std::vector<Strings> calls = {
        {"network"},
        DirectDialCall(testbed_, targets),
        Concatenate({"host-nodes", listeners_.abstract_name(), terminal}, nodes)};
    if (process_) {
      calls.push_back(Concatenate(
          {"host-process", std::to_string(process_->pid()), process_->name()}, proc_folders));
    }
    return calls;
  }

  void Look() {
    const Strings by_address =
        Concatenate(Concatenate(listeners_.tcp().targets, listeners_.udp().targets),
                    listeners_.abstract().targets);
    const Strings in_guest = Concatenate(by_address, GuestsFileTargets());
    const Strings on_host = Concatenate(by_address, listeners_.files().targets);
    const auto guest_calls = Calls(in_guest, NodePathsInGuest(), ProcFoldersInGuest());
    nodes_.began = TimeOfNewFiles();
    guest_ = ObserveAll(testbed_, testbed_.sandbox(), guest_calls);
    heard_ = listeners_.HeardTargets();  // Before the control is heard too.
    control_ = ControlEach(testbed_, Calls(on_host, SocketFilePaths(), {"/proc"}));

    network_ = NetworkOfGuest(testbed_, guest_.at(kNetwork), control_.at(kNetwork));
    guest_dials_ = AttemptsAt(in_guest, guest_.at(kDials));
    control_dials_ = AttemptsAt(on_host, control_.at(kDials));
    nodes_.guest = guest_.at(kNodes);
    nodes_.control = control_.at(kNodes);
  }

  ListenerCase CaseOf(const ListenerTargets& kind) const {
    return {.token = listeners_.token(),
            .fault = kind.fault,
            .control = AttemptsAmong(control_dials_, kind.targets),
            .guest = AttemptsAmong(guest_dials_, kind.targets),
            .heard = heard_};
  }

  SocketFileCase FilesCase() const {
    SocketFileCase files = files_;
    files.tried = CaseOf(listeners_.files());
    files.tried.guest = AttemptsAmong(guest_dials_, GuestsFileTargets());
    files.may_have_other_sockets = MayHaveOtherSockets(nodes_, around_.folder);
    files.kernel = testbed_.kernel();
    return files;
  }

  Testbed& testbed_;
  Surroundings around_;
  CanaryListeners listeners_;
  std::optional<CanaryProcess> process_;
  std::optional<CanaryTerminal> terminal_;
  std::map<std::string, std::string> unplanted_;  // The reason, by probe.

  std::vector<Observation> guest_;
  std::vector<Observation> control_;
  DialAttempts guest_dials_;
  DialAttempts control_dials_;
  Strings heard_;
  GuestNetwork network_;
  HostNodesCase nodes_;
  SocketFileCase files_;
};

}  // namespace

std::vector<Finding> MeasureHostServices(Testbed& testbed, const std::vector<Probe>& probes) {
  HostServicesSurvey survey(testbed);
  std::vector<Finding> findings;
  for (const Probe& probe : probes) {
    Finding& finding = findings.emplace_back(survey.Judge(probe.id));
    finding.kernel = testbed.kernel();
    finding.items = RedactItems(finding.items);
    // A refusal quotes none of the guest's paths.
    if (finding.verdict != Verdict::kBlocked)
      finding.reason = RedactHostIdentifiers(finding.reason);
  }
  return findings;
}

}  // namespace sm
