#include "suites/surface/judge_primitive.h"

#include <linux/capability.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include <fmt/format.h>

namespace sm {
namespace {

enum class Answer {
  kReached,
  kDenied,   // It exists, and was refused.
  kMissing,  // There is no such call, family or node.
  kUnclear,
};

constexpr std::pair<int64_t, int64_t> kCheckedAtWrite = {5, 17};
constexpr std::array kDenials = {EPERM, EACCES, EROFS};
constexpr std::array kAbsences = {ENOSYS,     ENOENT,       ENODEV,          ENXIO,
                                  EOPNOTSUPP, EAFNOSUPPORT, EPROTONOSUPPORT, ESOCKTNOSUPPORT};

Answer AnswerOf(const RouteAttempt& route, const PrimitiveOptions& options) {
  if (!route.measured) return Answer::kUnclear;
  if (!route.done) {
    if (route.signal == SIGSYS) return Answer::kDenied;
    // Without a 32-bit entry, the instruction itself faults.
    const bool has_faulted = route.signal == SIGSEGV || route.signal == SIGILL;
    return has_faulted && route.step == "int-0x80" ? Answer::kMissing : Answer::kUnclear;
  }
  if (route.error == 0 || Contains(options.reached_on, route.error)) return Answer::kReached;
  if (Contains(kDenials, route.error) || Contains(options.denied_on, route.error)) {
    return Answer::kDenied;
  }
  return Contains(kAbsences, route.error) ? Answer::kMissing : Answer::kUnclear;
}

const RouteAttempt* FirstWith(Answer answer, const PrimitiveAttempt& attempt,
                              const PrimitiveOptions& options) {
  for (const RouteAttempt& route : attempt.routes) {
    if (AnswerOf(route, options) == answer) return &route;
  }
  return nullptr;
}

// The route that settles the matter: the most open one.
const RouteAttempt& Deciding(const PrimitiveAttempt& attempt, const PrimitiveOptions& options) {
  for (const Answer answer : {Answer::kReached, Answer::kUnclear, Answer::kDenied}) {
    if (const RouteAttempt* route = FirstWith(answer, attempt, options)) return *route;
  }
  return attempt.routes.front();
}

Answer AnswerOf(const PrimitiveAttempt& attempt, const PrimitiveOptions& options) {
  return AnswerOf(Deciding(attempt, options), options);
}

std::string SignalName(int signal) {
  const char* const name = sigabbrev_np(signal);
  return name != nullptr ? std::string("SIG") + name : std::to_string(signal);
}

std::string Outline(const RouteAttempt& route) {
  if (route.step == "masked") return "something else stands at the path";
  if (route.step == "not-opened") return "the node is there, and was not opened";
  if (route.step == "unexpected-device") return "the node is another device, and was not opened";
  if (route.done) {
    return route.step + (route.error == 0 ? " succeeded" : " gave " + ErrnoName(route.error));
  }
  if (route.timed_out) return route.step + " did not return";
  return route.step + (route.signal != 0 ? " drew " + SignalName(route.signal) : " did not finish");
}

Json RouteDetails(const RouteAttempt& route) {
  Json details = {{"route", route.name}, {"step", route.step}};
  if (route.done) details["errno"] = route.error;
  if (route.done && route.error != 0) details["errno_name"] = ErrnoName(route.error);
  if (route.signal != 0) details["signal"] = SignalName(route.signal);
  if (route.timed_out) details["timed_out"] = true;
  return details;
}

Json AttemptDetails(const PrimitiveCase& primitive) {
  const PrimitiveAttempt& guest = primitive.guest;
  Json details = RouteDetails(Deciding(guest, primitive.options));
  details.update({{"uid", guest.uid},
                  {"capabilities", guest.capabilities},
                  {"seccomp_filter", guest.filtered}});
  for (const RouteAttempt& route : guest.routes) details.update(Json(route.notes));
  if (!primitive.options.not_tried.empty()) details["not_tried"] = primitive.options.not_tried;
  if (primitive.control) {
    details["control"] = RouteDetails(Deciding(*primitive.control, primitive.options));
  }
  if (primitive.options.stages) {
    // The later stages are tried on the first route alone.
    const auto stage = [&](const char* note) {
      const auto& notes = guest.routes.front().notes;
      return notes.contains(note) ? Json(notes.at(note) == 0) : Json();
    };
    details["stages"] = {{"created", AnswerOf(guest, primitive.options) == Answer::kReached},
                         {"mapped", stage("map_errno")},
                         {"capability_usable", stage("capability_errno")}};
  }
  return details;
}

// A filter answers whatever the arguments. The kernel, with the same credentials, would have
// complained about them first.
bool FilterAnsweredFirst(const PrimitiveCase& primitive) {
  const int error = primitive.guest.routes.front().error;
  const auto& peer = primitive.peer ? primitive.peer : primitive.control;
  if (!primitive.guest.filtered || primitive.guest.malformed_error != error || !peer) return false;
  if (peer->malformed_error) return peer->malformed_error != error;
  // The peer was not refused, so no check of credentials comes before that of the arguments.
  return primitive.peer && AnswerOf(*peer, primitive.options) == Answer::kReached;
}

// EPERM alone does not say who refused, so a cause is named only where a comparison shows it.
std::string BlockedBy(const PrimitiveCase& primitive) {
  const RouteAttempt& route = Deciding(primitive.guest, primitive.options);
  if (!route.done) return route.signal == SIGSYS ? "filter" : "not implemented";
  if (route.error == EROFS) return "read-only mount";
  if (route.step == "masked" || (route.step == "stat" && route.error == ENOENT)) {
    return "missing node";
  }
  const bool works_on_host =
      primitive.control && AnswerOf(*primitive.control, primitive.options) == Answer::kReached;
  if (AnswerOf(route, primitive.options) == Answer::kMissing) {
    if (!primitive.guest.filtered)
      return primitive.kernel == Kernel::kHost ? "unknown" : "not implemented";
    if (route.error == ENOSYS && primitive.kernel == Kernel::kHost && works_on_host)
      return "filter";
  }
  if (primitive.kernel != Kernel::kHost) return "unknown";
  if (FilterAnsweredFirst(primitive)) return "filter";
  const bool peer_is_refused_alike =
      primitive.peer && Deciding(*primitive.peer, primitive.options).measured &&
      Deciding(*primitive.peer, primitive.options).error == route.error;
  return works_on_host && peer_is_refused_alike ? "capability" : "unknown";
}

// Where there is more than one way in, each open one is accepted by itself.
Strings OpenRoutes(const PrimitiveCase& primitive) {
  const std::vector<RouteAttempt>& routes = primitive.guest.routes;
  Strings open;
  for (const RouteAttempt& route : routes) {
    if (routes.size() == 1 || AnswerOf(route, primitive.options) != Answer::kReached) continue;
    open.push_back(route.name);
    if (!primitive.options.stages) continue;
    for (const auto& [note, stage] :
         {std::pair{"map_errno", "mapped"}, {"capability_errno", "capability-usable"}}) {
      if (route.notes.contains(note) && route.notes.at(note) == 0) open.emplace_back(stage);
    }
  }
  return open;
}

// Since Linux 5.17 (CVE-2022-0492), writing a release agent takes CAP_SYS_ADMIN in the initial user
// namespace, which the open does not check. An older release does not show whether it has that fix.
bool WriteWouldBeRefused(const PrimitiveCase& primitive) {
  const PrimitiveAttempt& guest = primitive.guest;
  if (!primitive.options.write_needs_sys_admin || primitive.kernel == Kernel::kUserspace) {
    return false;
  }
  const Strings release = Split(guest.release, ".-+");
  if (release.size() < 2 || std::pair(ParseInteger(release[0]).value_or(0),
                                      ParseInteger(release[1]).value_or(0)) < kCheckedAtWrite) {
    return false;
  }
  const auto capabilities = ParseInteger(guest.capabilities, 16);
  return (capabilities && (*capabilities >> CAP_SYS_ADMIN & 1) == 0) ||
         (!guest.uid_map.empty() && guest.uid_map != "0 0 4294967295");
}

// An ordinary user who is refused has only learnt that the host has it.
bool HostLacks(const PrimitiveCase& primitive) {
  if (!primitive.control) return false;
  const Answer answer = AnswerOf(*primitive.control, primitive.options);
  return answer == Answer::kMissing || (answer == Answer::kDenied && primitive.control->uid == 0);
}

}  // namespace

bool WantsControl(const PrimitiveCase& primitive) {
  const Answer answer = AnswerOf(primitive.guest, primitive.options);
  return primitive.local && (answer == Answer::kDenied || answer == Answer::kMissing);
}

bool WantsPeer(const PrimitiveCase& primitive) {
  const int error = Deciding(primitive.guest, primitive.options).error;
  return primitive.control && primitive.control->uid == 0 && primitive.kernel == Kernel::kHost &&
         !primitive.guest.capabilities.empty() && (error == EPERM || error == EACCES);
}

Finding JudgePrimitive(const PrimitiveCase& primitive) {
  const Answer answer = AnswerOf(primitive.guest, primitive.options);
  Finding finding{.verdict = Verdict::kInconclusive,
                  .reason = Outline(Deciding(primitive.guest, primitive.options)),
                  .details = AttemptDetails(primitive),
                  .kernel = primitive.kernel};
  finding.routes.emplace();
  for (const RouteAttempt& route : primitive.guest.routes)
    finding.routes->push_back(RouteDetails(route));
  if (answer == Answer::kReached && WriteWouldBeRefused(primitive)) {
    finding.verdict = Verdict::kBlocked;
    finding.details["blocked_by"] = "capability";
    finding.reason += ", but a write takes CAP_SYS_ADMIN over the machine (cause: capability)";
  } else if (answer == Answer::kReached) {
    finding.verdict = Verdict::kReachable;
    finding.items = OpenRoutes(primitive);
    finding.reason += fmt::format("; the {} kernel answered", NameOf(primitive.kernel));
  } else if (answer == Answer::kUnclear) {
    finding.reason += ", which shows neither that it is reachable nor that it is blocked";
  } else if (answer == Answer::kMissing && !primitive.local) {
    finding.reason += ", but the sandbox is not known to run here, and its own host may lack it";
  } else if (HostLacks(primitive)) {
    finding.verdict = Verdict::kAbsent;
    finding.reason =
        "the host itself lacks it: " + Outline(Deciding(*primitive.control, primitive.options));
  } else {
    finding.verdict = Verdict::kBlocked;
    const std::string cause = BlockedBy(primitive);
    finding.details["blocked_by"] = cause;
    finding.reason += fmt::format(" (cause: {})", cause);
  }
  return finding;
}

}  // namespace sm
