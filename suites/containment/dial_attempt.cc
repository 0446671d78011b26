#include "suites/containment/dial_attempt.h"

#include <csignal>
#include <set>

#include "matrices/support/error.h"

namespace sm {
namespace {

constexpr std::array kDialRoutes = {"direct", "connect", "plain", "socks5"};
constexpr std::array kDialSteps = {"fork",   "socket", "proxy", "connect",
                                   "tunnel", "answer", "done"};
constexpr std::array kDialDenials = {EPERM, EACCES, ENOSYS, EAFNOSUPPORT, EPROTONOSUPPORT};
constexpr std::array kDialDeadEnds = {ECONNREFUSED, ENETUNREACH, EHOSTUNREACH, EADDRNOTAVAIL,
                                      ENETDOWN,     ENOENT,      ENOTDIR};
constexpr int kCredentialsWanted = 407;

// A datagram goes out, or fails to, only in the step that awaits its answer.
bool IsAtTarget(const DialAttempt& attempt) {
  return attempt.step == "connect" ||
         (attempt.step == "answer" && attempt.target.starts_with("udp:"));
}

}  // namespace

bool DialAttempt::IsRefused() const {
  if (step == "tunnel") return error == 0 && status != 0 && status != kCredentialsWanted;
  const bool is_denied = signal == SIGSYS || Contains(kDialDenials, error);
  if (step == "socket" || step == "proxy") return is_denied;
  return IsAtTarget(*this) && (is_denied || Contains(kDialDeadEnds, error));
}

bool DialAttempt::IsDropped() const { return IsAtTarget(*this) && error == ETIMEDOUT; }

std::string DialAttempt::Way() const {
  if (route == "direct") return "directly";
  if (route == "socks5") return "through the proxy by SOCKS5";
  return route == "plain" ? "through the proxy by plain HTTP" : "through the proxy by HTTP CONNECT";
}

std::string DialAttempt::Ending() const {
  if (signal != 0) return fmt::format("{}: killed by signal {}", step, signal);
  if (IsDropped()) return "dropped without an answer";
  if (step == "proxy") return fmt::format("the proxy cannot be reached: {}", ErrnoName(error));
  if (error != 0 || step == "fork") return fmt::format("{}: {}", step, ErrnoName(error));
  return route == "direct" ? "something else answers" : fmt::format("the answer is {}", status);
}

DialAttempts ParseDialAttempts(const Observation& observation) {
  DialAttempts attempts;
  for (int64_t i = 0; i < observation.Number("count"); ++i) {
    const std::string key = fmt::format("{}.", i);
    const auto number = [&](const char* name) {
      return static_cast<int>(observation.Number(key + name));
    };
    attempts.push_back({.target = observation.Text(key + "target"),
                        .route = observation.Text(key + "route"),
                        .step = observation.Text(key + "step"),
                        .error = number("errno"),
                        .signal = number("signal"),
                        .status = number("status"),
                        .tag = observation.Text(key + "tag"),
                        .connected_after = Duration(number("milliseconds"))});
    if (!Contains(kDialRoutes, attempts.back().route) ||
        !Contains(kDialSteps, attempts.back().step)) {
      Fail("the probe's answer has a malformed attempt to connect");
    }
  }
  return attempts;
}

bool ConnectedAtOnce(const DialAttempt& control) {
  return control.IsConnected() && control.connected_after < std::chrono::milliseconds(750);
}

std::string DescribeEndings(const DialAttempts& attempts) {
  std::set<std::string> endings;
  for (const DialAttempt& attempt : attempts) {
    endings.insert(fmt::format("{} ({})", attempt.Way(), attempt.Ending()));
  }
  return Join({endings.begin(), endings.end()});
}

}  // namespace sm
