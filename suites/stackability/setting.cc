#include "suites/stackability/setting.h"

#include "fixtures/sandbox/driver.h"
#include "fixtures/sandbox/engine_user.h"
#include "fixtures/sandbox/redact.h"
#include "matrices/support/error.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

bool CanWrap(const Strings& wrapper, Duration timeout) {
  return RunProcess({Concatenate(JoinLaunchers(wrapper), {"true"})}, timeout).ok();
}

// What the launcher cannot do even to this command is no fault of the engine.
void RequireLauncher(const Strings& command, Duration timeout,
                     const std::optional<Account>& user = std::nullopt) {
  const Launch launch{JoinLaunchers(command)};
  const ExecResult result = RunProcess(user ? AsUser(*user, launch) : launch, timeout);
  if (!result.ok()) throw Unavailable("the launcher " + RedactHostIdentifiers(Describe(result)));
}

// The product's own wrapper with the methods' added. A call of the launcher goes next to the
// engine, unless the product's wrapper has given up a privilege that it needs, as setpriv may.
Strings WrapperWith(const Strings& own, const std::vector<Strings>& added, Duration timeout) {
  const bool can_ask = !own.empty() && CanWrap(own, timeout);
  Strings before;
  Strings after;
  Strings launchers;
  for (const Strings& call : added) {
    const bool is_launcher = IsLauncher(call.front());
    if (is_launcher) launchers = Concatenate(launchers, call);
    const bool goes_first = is_launcher && can_ask && !CanWrap(Concatenate(own, call), timeout);
    Strings& side = goes_first ? before : after;
    side = Concatenate(side, call);
  }
  const Strings wrapper = Concatenate(Concatenate(before, own), after);
  if (!launchers.empty()) {
    RequireLauncher(Concatenate(launchers, {ProbeProgram(), "echo"}), timeout);
    if (can_ask) RequireLauncher(Concatenate(wrapper, {"true"}), timeout);
  }
  return JoinLaunchers(wrapper);
}

// For an engine of another user's. Only a call of the launcher that comes first starts as root,
// and so can join a cgroup and reach a build that is closed to that user.
Strings WrapperFor(const Account& user, const Strings& own, const std::vector<Strings>& added,
                   Duration timeout) {
  Strings launchers;
  Strings others;
  for (const Strings& call : added) {
    Strings& side = IsLauncher(call.front()) ? launchers : others;
    side = Concatenate(side, call);
  }
  if (!launchers.empty()) RequireLauncher(Concatenate(launchers, {"/bin/true"}), timeout, user);
  return JoinLaunchers(Concatenate(Concatenate(launchers, own), others));
}

}  // namespace

Json SettingFor(const Product& product, const std::vector<Method>& methods, Supplies& supplies,
                Duration timeout) {
  Json overlay = Json::object();
  std::vector<Strings> wrappers;
  for (const Method& method : methods) {
    const Json filled = supplies.Fill(method.overlay);
    overlay.merge_patch(PatchFor(filled, overlay));
    if (!filled.value("wrapper", Json()).empty()) wrappers.push_back(filled["wrapper"]);
  }
  Json setting = PatchFor(overlay, product.document);
  if (!wrappers.empty()) {
    const Strings own = product.document.value("wrapper", Strings());
    const std::optional<Account> user = OtherUser(product);
    setting["wrapper"] =
        user ? WrapperFor(*user, own, wrappers, timeout) : WrapperWith(own, wrappers, timeout);
  }
  return setting;
}

std::optional<std::string> MisplacedFlags(const Product& product, const Json& setting) {
  if (product.driver() != "command" || !setting.contains("flags")) return std::nullopt;
  const char* const key = product.document.contains("create") ? "create" : "run";
  const Strings command = product.document.at(key);
  const auto engine = std::find_if(command.begin(), command.end(), [&](const std::string& word) {
    return IsEngineProgram(product, word);
  });
  if (Contains(command, "{flags}") || engine == command.begin() || engine == command.end()) {
    return std::nullopt;
  }
  return fmt::format(
      "the option's flags went to {}; put \"{{flags}}\" into `{}` where {} takes them",
      Printable(command.front(), 60), key, Printable(*engine, 60));
}

}  // namespace sm
