#include "matrices/qualification/rules.h"

#include <array>
#include <limits>

#include "matrices/declarations/axes.h"
#include "matrices/declarations/yaml.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "matrices/support/names.h"

namespace sm {
namespace {

constexpr std::array<std::string_view, 4> kGradeNames = {"qualifies", "with caveats",
                                                         "does not qualify", "not measured"};

// The names of facts and cells are defined elsewhere, so their part of the schema is made here.
Json RulebookSchema(const std::vector<Probe>& catalogue) {
  Json schema = LoadSchema("qualification");
  for (const Probe& probe : catalogue) {
    if (probe.axis != kSurfaceAxis || probe.kind != "probe") continue;
    schema["$defs"]["cells"]["items"]["enum"].push_back("surface." + probe.id);
  }
  for (const FactName& fact : ContainmentFactNames()) {
    schema["properties"]["containment"]["properties"][fact.name] = {
        {"$ref", "#/$defs/containment_cells"}};
  }
  Json& conditions = schema["$defs"]["when"]["properties"];
  for (const FactName& fact : FactNames()) {
    const Json term = {{"type", "string"}, {"enum", fact.terms}};
    conditions[fact.name] = fact.terms.empty()
                                ? schema["$defs"]["range"]
                                : Json{{"type", "array"}, {"minItems", 1}, {"items", term}};
  }
  return schema;
}

Rule ParseRule(const Json& json, const std::string& origin) {
  Rule rule{.id = json.at("id"),
            .grade = GradeNamed(json.at("answer").get<std::string>()),
            .says = json.at("says"),
            .only_if_seen = json.value("only_if_seen", false)};
  for (const auto& entry : json.at("when").items()) {
    FactCondition& condition = rule.when.emplace_back(FactCondition{.fact = entry.key()});
    if (entry.value().is_array()) {
      condition.terms = entry.value().get<Strings>();
      continue;
    }
    condition.min = entry.value().value("min", 0.0);
    const bool needs_limit = entry.value().contains("known");
    condition.max =
        entry.value().value("max", needs_limit ? std::numeric_limits<double>::max() : kUnbounded);
    if (entry.value().empty() || condition.min > condition.max) {
      Fail("{}: rule '{}': {} needs a min, a max, or a min that is not above its max", origin,
           rule.id, entry.key());
    }
  }
  if (rule.when.empty()) Fail("{}: rule '{}' has no condition", origin, rule.id);
  return rule;
}

enum class Truth { kFalse, kUndecided, kTrue };

Truth TestCondition(const FactCondition& condition, const Fact& fact) {
  if (!condition.terms.empty()) {
    if (fact.term.empty()) return Truth::kUndecided;
    return Contains(condition.terms, fact.term) ? Truth::kTrue : Truth::kFalse;
  }
  if (fact.high < condition.min || fact.low > condition.max) return Truth::kFalse;
  return fact.low >= condition.min && fact.high <= condition.max ? Truth::kTrue : Truth::kUndecided;
}

Truth TestRule(const Rule& rule, const Facts& facts) {
  Truth truth = Truth::kTrue;
  for (const FactCondition& condition : rule.when) {
    truth = std::min(truth, TestCondition(condition, facts.at(condition.fact)));
  }
  return truth;
}

// Null if no rule holds, or if an earlier one that cannot be decided would put the product on the
// other side of "does not qualify".
const Rule* FindFiringRule(const Question& question, const Facts& facts) {
  bool might_fail = false;
  bool might_pass = false;
  for (const Rule& rule : question.rules) {
    const bool fails = rule.grade == Grade::kDoesNotQualify;
    const Truth truth = TestRule(rule, facts);
    if (truth == Truth::kTrue) return (fails ? might_pass : might_fail) ? nullptr : &rule;
    if (truth == Truth::kUndecided && !rule.only_if_seen) (fails ? might_fail : might_pass) = true;
  }
  return nullptr;
}

void AddNew(const Strings& from, Strings& to) {
  for (const std::string& key : from) {
    if (!Contains(to, key)) to.push_back(key);
  }
}

// An answer with no grade yet, which holds the gaps in every fact that the question asks about.
Answer FindGaps(const Question& question, const Facts& facts) {
  Answer answer;
  Strings seen;
  for (const Rule& rule : question.rules) {
    for (const FactCondition& condition : rule.when) {
      if (Contains(seen, condition.fact)) continue;
      seen.push_back(condition.fact);
      const Fact& fact = facts.at(condition.fact);
      AddNew(fact.missing, answer.missing);
      AddNew(fact.moot, answer.moot);
      answer.structurally_unmeasured |= fact.structurally_unmeasured;
    }
  }
  return answer;
}

}  // namespace

std::string_view NameOf(Grade grade) { return kGradeNames.at(static_cast<size_t>(grade)); }

Grade GradeNamed(std::string_view name) { return EnumNamed<Grade>(name, kGradeNames, "answer"); }

bool Question::is_ours() const { return id == kContainmentAxis; }

Rulebook LoadRulebook(const Settings& settings, const std::vector<Probe>& catalogue) {
  Json schema = RulebookSchema(catalogue);
  Rulebook book;
  std::string origin = DataFolder() / "qualification.yaml";
  Json json = LoadYaml(origin, schema);
  for (const Probe& probe : catalogue) {
    if (probe.axis != kContainmentAxis) continue;
    schema["$defs"]["containment_cells"]["items"]["enum"].push_back(probe.axis + "." + probe.id);
  }
  if (settings.config) {
    if (const auto files = ListYamlFiles(*settings.config); files.contains("qualification")) {
      origin = book.override_file = files.at("qualification");
      json.merge_patch(LoadYaml(origin, schema, {.is_patch = true}));
    }
  }
  book.openings = {
      .always = json.value("/openings/always"_json_pointer, Strings()),
      .on_host_kernel = json.value("/openings/on_host_kernel"_json_pointer, Strings())};
  book.containment = json.value("containment", ContainmentFamilies());
  for (const std::string id :
       {kContainmentAxis, "escape", "reconnaissance", "hardening", "patches"}) {
    const Json& entry = json["questions"][id];
    if (!entry.contains("rules")) Fail("{}: the question '{}' has no rules", origin, id);
    Question& question = book.questions.emplace_back(Question{id, entry.value("title", id)});
    for (const Json& rule : entry["rules"]) question.rules.push_back(ParseRule(rule, origin));
  }
  return book;
}

Strings UnmetFacts(const Rule& rule, const Facts& facts) {
  Strings unmet;
  for (const FactCondition& condition : rule.when) {
    if (TestCondition(condition, facts.at(condition.fact)) == Truth::kTrue) continue;
    unmet.push_back(condition.fact);
  }
  return unmet;
}

Answer Qualify(const Question& question, const Facts& facts) {
  Answer answer = FindGaps(question, facts);
  const Rule* rule = FindFiringRule(question, facts);
  if (rule == nullptr) {
    answer.says = answer.missing.empty() ? "No rule covers what was measured here."
                                         : "The cells without a verdict could change the answer.";
    return answer;
  }
  answer.grade = rule->grade;
  answer.rule = rule->id;
  answer.says = rule->says;
  for (const FactCondition& condition : rule->when) answer.facts.push_back(condition.fact);
  if (answer.grade == Grade::kQualifies &&
      (!answer.missing.empty() || answer.structurally_unmeasured)) {
    answer.grade = Grade::kWithCaveats;
    answer.says += " It would qualify, but not everything was measured.";
  }
  return answer;
}

}  // namespace sm
