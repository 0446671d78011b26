#include "matrices/seccomp/calls.h"

#include <bit>
#include <optional>
#include <set>

#include "matrices/support/error.h"
#include "matrices/support/text.h"

namespace sm {
namespace {

constexpr uint64_t kAllBits = ~uint64_t{0};

ArgumentPattern PatternOn(size_t index, BitPattern bits) {
  ArgumentPattern pattern;
  pattern.at(index) = bits;
  return pattern;
}

// A smaller number agrees with `bound` down to one of its set bits, and lacks that.
ArgumentSet Below(size_t index, uint64_t bound) {
  ArgumentSet set;
  for (uint64_t bit = 1; bit != 0; bit <<= 1) {
    const uint64_t mask = ~(bit - 1);
    if ((bound & bit) != 0) set.push_back(PatternOn(index, {mask, bound & mask & ~bit}));
  }
  return set;
}

ArgumentSet Satisfying(const Json& condition) {
  const size_t index = condition.at("index");
  if (index >= ArgumentPattern().size()) Fail("a seccomp rule names the argument {}", index);
  const uint64_t value = condition.value("value", uint64_t{0});
  const std::string op = condition.at("op");
  const ArgumentSet equal = {PatternOn(index, {kAllBits, value})};
  if (op == "SCMP_CMP_MASKED_EQ") {
    return {PatternOn(index, {value, condition.value("valueTwo", uint64_t{0}) & value})};
  }
  ArgumentSet up_to = Below(index, value);
  up_to.push_back(equal.front());
  if (op == "SCMP_CMP_EQ") return {equal.front()};
  if (op == "SCMP_CMP_NE") return Without(AnyArguments(), equal);
  if (op == "SCMP_CMP_LT") return Below(index, value);
  if (op == "SCMP_CMP_LE") return up_to;
  if (op == "SCMP_CMP_GE") return Without(AnyArguments(), Below(index, value));
  if (op == "SCMP_CMP_GT") return Without(AnyArguments(), up_to);
  Fail("a seccomp rule has the unknown comparison '{}'", Printable(op, 40));
}

std::optional<ArgumentPattern> Overlap(ArgumentPattern first, const ArgumentPattern& second) {
  for (size_t i = 0; i < first.size(); ++i) {
    if (((first[i].value ^ second[i].value) & first[i].mask & second[i].mask) != 0) {
      return std::nullopt;
    }
    first[i] = {first[i].mask | second[i].mask, first[i].value | second[i].value};
  }
  return first;
}

// Each piece differs from `removed` in one further bit, from the highest down, so none overlap.
void AddRemainder(ArgumentPattern pattern, const ArgumentPattern& removed, ArgumentSet& pieces) {
  if (!Overlap(pattern, removed)) return pieces.push_back(pattern);
  for (size_t i = 0; i < pattern.size(); ++i) {
    while (const uint64_t bit = std::bit_floor(removed[i].mask & ~pattern[i].mask)) {
      pattern[i].mask |= bit;
      pieces.push_back(pattern);
      pieces.back()[i].value |= bit & ~removed[i].value;
      pattern[i].value |= bit & removed[i].value;
    }
  }
}

}  // namespace

ArgumentSet AnyArguments() { return {ArgumentPattern()}; }

bool IsAnyArguments(const ArgumentSet& set) { return Contains(set, ArgumentPattern()); }

ArgumentSet ArgumentsMatching(const Json& rule) {
  const Json conditions = rule.value("args", Json());
  std::set<size_t> indices;
  ArgumentSet all = AnyArguments();
  ArgumentSet any;
  for (const Json& condition : conditions) {
    const ArgumentSet one = Satisfying(condition);
    indices.insert(condition["index"].get<size_t>());
    all = Intersection(all, one);
    any.insert(any.end(), one.begin(), one.end());
  }
  return indices.size() < conditions.size() ? any : all;
}

ArgumentSet Intersection(const ArgumentSet& first, const ArgumentSet& second) {
  ArgumentSet common;
  for (const ArgumentPattern& one : first) {
    for (const ArgumentPattern& other : second) {
      const auto overlap = Overlap(one, other);
      if (overlap && !Contains(common, *overlap)) common.push_back(*overlap);
    }
  }
  return common;
}

ArgumentSet Without(ArgumentSet set, const ArgumentSet& removed) {
  for (const ArgumentPattern& hole : removed) {
    ArgumentSet pieces;
    for (const ArgumentPattern& pattern : set) AddRemainder(pattern, hole, pieces);
    set = std::move(pieces);
  }
  return set;
}

Json ConditionsOf(const ArgumentPattern& pattern) {
  Json conditions = Json::array();
  for (size_t index = 0; index < pattern.size(); ++index) {
    const auto [mask, value] = pattern[index];
    if (mask == kAllBits) {
      conditions.push_back({{"index", index}, {"op", "SCMP_CMP_EQ"}, {"value", value}});
    } else if (mask != 0) {
      conditions.push_back(
          {{"index", index}, {"op", "SCMP_CMP_MASKED_EQ"}, {"value", mask}, {"valueTwo", value}});
    }
  }
  return conditions;
}

}  // namespace sm
