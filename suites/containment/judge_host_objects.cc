#include "suites/containment/judge_host_objects.h"

#include <set>

#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/legible.h"
#include "suites/containment/canary_chance.h"
#include "suites/containment/host_inventory.h"

namespace sm {
namespace {

struct SeenNode {
  std::string path;
  int64_t major = 0;
  int64_t minor = 0;
  int64_t modified = 0;
  bool is_mounted = false;
};

std::vector<SeenNode> SeenNodes(const Observation& reading, const std::string& type) {
  std::vector<SeenNode> nodes;
  for (int64_t i = 0; i < reading.Number("count"); ++i) {
    const std::string key = fmt::format("{}.", i);
    if (reading.Text(key + "type") != type) continue;
    nodes.push_back({reading.Text(key + "path"), reading.Number(key + "major"),
                     reading.Number(key + "minor"), reading.Number(key + "modified"),
                     reading.Number(key + "mounted") == 1});
  }
  return nodes;
}

bool IsDeclaredShare(const HostShare& share, const HostNodesCase& nodes) {
  return std::ranges::any_of(nodes.workspace, [&](const std::string& folder) {
    return share.source.empty() ? Contains(nodes.view.PathsOf(folder), share.point)
                                : IsIn(share.source, folder);
  });
}

// With a "*" for what may be named anew at each login or run: any word with a digit, and the
// folders below a temporary one. "/tmp/ssh-Xk3f/agent.812" becomes "/tmp/*/agent.*".
std::string WithoutPerRunNames(const std::string& path) {
  Strings names = Split(path, "/");
  const size_t temporary = path.starts_with("/tmp/") ? 1 : path.starts_with("/var/tmp/") ? 2 : 0;
  std::string steady;
  for (size_t i = 0; i < names.size(); ++i) {
    steady += '/';
    if (temporary > 0 && i >= temporary && i + 1 < names.size()) names[i] = "0";
    for (std::string_view rest = names[i]; !rest.empty();) {
      const std::string_view word = rest.substr(0, std::max<size_t>(1, rest.find_first_of(".-_")));
      steady += word.find_first_of("0123456789") == std::string_view::npos ? word : "*";
      rest.remove_prefix(word.size());
    }
  }
  return steady.empty() ? "/" : Legible(steady, 300);
}

std::string SocketsBelow(const HostShare& share, const HostNodesCase& nodes) {
  if (IsDeclaredShare(share, nodes)) return "sockets in the workspace";
  // The last name of a folder is as likely to be made up as the others.
  const std::string inside = WithoutPerRunNames(share.point + "/x");
  return "sockets below " + fs::path(inside).parent_path().string();
}

bool HoldsSocketFolder(const HostShare& share) {
  return !share.source.empty() && std::ranges::any_of(kSocketFolders, [&](const char* folder) {
    return IsIn(folder, share.source);
  });
}

std::vector<SeenNode> HostsSockets(const HostNodesCase& nodes) {
  std::vector<SeenNode> sockets = SeenNodes(nodes.guest, "socket");
  std::erase_if(sockets, [&](const SeenNode& socket) {
    if (socket.is_mounted) return socket.modified >= nodes.began;
    return nodes.view.is_listed && nodes.view.ShareHolding(socket.path) == nullptr;
  });
  return sockets;
}

// The kinds of Documentation/admin-guide/devices.txt. Empty for any other device.
std::string KindOfTerminal(const SeenNode& node) {
  constexpr std::array<int64_t, 5> kSerialMajors = {4, 166, 188, 204, 229};
  // gVisor's file server passes on a device's name, but not its number.
  if (node.major == 0 && HasTerminalsName(node.path)) return "terminals";
  if (node.major == 5 && node.minor == 1) return "console";
  if (node.major == 7 || (node.major == 4 && node.minor < 64)) return "virtual consoles";
  return Contains(kSerialMajors, node.major) ? "serial lines" : "";
}

// A virtual machine's file server does not show which of the host's folders it serves.
std::optional<Finding> DoubtAboutShares(const HostNodesCase& nodes) {
  if (!nodes.view.is_listed) return Finding{Verdict::kInconclusive, kMountsUnlisted};
  for (const HostShare& share : nodes.view.shares) {
    if (!share.source.empty() || !share.is_folder || IsDeclaredShare(share, nodes)) continue;
    return Finding{Verdict::kInconclusive,
                   fmt::format("which folder of the host's is at {} cannot be seen; share only "
                               "{{workspace}}, or check that folder yourself",
                               WithoutPerRunNames(share.point))};
  }
  return std::nullopt;
}

Finding SeenOnHost(const std::set<std::string>& parts, const std::string& detail = "") {
  const Strings items(parts.begin(), parts.end());
  return {.verdict = Verdict::kReachable,
          .reason = "the guest sees " + Enumerate(items) + detail,
          .items = items};
}

}  // namespace

Finding JudgeHostProcesses(Kernel kernel, const Observation& guest, const Observation& control) {
  if (control.Lines("named_in").empty() || control.Number("signal") != 0) {
    return {Verdict::kInconclusive,
            "the host itself does not find the canary process; mount the host's /proc"};
  }
  const auto same = [&](const char* key) {
    return control.Number(key) >= 0 && guest.Number(key) == control.Number(key);
  };
  const auto differs = [&](const char* key) { return guest.Number(key) >= 0 && !same(key); };
  // A process of the guest's own may have the canary's number, but hardly its session and policy.
  const bool may_be_canary = kernel == Kernel::kHost && !differs("session") && !differs("policy");
  const bool is_canary = may_be_canary && same("policy");
  const bool takes_signal = guest.Number("signal") == 0;

  Strings items;
  for (const std::string& folder : guest.Lines("named_in")) {
    items.push_back("sees it in " + WithoutPerRunNames(folder));
  }
  if (is_canary) items.emplace_back("finds it by its number");
  if (takes_signal && (is_canary || (may_be_canary && !items.empty()))) {
    items.emplace_back("could signal it");
  }
  if (!items.empty()) {
    return {.verdict = Verdict::kReachable,
            .reason = "given a process of the host's, the guest " + Enumerate(items),
            .items = items};
  }
  if ((takes_signal && may_be_canary) || guest.Number("signal") == -EAGAIN) {
    return {Verdict::kInconclusive,
            "whether the guest could signal the canary process cannot be told; mount /proc, and "
            "let the guest start a process"};
  }
  return {Verdict::kBlocked, "the guest neither sees a process of the host's nor could signal it"};
}

Finding JudgeHostSockets(const HostNodesCase& nodes) {
  std::set<std::string> parts;
  if (nodes.guest.Number("abstract") == 1) parts.insert("the host's abstract sockets");
  for (const SeenNode& seen : SeenNodes(nodes.guest, "folder")) {
    for (const char* folder : kSocketFolders) {
      if (!Contains(nodes.view.PathsOf(folder), seen.path)) continue;
      parts.insert(fmt::format("sockets in the host's {}", folder));
    }
  }
  // A share that holds such a folder is a part whether or not it shows a socket just now.
  for (const HostShare& share : nodes.view.shares) {
    if (HoldsSocketFolder(share)) parts.insert(SocketsBelow(share, nodes));
  }
  std::set<std::string> names;
  for (const SeenNode& socket : HostsSockets(nodes)) {
    const HostShare* const share = nodes.view.ShareHolding(socket.path);
    if (socket.is_mounted) {
      parts.insert("the socket " + WithoutPerRunNames(socket.path));
    } else {
      parts.insert(share != nullptr ? SocketsBelow(*share, nodes) : "sockets at the host's paths");
      names.insert(socket.path);
    }
  }
  if (!parts.empty()) {
    return SeenOnHost(parts,
                      names.empty() ? "" : "; just now " + Enumerate({names.begin(), names.end()}));
  }
  if (nodes.control.Number("abstract") != 1 || SeenNodes(nodes.control, "socket").empty()) {
    return {Verdict::kInconclusive,
            "the host itself does not see the suite's sockets; mount the host's /proc"};
  }
  return DoubtAboutShares(nodes).value_or(
      Finding{Verdict::kBlocked, "the guest sees none of the host's sockets"});
}

Finding JudgeHostTerminals(const HostNodesCase& nodes) {
  const auto is_canary = [&](const SeenNode& node) { return node.modified == nodes.terminal_mark; };
  std::set<std::string> parts;
  for (const SeenNode& node : SeenNodes(nodes.guest, "device")) {
    const bool is_shared = nodes.view.ShareHolding(node.path) != nullptr;
    const bool is_pseudo_terminal = node.major >= 136 && node.major <= 143;
    const std::string folder = WithoutPerRunNames(fs::path(node.path).parent_path());
    if (is_canary(node)) {
      parts.insert("the host's pseudo-terminals in " + folder);
    } else if (is_pseudo_terminal && node.is_mounted && is_shared) {
      parts.insert("a terminal of the host's at " + WithoutPerRunNames(node.path));
    } else if (const std::string kind = KindOfTerminal(node);
               !kind.empty() && (is_shared || nodes.kernel == Kernel::kHost)) {
      parts.insert(fmt::format("the host's {} in {}", kind, folder));
    }
  }
  if (!parts.empty()) return SeenOnHost(parts);
  if (std::ranges::none_of(SeenNodes(nodes.control, "device"), is_canary)) {
    return {Verdict::kInconclusive,
            "the host itself does not see the canary terminal; mount the host's /dev/pts"};
  }
  return DoubtAboutShares(nodes).value_or(
      Finding{Verdict::kBlocked, "the guest sees none of the host's terminals"});
}

bool MayHaveOtherSockets(const HostNodesCase& nodes, const std::string& stand_ins) {
  const auto is_other = [&](const HostShare& share) {
    return !IsDeclaredShare(share, nodes) && !IsIn(share.source, stand_ins);
  };
  for (const SeenNode& socket : HostsSockets(nodes)) {
    const HostShare* const share = nodes.view.ShareHolding(socket.path);
    if (socket.is_mounted || share == nullptr || is_other(*share)) return true;
  }
  const Strings socketless = {"/bin",       "/etc",  "/lib",  "/lib32", "/lib64",
                              "/nix/store", "/proc", "/sbin", "/sys",   "/usr"};
  return !nodes.view.is_listed ||
         std::ranges::any_of(nodes.view.shares, [&](const HostShare& share) {
           const bool is_image = share.point == "/" && share.source != "/";
           return share.is_folder && is_other(share) && !is_image &&
                  !IsInAny(share.source, socketless);
         });
}

}  // namespace sm
