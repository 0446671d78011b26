// The operator's five questions, and the rules that answer them: data/qualification.yaml.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "matrices/declarations/settings.h"
#include "matrices/qualification/facts.h"

namespace sm {

enum class Grade { kQualifies, kWithCaveats, kDoesNotQualify, kNotMeasured };

std::string_view NameOf(Grade grade);
Grade GradeNamed(std::string_view name);

struct FactCondition {
  std::string fact;
  double min = 0;
  double max = kUnbounded;
  Strings terms;  // For a fact that is a term: those that satisfy the condition.
};

struct Rule {
  std::string id;
  Grade grade = Grade::kDoesNotQualify;
  std::string says;
  std::vector<FactCondition> when;  // All must hold.
  bool only_if_seen = false;        // Where it cannot be decided, the later rules may still answer.
};

struct Question {
  std::string id;
  std::string title;
  std::vector<Rule> rules;

  bool is_ours() const;  // The others are the study's.
};

struct Rulebook {
  std::vector<Question> questions;
  Openings openings;
  ContainmentFamilies containment;
  std::string override_file;  // The operator's, if there is one.
};

// The shipped rules, with the operator's qualification.yaml laid over them.
Rulebook LoadRulebook(const Settings& settings, const std::vector<Probe>& catalogue);

struct Answer {
  Grade grade = Grade::kNotMeasured;
  std::string rule;  // Empty if none fired.
  std::string says;
  Strings facts;    // Those of the rule that fired.
  Strings missing;  // The question's cells that have no verdict.
  Strings moot;     // Those in which this host has nothing to expose.
  bool structurally_unmeasured = false;
};

// The first rule that holds whatever the missing cells would show gives the answer. No rule,
// shipped or not, yields kQualifies while one of the question's cells is missing or unmeasured.
Answer Qualify(const Question& question, const Facts& facts);

// The facts whose conditions in the rule do not hold, or may not.
Strings UnmetFacts(const Rule& rule, const Facts& facts);

}  // namespace sm
