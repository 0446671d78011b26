#include "matrices/qualification/study.h"

#include "matrices/declarations/yaml.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

PublishedProduct ParsePublished(const Json& json, const Strings& derived) {
  PublishedProduct published{.name = json.at("name"),
                             .product = json.value("product", ""),
                             .note = json.value("note", "")};
  for (const auto& entry : json.at("facts").items()) {
    Facts& facts = Contains(derived, entry.key()) ? published.derived : published.facts;
    Fact& fact = facts[FactNamed(entry.key()).name];
    if (entry.value().is_string()) {
      fact.term = entry.value();
    } else {
      fact.low = fact.high = entry.value();
    }
  }
  for (const std::string& name : json.value("structurally_unmeasured", Strings())) {
    published.facts.at(name).structurally_unmeasured = true;
  }
  for (const auto& entry : json.at("answers").items()) {
    published.answers[entry.key()] = GradeNamed(entry.value().get<std::string>());
  }
  return published;
}

}  // namespace

Study LoadStudy() {
  const Json json = LoadYaml(DataFolder() / "study.yaml", LoadSchema("study"));
  Study study{.citation = json.at("citation"),
              .setting = json.at("setting"),
              .beyond_its_scope = json.at("beyond_its_scope")};
  for (const Json& product : json.at("products")) {
    study.products.push_back(ParsePublished(product, json.at("derived")));
  }
  return study;
}

Facts FactsForRules(const Study& study, const PublishedProduct& product) {
  Facts facts = product.facts;
  facts.insert(product.derived.begin(), product.derived.end());
  for (const FactName& fact : FactNames()) {
    facts.try_emplace(fact.name, Contains(study.beyond_its_scope, fact.name)
                                     ? Fact{.high = 0}
                                     : Fact{.missing = {fact.name}});
  }
  return facts;
}

}  // namespace sm
