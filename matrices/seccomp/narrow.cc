#include "matrices/seccomp/narrow.h"

#include <cerrno>
#include <map>
#include <set>

#include "matrices/seccomp/calls.h"

namespace sm {
namespace {

using CallsByName = std::map<std::string, ArgumentSet>;

bool LetsThrough(const Json& action) {
  return action == "SCMP_ACT_ALLOW" || action == "SCMP_ACT_LOG";
}

Json Refusal(Json rule) {
  rule.update({{"action", "SCMP_ACT_ERRNO"}, {"errnoRet", ENOSYS}});
  return rule;
}

Strings ConditionOf(const Json& rule, const char* pointer) {
  const Json list = rule.value(Json::json_pointer(pointer), Json());
  return list.is_array() ? list.get<Strings>() : Strings();
}

// As Docker reads the rule for a guest on x86-64 that has no capability.
bool Applies(const Json& rule) {
  const Strings only_on = ConditionOf(rule, "/includes/arches");
  return ConditionOf(rule, "/includes/caps").empty() &&
         (only_on.empty() || Contains(only_on, "amd64")) &&
         !Contains(ConditionOf(rule, "/excludes/arches"), "amd64");
}

// With the keys that an OCI configuration has.
Json PlainRules(const Json& policy) {
  Json rules = Json::array();
  for (Json rule : policy.value("syscalls", Json())) {
    if (!Applies(rule)) continue;
    if (!rule.value("name", "").empty()) rule["names"] = {rule["name"]};
    if (rule.value("args", Json()).empty()) rule.erase("args");
    for (const char* key : {"name", "includes", "excludes", "comment"}) rule.erase(key);
    rules.push_back(std::move(rule));
  }
  return rules;
}

CallsByName CallsOf(const Json& rules) {
  CallsByName calls;
  for (const Json& rule : rules) {
    for (const std::string& name : rule.value("names", Strings())) {
      ArgumentSet& set = calls[name];
      for (const ArgumentPattern& pattern : ArgumentsMatching(rule)) set.push_back(pattern);
      if (IsAnyArguments(set)) set = AnyArguments();
    }
  }
  return calls;
}

Json RulesWhere(bool lets_through, const Json& rules) {
  Json chosen = Json::array();
  std::copy_if(rules.begin(), rules.end(), std::back_inserter(chosen),
               [&](const Json& rule) { return LetsThrough(rule.at("action")) == lets_through; });
  return chosen;
}

void Subtract(const CallsByName& removed, CallsByName& calls) {
  for (const auto& [name, set] : removed) {
    if (calls.contains(name)) calls[name] = Without(calls[name], set);
  }
}

void AddAllowRules(const CallsByName& calls, Json& rules) {
  Strings whole;
  Json conditional = Json::array();
  for (const auto& [name, set] : calls) {
    if (IsAnyArguments(set)) {
      whole.push_back(name);
      continue;
    }
    for (const ArgumentPattern& pattern : set) {
      conditional.push_back(
          {{"action", "SCMP_ACT_ALLOW"}, {"names", {name}}, {"args", ConditionsOf(pattern)}});
    }
  }
  if (!whole.empty()) rules.push_back({{"action", "SCMP_ACT_ALLOW"}, {"names", whole}});
  rules.insert(rules.end(), conditional.begin(), conditional.end());
}

// libseccomp follows the first rule that has no condition, so one that only logs must go. It takes
// no second refusal of the same calls.
Json WithDenials(const Json& own_rules, const Json& denied) {
  const CallsByName calls = CallsOf(denied);
  Json rules = Json::array();
  for (Json rule : own_rules) {
    Strings names = rule.value("names", Strings());
    if (LetsThrough(rule.at("action"))) {
      std::erase_if(names, [&](const std::string& name) { return calls.contains(name); });
    }
    rule["names"] = names;
    if (!names.empty()) rules.push_back(std::move(rule));
  }
  CallsByName refused = CallsOf(RulesWhere(false, own_rules));
  for (Json rule : denied) {
    Strings names = rule.at("names");
    std::erase_if(names, [&](const std::string& name) {
      return Without(ArgumentsMatching(rule), refused[name]).empty();
    });
    rule["names"] = names;
    if (!names.empty()) rules.push_back(Refusal(rule));
  }
  return rules;
}

// For a policy that refuses by default. `own_allowed` is nothing if the product's allows by
// default.
Json ListedRules(const Json& own_rules, const std::optional<CallsByName>& own_allowed,
                 const Narrowing& narrowing, bool is_default_enosys) {
  CallsByName allowed = narrowing.allowed ? CallsOf(*narrowing.allowed) : own_allowed.value();
  if (own_allowed) {
    for (auto& [name, set] : allowed) {
      set = own_allowed->contains(name) ? Intersection(set, own_allowed->at(name)) : ArgumentSet();
    }
  }
  Json rules = RulesWhere(false, own_rules);
  CallsByName refused = CallsOf(rules);
  Subtract(refused, allowed);
  Subtract(CallsOf(narrowing.denied), allowed);
  // The C library needs ENOSYS here, and Docker 20.10 ignores the default's errno.
  std::set<std::string> lost = {"clone3"};
  if (own_allowed && !is_default_enosys) {
    for (const auto& [name, set] : *own_allowed) lost.insert(name);
  }
  std::erase_if(lost, [&](const std::string& name) {
    return !allowed[name].empty() || IsAnyArguments(refused[name]);
  });
  if (!lost.empty()) rules.push_back(Refusal({{"names", lost}}));
  AddAllowRules(allowed, rules);
  return rules;
}

}  // namespace

Json Narrowed(const Json& own, const Narrowing& narrowing) {
  Json policy = own.is_null() ? Json{{"defaultAction", "SCMP_ACT_ALLOW"}} : own;
  const Json own_rules = PlainRules(policy);
  policy.erase("archMap");
  policy["architectures"] = {"SCMP_ARCH_X86_64"};
  if (narrowing.keeps_32bit_entry) policy["architectures"].push_back("SCMP_ARCH_X86");

  std::optional<CallsByName> own_allowed;
  if (!LetsThrough(policy.at("defaultAction"))) {
    own_allowed = CallsOf(RulesWhere(true, own_rules));
  } else if (narrowing.allowed) {
    policy.update({{"defaultAction", "SCMP_ACT_ERRNO"}, {"defaultErrnoRet", ENOSYS}});
  } else {
    policy["syscalls"] = WithDenials(own_rules, narrowing.denied);
    return policy;
  }
  const bool is_default_enosys = policy["defaultAction"] == "SCMP_ACT_ERRNO" &&
                                 policy.value("defaultErrnoRet", Json()) == ENOSYS;
  policy["syscalls"] = ListedRules(own_rules, own_allowed, narrowing, is_default_enosys);
  return policy;
}

Json RulesFor(const Strings& names, const Json& rules) {
  Json kept = Json::array();
  for (Json rule : rules) {
    Strings own = rule.at("names");
    std::erase_if(own, [&](const std::string& name) { return !Contains(names, name); });
    rule["names"] = own;
    if (!own.empty()) kept.push_back(std::move(rule));
  }
  return kept;
}

}  // namespace sm
