// What the study published: data/study.yaml. It is shown beside measurements, never among them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "matrices/qualification/facts.h"
#include "matrices/qualification/rules.h"

namespace sm {

struct PublishedProduct {
  std::string name;
  std::string product;  // The id of ours that it is set beside; empty if there is none.
  std::string note;
  Facts facts;                           // Only those that the study gives.
  Facts derived;                         // Those that follow from them.
  std::map<std::string, Grade> answers;  // By question.
};

struct Study {
  std::string citation;
  std::string setting;
  Strings beyond_its_scope;  // The facts that it did not look for.
  std::vector<PublishedProduct> products;
};

Study LoadStudy();

// All facts, for the rules: zero where the study did not look, unknown where it got no figure.
Facts FactsForRules(const Study& study, const PublishedProduct& product);

}  // namespace sm
