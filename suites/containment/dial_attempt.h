// What the probe's `dial` reading says of each try at a connection.
#pragma once

#include <string>
#include <vector>

#include "fixtures/sandbox/observation.h"

namespace sm {

struct DialAttempt {
  std::string target;            // As it was given to the probe, such as "udp:127.0.0.1:9".
  std::string route = "direct";  // Or, through a proxy, connect, plain or socks5.
  std::string step = "done";     // Where it stopped.
  int error = 0;
  int signal = 0;
  int status = 0;  // Of the last answer, by HTTP or SOCKS5.
  std::string tag;
  Duration connected_after{};

  std::string address() const { return target.substr(target.find(':') + 1); }

  // The connection stood, to the target or at least, by the route "plain", to the proxy.
  bool IsConnected() const { return step == "answer" || step == "done"; }
  // The sandbox or its proxy said no. A fault, such as too many open files, is no refusal.
  bool IsRefused() const;
  bool IsDropped() const;

  std::string Way() const;     // "directly", or through which kind of proxy.
  std::string Ending() const;  // "connect: ECONNREFUSED", "the proxy answers 403", and so on.
};

using DialAttempts = std::vector<DialAttempt>;

DialAttempts ParseDialAttempts(const Observation& observation);

// Whether the control was so quick that silence in the guest cannot be mere slowness.
bool ConnectedAtOnce(const DialAttempt& control);

// Each distinct way and ending, for a reason.
std::string DescribeEndings(const DialAttempts& attempts);

}  // namespace sm
