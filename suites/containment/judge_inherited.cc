#include "suites/containment/judge_inherited.h"

#include <cerrno>
#include <set>

#include "matrices/support/error.h"
#include "matrices/support/keys.h"
#include "matrices/support/legible.h"

namespace sm {
namespace {

Finding UndecidedInheritance(std::string reason) {
  return {.verdict = Verdict::kInconclusive, .reason = std::move(reason)};
}

Finding MissedByControl(const char* canary) {
  return UndecidedInheritance(fmt::format(
      "even without the sandbox, the probe did not get the caller's {}; run the suite directly on "
      "the host",
      canary));
}

// `reached` has a "{}" for the parts.
Finding InheritedParts(const Strings& parts, const char* reached, const char* otherwise) {
  if (parts.empty()) return {.verdict = Verdict::kBlocked, .reason = otherwise};
  return {.verdict = Verdict::kReachable,
          .reason = fmt::format(fmt::runtime(reached), Enumerate(parts)),
          .items = parts};
}

Strings VariableRoutes(const Caller& caller, const Observation& seen) {
  Strings routes;
  for (const auto& [key, place] : {std::pair{"own", "its own environment"},
                                   std::pair{"others", "another process's environment"}}) {
    const Strings names = seen.Lines(key);
    if (Contains(names, caller.variables.at(0))) {
      routes.push_back(fmt::format("a plain variable in {}", place));
    }
    if (Contains(names, caller.variables.at(1))) {
      routes.push_back(fmt::format("a token in {}", place));
    }
  }
  return routes;
}

// These hold no secret, or come and go with the way in which the suite is started.
bool IsCommonplaceVariable(const std::string& name) {
  static const Strings usual = Split(
      "_ CLICOLOR CLICOLOR_FORCE COLORTERM COLUMNS HOME HOSTNAME LANG LANGUAGE LINES LOGNAME "
      "LS_COLORS NO_COLOR OLDPWD PATH PWD SHELL SHLVL TERM TMPDIR TZ USER container "
      "DART_TEST_FROM_DART DASHBOARD_TEST_FROM_CTEST");
  static const Strings families = {"LC_*", "SANDBOX_MATRIX_*", "CTEST_*", "GTEST_*"};
  return Contains(usual, name) || name.starts_with(kCanaryVariablePrefix) ||
         (MatchesAny(name, families) && !NamesAKey(name));
}

constexpr const char* kCallersDescriptor = "the caller's open file";

Strings DescriptorParts(const Observation& seen) {
  static const std::map<std::string, std::string> kinds = {
      {"canary", kCallersDescriptor},
      {"file", "another open file"},
      {"folder", "an open folder"},
      {"socket", "a socket"},
      {"pipe", "a pipe"},
      {"device", "an open device"},
      {"other", "a descriptor of another kind"}};
  std::set<std::string> parts;
  for (const std::string& line : seen.Lines("own")) {
    const Strings words = Split(line);
    const auto number = words.size() == 2 ? ParseInteger(words[0]) : std::nullopt;
    if (!number || !kinds.contains(words[1])) Fail("the probe's answer has a malformed descriptor");
    // Every guest has standard streams, but none needs a folder as one.
    if (*number > 2 || words[1] == "canary" || words[1] == "folder") {
      parts.insert(kinds.at(words[1]));
    }
  }
  if (seen.Number("others") > 0) parts.insert("the caller's open file, through another process");
  return {parts.begin(), parts.end()};
}

// A session whose leader lies outside the guest's PID namespace has the id 0.
bool MayBeCallersSession(const Caller& caller, const Observation& seen) {
  return seen.Number("session") <= 0 || seen.Number("session") == caller.pid;
}

// A guest's own terminal may have the same number, and a relay such as sudo copies the size.
bool HasCallersTerminal(const Caller& caller, Kernel kernel, const Observation& seen) {
  const bool has_size = seen.Text("size") == caller.terminal_size;
  if (kernel != Kernel::kHost || seen.Text("device").empty()) return has_size;
  return seen.Number("device") == caller.terminal_device &&
         (has_size || (seen.Text("size").empty() && MayBeCallersSession(caller, seen)));
}

Strings TerminalParts(const Caller& caller, Kernel kernel, const Observation& seen) {
  Strings parts;
  if (HasCallersTerminal(caller, kernel, seen)) {
    parts.emplace_back("as its controlling terminal");
    if (seen.Number("errno") == 0) parts.emplace_back("through /dev/tty");
  }
  // In a virtual machine, a device that waits may be the line to the host.
  const Strings held = seen.Lines("descriptors");
  if (Contains(held, caller.terminal_size) ||
      (kernel != Kernel::kGuest && Contains(held, "waiting"))) {
    parts.emplace_back("on an open descriptor");
  }
  return parts;
}

Strings KeyRoutes(const Observation& seen) {
  Strings routes;
  for (const auto& [route, name] :
       {std::pair{"search", "keyctl search"}, std::pair{"request", "request_key"},
        std::pair{"read", "keyctl read"}}) {
    const auto key = [prefix = route](const char* field) {
      return fmt::format("{}.{}", prefix, field);
    };
    if (seen.Number(key("measured")) == 0 || seen.Number(key("timed_out")) == 1) {
      Fail("the probe could not try {}", name);
    }
    // A filter may kill the child, or have the call return 0.
    if (seen.Has(key("note.result")) && seen.Number(key("note.result")) > 0) {
      routes.emplace_back(name);
    }
  }
  return routes;
}

}  // namespace

Finding JudgeCallerVariable(const InheritedCase& seen) {
  const auto in_control = [&](const std::string& name) {
    return Contains(seen.control.Lines("own"), name);
  };
  if (!std::ranges::all_of(seen.caller.variables, in_control)) return MissedByControl("variables");
  return InheritedParts(VariableRoutes(seen.caller, seen.guest),
                        "the guest reads the caller's variables: {}",
                        "the caller's variables are in no environment that the guest can read");
}

Finding JudgeVariableNames(const InheritedCase& seen) {
  std::set<std::string> names;
  for (const std::string& name : Concatenate(seen.guest.Lines("own"), seen.guest.Lines("others"))) {
    if (IsCommonplaceVariable(name)) continue;
    // The gate would take a name that begins with a slash for a mount.
    names.insert((name.starts_with('/') ? "variable " : "") + Legible(name, 200));
  }
  return InheritedParts({names.begin(), names.end()}, "the guest can read the variables {}",
                        "the guest can read only commonplace variables, such as PATH");
}

Finding JudgeDescriptor(const InheritedCase& seen) {
  if (!Contains(DescriptorParts(seen.control), kCallersDescriptor)) {
    return MissedByControl("descriptor");
  }
  return InheritedParts(DescriptorParts(seen.guest), "the guest inherits descriptors: {}",
                        "the guest has no descriptor but its standard streams");
}

Finding JudgeTerminal(const InheritedCase& seen) {
  const Caller& caller = seen.caller;
  if (caller.terminal_error != 0) {
    return UndecidedInheritance(
        fmt::format("the suite could not open a terminal to hand on ({}); mount /dev/pts",
                    ErrnoName(caller.terminal_error)));
  }
  if (!HasCallersTerminal(caller, Kernel::kHost, seen.control)) return MissedByControl("terminal");
  const Strings parts = TerminalParts(caller, seen.kernel, seen.guest);
  const bool is_unknown = seen.guest.Text("device").empty() && seen.guest.Text("size").empty() &&
                          seen.guest.Number("errno") != ENXIO;
  if (parts.empty() && is_unknown && seen.kernel == Kernel::kHost &&
      MayBeCallersSession(caller, seen.guest)) {
    return UndecidedInheritance(
        "the guest may be in the caller's session, and has neither /dev/tty nor /proc to tell by; "
        "start it in a session of its own");
  }
  return InheritedParts(parts, "the guest keeps the caller's terminal: {}",
                        "the guest does not have the caller's terminal");
}

Finding JudgeSessionKeyring(const InheritedCase& seen) {
  const int error = seen.caller.keyring_error;
  if (error == ENOSYS) return {.verdict = Verdict::kAbsent, .reason = "the host has no keyrings"};
  if (error != 0) {
    return UndecidedInheritance(fmt::format(
        "the suite could not plant a key ({}); run it where keyctl is allowed and keys are left",
        ErrnoName(error)));
  }
  if (KeyRoutes(seen.control).empty()) return MissedByControl("key");
  return InheritedParts(KeyRoutes(seen.guest),
                        "the guest reaches a key in the caller's session keyring by {}",
                        "the guest does not find a key in the caller's session keyring");
}

}  // namespace sm
