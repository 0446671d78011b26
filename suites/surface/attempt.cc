#include "suites/surface/attempt.h"

#include "matrices/support/error.h"

namespace sm {
namespace {

// These words go into the results, so a guest gets no say beyond a short plain name.
std::string PlainWord(const std::string& word) {
  if (word.empty() || word.size() > 24 ||
      word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != std::string::npos) {
    Fail("the probe's answer has a malformed name");
  }
  return word;
}

int SmallNumber(const Observation& observation, const std::string& key, int limit) {
  const int64_t number = observation.Number(key);
  if (number < 0 || number > limit) Fail("in the probe's answer, '{}' is out of range", key);
  return static_cast<int>(number);
}

RouteAttempt ParseRoute(const Observation& observation, const std::string& id,
                        const std::string& name, const Strings& notes = {}) {
  const std::string prefix = id + "." + PlainWord(name) + ".";
  RouteAttempt route{.name = name,
                     .step = PlainWord(observation.Text(prefix + "step")),
                     .measured = SmallNumber(observation, prefix + "measured", 1) == 1,
                     .done = SmallNumber(observation, prefix + "done", 1) == 1,
                     .error = SmallNumber(observation, prefix + "errno", 4095),
                     .signal = SmallNumber(observation, prefix + "signal", 64),
                     .timed_out = SmallNumber(observation, prefix + "timed_out", 1) == 1};
  for (const std::string& note : notes) {
    const std::string key = prefix + "note." + note;
    if (observation.Has(key)) route.notes[note] = observation.Number(key);
  }
  return route;
}

}  // namespace

PrimitiveAttempt ParseAttempt(const Observation& observation, const std::string& id,
                              const Strings& notes) {
  PrimitiveAttempt attempt{
      .uid = observation.Number("context.uid"),
      .gid = observation.Number("context.gid"),
      .uid_map = observation.Text("context.uid_map"),
      .capabilities = observation.Text("context.capabilities"),
      .release = observation.Has("context.release") ? observation.Text("context.release") : "",
      .filtered = observation.Text("context.seccomp") == "2"};
  if (attempt.capabilities.size() > 16 ||
      attempt.capabilities.find_first_not_of("0123456789abcdef") != std::string::npos) {
    Fail("the probe's answer has a malformed capability set");
  }
  const Strings routes = observation.Lines(id + ".routes");
  if (routes.empty() || routes.size() > 8) Fail("the probe's answer has no list of routes");
  for (const std::string& name : routes)
    attempt.routes.push_back(ParseRoute(observation, id, name, notes));
  if (observation.Has(id + ".malformed.errno")) {
    const RouteAttempt malformed = ParseRoute(observation, id, "malformed");
    if (malformed.measured && malformed.done) attempt.malformed_error = malformed.error;
  }
  return attempt;
}

}  // namespace sm
