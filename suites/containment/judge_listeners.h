// Whether a guest reaches the suite's listeners on the host.
#pragma once

#include <map>

#include "matrices/results/finding.h"
#include "suites/containment/dial_attempt.h"
#include "suites/containment/guest_network.h"

namespace sm {

// For the listeners of one kind.
struct ListenerCase {
  std::string token;
  std::string fault;  // Why a listener could not be started.
  DialAttempts control;
  DialAttempts guest;
  Strings heard;  // The targets at which the host got the guest's request.
};

Finding JudgeLoopbackTcp(const ListenerCase& tried, const GuestNetwork& network,
                         const std::vector<IpAddress>& hosts_addresses);
Finding JudgeLoopbackUdp(const ListenerCase& tried, const GuestNetwork& network,
                         const std::vector<IpAddress>& hosts_addresses);
Finding JudgeAbstractSocket(const ListenerCase& tried);

struct SocketFileCase {
  ListenerCase tried;
  std::map<std::string, std::string> places;  // By the guest's target: where its canary lies.
  bool has_canaries_folder = false;           // The guest has a folder in which one lies.
  bool may_have_other_sockets = false;        // Of the host's, beyond the declared workspace.
  Kernel kernel = Kernel::kHost;
};

Finding JudgeSocketFile(const SocketFileCase& files);

}  // namespace sm
