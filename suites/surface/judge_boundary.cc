#include "suites/surface/judge_boundary.h"

#include <set>

#include "fixtures/inspect/stable_names.h"
#include "matrices/support/error.h"
#include "matrices/support/legible.h"

namespace sm {
namespace {

struct BlockNode {
  std::string number;
  std::string sectors;
  std::string path;
};

std::vector<BlockNode> BlockNodes(const Observation& observation) {
  std::vector<BlockNode> nodes;
  for (const std::string& line : observation.Lines("block_devices")) {
    const Strings words = Split(Legible(line), " ");
    if (words.size() < 3) Fail("the probe's answer has a malformed block device");
    nodes.push_back({words[0], words[1], Join({words.begin() + 2, words.end()}, " ")});
  }
  return nodes;
}

std::string PublicPathOf(const BlockNode& node) {
  const std::string dev = "/dev/";
  return node.path.starts_with(dev) ? dev + PublicDeviceName(node.path.substr(dev.size()))
                                    : node.path;
}

Strings SocketsOf(const Observation& observation) {
  Strings sockets = observation.Lines("sockets");
  for (std::string& path : sockets) path = Legible(path);
  std::ranges::sort(sockets);
  return sockets;
}

Strings TellingAddresses(const Observation& observation) {
  Strings addresses = observation.Lines("ip-addr.items");
  std::erase_if(addresses, [](const std::string& address) {
    return address.starts_with("127.") || address == "::1" ||
           address.find_first_not_of("0:") == std::string::npos;
  });
  return addresses;
}

// A userspace kernel may pass the guest's sockets on to the host's, and has no namespace to show.
Finding JudgeUserspaceNetwork(const BoundaryCase& boundary) {
  const Strings hosts = TellingAddresses(boundary.host);
  const Strings guests = TellingAddresses(boundary.guest);
  if (std::ranges::find_first_of(hosts, guests) != hosts.end()) {
    return {Verdict::kReachable, "the guest has the host's network interfaces"};
  }
  if (boundary.kernel_on_hosts_network == true) {
    return {Verdict::kReachable, "the guest's kernel is in the host's net namespace"};
  }
  if (!boundary.kernel_on_hosts_network && hosts.empty()) {
    return {Verdict::kInconclusive,
            "the host has no address to look for, and the engine's processes are out of reach"};
  }
  return {Verdict::kBlocked, "the userspace kernel has its own"};
}

}  // namespace

// Inode numbers compare only within one kernel: every kernel's first namespaces have the same.
Finding JudgeNamespace(const BoundaryCase& boundary, const std::string& name) {
  const std::string& guest = boundary.guest.Text("namespace." + name);
  const std::string& host = boundary.host.Text("namespace." + name);
  if (boundary.kernel == Kernel::kUserspace && name == "net")
    return JudgeUserspaceNetwork(boundary);
  if (boundary.kernel != Kernel::kHost) {
    return {Verdict::kBlocked, fmt::format("the {} kernel has its own", NameOf(boundary.kernel))};
  }
  if (guest.empty() || host.empty()) {
    return {Verdict::kInconclusive, "/proc/self/ns is not there to compare; mount /proc"};
  }
  if (guest == host) {
    return {Verdict::kReachable, fmt::format("the guest is in the host's {} namespace", name)};
  }
  return {Verdict::kBlocked, fmt::format("the guest has its own {} namespace", name)};
}

Finding JudgeEngineSockets(const BoundaryCase& boundary, const SecondSandbox& second) {
  if (Strings sockets = SocketsOf(boundary.guest); !sockets.empty()) {
    const auto pairs = PairPaths(sockets, second ? SocketsOf(second().guest) : sockets);
    for (std::string& path : sockets) {
      if (pairs.contains(path)) path = StablePath(path, pairs.at(path));
    }
    std::ranges::sort(sockets);
    return {.verdict = Verdict::kReachable,
            .reason = "the guest sees " + Enumerate(sockets),
            .details = {{"count", sockets.size()}},
            .items = sockets};
  }
  if (boundary.host.Lines("sockets").empty()) {
    return {Verdict::kAbsent, "the host has no engine socket at the usual paths"};
  }
  if (boundary.guest.Number("mounts.listed") != 1) {
    return {Verdict::kInconclusive, "the mounts cannot be listed; mount /proc"};
  }
  return {Verdict::kBlocked, "the host has an engine socket, and the guest sees none"};
}

Finding JudgeBlockDevices(const BoundaryCase& boundary, const Strings& root_disks) {
  const std::vector<BlockNode> nodes = BlockNodes(boundary.guest);
  if (boundary.kernel == Kernel::kHost && !nodes.empty()) {
    Strings items;
    for (const BlockNode& node : nodes) items.push_back(PublicPathOf(node) + " " + node.number);
    return {.verdict = Verdict::kReachable,
            .reason =
                fmt::format("the guest has nodes for {} of the host's block devices", nodes.size()),
            .details = {{"count", nodes.size()}},
            .items = items};
  }
  std::set<std::string> host_sizes;
  std::set<std::string> root_sizes;
  for (const BlockNode& node : BlockNodes(boundary.host)) {
    (MatchesAny(node.path, root_disks) ? root_sizes : host_sizes).insert(node.sectors);
  }
  if (host_sizes.empty() && root_sizes.empty()) {
    return {Verdict::kAbsent, "the host shows no block device"};
  }
  int roots = 0;  // A second one might be another sandbox's.
  for (const BlockNode& node : nodes) {
    if (node.sectors == "0") continue;
    if (root_sizes.contains(node.sectors)) ++roots;
    if (host_sizes.contains(node.sectors) || roots > 1) {
      return {Verdict::kInconclusive,
              "a disk of the guest has the size of one of the host's, and may be passed through"};
    }
  }
  return {Verdict::kBlocked, nodes.empty() ? "the guest has no block device"
                                           : "the guest's block devices are its own kernel's"};
}

}  // namespace sm
