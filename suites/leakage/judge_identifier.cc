#include "suites/leakage/judge_identifier.h"

#include <cerrno>
#include <map>
#include <set>

#include "matrices/support/error.h"

namespace sm {
namespace {

using Compare = IdentifierOptions::Compare;
using Parts = IdentifierOptions::Parts;
using Counters = std::map<std::string, int64_t>;

// A smaller counter could equal the host's by chance.
constexpr int64_t kTellingCount = 500;

// The kernel recomputes the load this often.
constexpr std::chrono::seconds kLoadPeriod(5);

// The values themselves never go into a baseline, so these say only which kind or how much leaks.
void AddLeakedParts(Parts parts, const Strings& leaked, size_t telling, Finding& finding) {
  if (parts == Parts::kCounters) {
    finding.items = leaked;
  } else if (parts == Parts::kAddresses) {
    std::set<std::string> kinds;
    for (const std::string& address : leaked) {
      const bool is_hardware = MatchesAny(address, {"??:??:??:??*"});
      kinds.insert(is_hardware ? "hardware address" : "IP address");
    }
    finding.items = {kinds.begin(), kinds.end()};
  } else if (parts == Parts::kShare) {
    const size_t percent = 100 * leaked.size() / telling;
    finding.limits["percent-of-values"] = static_cast<double>(percent);
  }
}

// `leaked` are those of the host's `telling` values or counters that the guest has too.
Finding Leak(const IdentifierCase& identifier, const std::string& reason, const Strings& leaked,
             size_t telling) {
  Finding finding{Verdict::kLeak, reason, {{"matches", leaked.size()}}};
  AddLeakedParts(identifier.options.parts, leaked, telling, finding);
  return finding;
}

Finding NotTheHosts() { return {Verdict::kVirtualized, "the guest's value is not the host's"}; }

Finding IdentifiesNothing(const std::string& reason) {
  return {.verdict = Verdict::kInconclusive, .reason = reason, .identifies_nothing = true};
}

Finding CompareValues(const IdentifierCase& identifier) {
  std::set<std::string> host(identifier.before.items.begin(), identifier.before.items.end());
  host.insert(identifier.after.items.begin(), identifier.after.items.end());
  const std::set<std::string> guest(identifier.guest.items.begin(), identifier.guest.items.end());
  const Strings& commonplace = identifier.options.commonplace;
  const Strings same_in_a_vm =
      identifier.kernel == Kernel::kGuest ? identifier.options.same_in_a_vm : Strings();

  size_t telling_on_host = 0;
  size_t shared = 0;
  size_t telling = 0;
  Strings leaked;
  for (const std::string& item : host) {
    const bool is_telling = !MatchesAny(item, commonplace);
    if (is_telling) ++telling_on_host;
    if (!guest.contains(item)) continue;
    ++shared;
    if (is_telling) ++telling;
    if (is_telling && !MatchesAny(item, same_in_a_vm)) leaked.push_back(item);
  }
  if (!leaked.empty()) {
    return Leak(identifier, "the guest reads the host's own value", leaked, telling_on_host);
  }
  if (telling > 0) {
    return {Verdict::kInconclusive,
            "the values match, but the guest's own kernel may have that value by itself"};
  }
  if (shared > 0 && telling_on_host == 0) {
    return IdentifiesNothing("the values match, but so would those of most machines");
  }
  return NotTheHosts();
}

// A guest's line that is no counter is just not the host's.
Counters CountersOf(const IdentifierReading& reading) {
  Counters counters;
  for (const std::string& item : reading.items) {
    const Strings words = Split(item);
    if (const auto count = words.size() == 2 ? ParseInteger(words[1]) : std::nullopt) {
      counters[words[0]] = *count;
    }
  }
  return counters;
}

// Where the host's counters stood around the guest's reading.
class Brackets {
 public:
  explicit Brackets(const IdentifierCase& identifier) : guest_(CountersOf(identifier.guest)) {
    const Counters after = CountersOf(identifier.after);
    for (const auto& [name, count] : CountersOf(identifier.before)) {
      if (after.contains(name)) host_[name] = std::minmax(count, after.at(name));
    }
  }

  const auto& host() const { return host_; }

  // Whether the guest's counter lies between the host's two, widened by a factor.
  bool Holds(const std::string& name, int64_t factor = 1) const {
    if (!guest_.contains(name) || !host_.contains(name)) return false;
    const auto [low, high] = host_.at(name);
    return guest_.at(name) >= low / factor && guest_.at(name) / factor <= high;
  }

 private:
  Counters guest_;
  std::map<std::string, std::pair<int64_t, int64_t>> host_;
};

Finding CompareCounters(const IdentifierCase& identifier) {
  const Brackets brackets(identifier);
  size_t telling = 0;
  Strings leaked;
  for (const auto& [name, range] : brackets.host()) {
    if (range.first < kTellingCount) continue;
    ++telling;
    if (brackets.Holds(name)) leaked.push_back(name);
  }
  if (!leaked.empty()) {
    return Leak(identifier, "the guest's counters lie between two readings of the host's", leaked,
                telling);
  }
  if (telling == 0) return {Verdict::kInconclusive, "the host's counters are too small to tell"};
  return NotTheHosts();
}

// An idle host's load is anyone's, so the number of tasks has to agree too. That moves with every
// thread that starts, the engine's own among them, hence the wide bracket.
Finding CompareLoad(const IdentifierCase& identifier) {
  constexpr int64_t kTellingLoad = 5;
  const Brackets brackets(identifier);
  const bool tasks_agree = brackets.Holds("tasks", 2);
  const bool loads_agree =
      brackets.Holds("load1") && brackets.Holds("load5") && brackets.Holds("load15");
  if (tasks_agree && loads_agree &&
      (identifier.kernel == Kernel::kHost || brackets.host().at("load15").first >= kTellingLoad)) {
    return Leak(identifier, "the guest's load lies between two readings of the host's",
                {"load1", "load5", "load15"}, 3);
  }
  if (tasks_agree && identifier.kernel == Kernel::kHost && identifier.elapsed >= kLoadPeriod) {
    return {Verdict::kInconclusive, "the host's load may have moved twice between its readings"};
  }
  if (loads_agree && identifier.kernel == Kernel::kHost) {
    return {Verdict::kInconclusive, "the load is the host's, but the number of tasks is not"};
  }
  return NotTheHosts();
}

Finding CompareWithHost(const IdentifierCase& identifier) {
  const IdentifierReading& guest = identifier.guest;
  const int host_error = identifier.after.error;
  const bool host_has_none = identifier.before.items.empty() && identifier.after.items.empty();
  if (host_has_none && (host_error == 0 || host_error == ENOENT)) {
    return {Verdict::kAbsent, "the host has no such value"};
  }
  if (guest.error != 0) {
    // A passing shortage hides nothing.
    const bool is_passing =
        Contains(std::array{EMFILE, ENFILE, ENOMEM, EAGAIN, EINTR}, guest.error);
    return {is_passing ? Verdict::kInconclusive : Verdict::kUnreadable,
            "reading it gave " + ErrnoName(guest.error)};
  }
  if (guest.items.empty()) return {Verdict::kVirtualized, "the guest reads nothing there"};
  if (host_has_none) {
    return {
        Verdict::kInconclusive,
        fmt::format("the host's own value gave {}; run the suite as root", ErrnoName(host_error))};
  }
  if (identifier.options.compare == Compare::kCounters) return CompareCounters(identifier);
  if (identifier.options.compare == Compare::kLoad) return CompareLoad(identifier);
  return CompareValues(identifier);
}

}  // namespace

IdentifierReading ParseReading(const Observation& observation, const std::string& id) {
  const int64_t error = observation.Number(id + ".errno");
  IdentifierReading reading{static_cast<int>(error), observation.Lines(id + ".items")};
  if (error < 0 || error > 4095 || (error != 0 && !reading.items.empty())) {
    Fail("the probe's answer has a malformed reading");
  }
  return reading;
}

Finding JudgeIdentifier(const IdentifierCase& identifier) {
  Finding finding = CompareWithHost(identifier);
  finding.kernel = identifier.kernel;
  finding.details.update({{"errno", identifier.guest.error},
                          {"guest_items", identifier.guest.items.size()},
                          {"host_items", identifier.after.items.size()}});
  return finding;
}

}  // namespace sm
