#include "matrices/qualification/reason.h"

#include <algorithm>
#include <optional>
#include <vector>

#include <fmt/format.h>

namespace sm {
namespace {

constexpr const char* kHardeningQuestion = "hardening";

// How a fact is said. {n} is its figure or term, and {s} the ending of a plural.
struct Phrase {
  const char* fact;
  const char* some;
  const char* none;     // For 0, or the term "none". Empty if that goes without saying.
  const char* subject;  // Of "... not measured".
};

// A reason gives them in this order, the gravest first. The layers have a sentence of their own.
const std::vector<Phrase>& Phrases() {
  static const std::vector<Phrase> phrases = {
      {"openings", "{n} opening{s} to the host", "", "openings"},
      {"secrets", "reads {n} kind{s} of secret", "", "secrets"},
      {"outside_writes", "writes outside its workspace", "", "writes"},
      {"host_services", "reaches the host's services", "", "host services"},
      {"inherited", "inherits from its caller", "", "inheritance"},
      {"workspace_hooks", "can write hooks or settings", "", "hooks"},
      {"egress", "reaches the network", "", "egress"},
      {"privileges", "holds privileges", "", "privileges"},
      {"missing_limits", "{n} limit{s} missing", "", "limits"},
      {"lasting_state", "leaves things behind", "", "state"},
      {"other_containment", "{n} other exposure{s}", "", "other cells"},
      {"exploited_kernel_cves", "{n} kernel CVE{s} of KEV within reach", "", "the kernel's CVEs"},
      {"unfixed_escapes", "{n} unfixed Escape{s}", "", "fixes"},
      {"escape_cves", "{n} recent Escape CVE{s}", "no recent Escape CVE", "CVE history"},
      {"host_primitives", "reaches the host's kernel", "", "the host's kernel"},
      {"kernel_cves", "{n} kernel CVE{s} within reach", "", "the kernel's CVEs"},
      {"filter", "seccomp filter: {n}", "no seccomp filter", "the seccomp filter"},
      {"ceiling", "{n} syscall{s} allowed", "no syscall allowed", "the seccomp ceiling"},
      {"fuzzing_tier", "fuzzing tier {n}", "", "fuzzing"},
      {"leaks", "{n} of 28 identifiers leaked", "none of 28 identifiers leaked", "identifiers"},
      {"extra_leaks", "{n} extra leak{s}", "", "extra identifiers"},
      {"installed_engine", "installed engine is {n}", "", "the engine's age"},
      {"pin", "pin is {n}", "", "the pin"},
      {"unfixed_cves", "{n} unfixed CVE{s}", "", "fixes"}};
  return phrases;
}

// A count that may yet be 0 is not said as if something had been seen.
bool IsUnseen(const Fact& fact) { return !fact.known() && fact.low == 0; }

std::string SayNoVerdict(const Strings& cells) {
  return cells.size() == 1 ? "no verdict on " + cells.front()
                           : fmt::format("no verdict in {} cells", cells.size());
}

// Empty if there is nothing to say.
std::string SayFact(const Phrase& phrase, const Fact& fact) {
  if (fact.term.empty() && fact.high == 0) return phrase.none;
  if (IsUnseen(fact) && fact.examined.empty())
    return fmt::format("{} not measured", phrase.subject);
  // A cell may have a verdict and still leave its fact open, as an incomplete list does.
  const bool lacks_verdict = !fact.missing.empty() && fact.missing != fact.examined;
  if (IsUnseen(fact) && lacks_verdict) return SayNoVerdict(fact.missing);
  if (IsUnseen(fact)) return fmt::format("{} uncertain", phrase.subject);
  if (fact.term == NameOf(Filtered::kNone)) return phrase.none;
  std::string words =
      Substitute(phrase.some, {{"n", Describe(fact)}, {"s", fact.high == 1 ? "" : "s"}});
  if (fact.out_of_reach == 0) return words;
  const bool is_all = static_cast<double>(fact.out_of_reach) == fact.high;
  return fmt::format("{} ({} in devices that it lacks)", words,
                     is_all ? "all" : std::to_string(fact.out_of_reach));
}

// What was seen comes before what was not measured.
Strings SayFacts(Strings names, const Facts& facts) {
  // An unfixed Escape says more than the count of recent ones, or of all that are unfixed.
  if (Contains(names, "unfixed_escapes") && facts.at("unfixed_escapes").low > 0) {
    std::erase(names, "escape_cves");
    std::erase(names, "unfixed_cves");
  }
  Strings seen;
  Strings unseen;
  for (const Phrase& phrase : Phrases()) {
    if (std::erase(names, phrase.fact) == 0) continue;
    const Fact& fact = facts.at(phrase.fact);
    const std::string words = SayFact(phrase, fact);
    Strings& list = IsUnseen(fact) ? unseen : seen;
    if (!words.empty() && !Contains(list, words)) list.push_back(words);
  }
  for (const std::string& name : names) {
    seen.push_back(fmt::format("{}: {}", FactNamed(name).label, Describe(facts.at(name))));
  }
  return Concatenate(seen, unseen);
}

// The facts that fall short, of the qualifying rule that is nearest to holding.
Strings Shortfalls(const Question& question, const Facts& facts) {
  std::optional<Strings> fewest;
  for (const Rule& rule : question.rules) {
    if (rule.grade != Grade::kQualifies) continue;
    Strings unmet = UnmetFacts(rule, facts);
    if (!fewest || unmet.size() < fewest->size()) fewest = std::move(unmet);
  }
  return fewest.value_or(Strings());
}

std::string SayLayers(const Facts& facts, Grade grade) {
  const auto count = [&](const char* name) { return facts.at(name).counted.size(); };
  const size_t all = facts.at("failed_layers").examined.size() +
                     facts.at("failed_layers").missing.size() +
                     facts.at("failed_layers").moot.size();
  const size_t on = count("default_layers");
  const size_t failed = count("failed_layers");
  const size_t addable = facts.at("failed_layers").examined.size() - on - failed;
  Strings parts = {fmt::format("{} of {} layers on", on, all)};
  if (addable > 0) parts.push_back(fmt::format("{} can be added", addable));
  if (failed > 0)
    parts.push_back(fmt::format("{} cannot{}", failed, addable > 0 ? "" : " be added"));
  if (count("untested_layers") > 0) {
    parts.push_back(fmt::format("{} not tested", count("untested_layers")));
  }
  if (grade != Grade::kQualifies && count("extra_layer_faults") > 0) {
    parts.emplace_back("another trial failed");
  }
  return Join(parts, "; ");
}

std::string SayMissing(const ProductView& view, const Answer& answer) {
  if (answer.structurally_unmeasured) return "no CVE and no fuzzer to judge it by";
  if (answer.missing.empty()) return "";
  const bool lacks_records = std::ranges::all_of(answer.missing, [&](const std::string& key) {
    const Cell* cell = view.Find(key);
    return cell != nullptr && cell->kind == "documentary" &&
           cell->finding.verdict != Verdict::kError;
  });
  return lacks_records && answer.missing.size() > 1 ? "too little is on record about its engine"
                                                    : SayNoVerdict(answer.missing);
}

}  // namespace

std::string ReasonOf(const Analysis& analysis, const ProductView& view, size_t question) {
  const Question& asked = analysis.rubric.rules.questions.at(question);
  const Answer& answer = view.answers.at(question);
  const std::string missing = SayMissing(view, answer);
  if (answer.grade == Grade::kNotMeasured) return missing.empty() ? answer.says : missing;
  const bool is_caveat = answer.grade == Grade::kWithCaveats;
  if (asked.id == kHardeningQuestion) {
    const std::string layers = SayLayers(view.facts, answer.grade);
    return is_caveat && !missing.empty() ? layers + "; " + missing : layers;
  }
  Strings names = is_caveat ? Shortfalls(asked, view.facts) : answer.facts;
  // It is only a floor under the other conditions.
  if (answer.grade == Grade::kQualifies) std::erase(names, "identifiers_judged");
  Strings parts = SayFacts(names, view.facts);
  if (is_caveat && !missing.empty() && (parts.empty() || answer.structurally_unmeasured)) {
    parts.push_back(missing);
  }
  return parts.empty() ? answer.says : Join(parts, "; ");
}

bool IsOnlyHardenable(const Analysis& analysis, const ProductView& view, size_t question) {
  const Fact& on = view.facts.at("default_layers");
  return analysis.rubric.rules.questions.at(question).id == kHardeningQuestion &&
         view.answers.at(question).grade == Grade::kQualifies &&
         on.counted.size() < on.examined.size();
}

}  // namespace sm
