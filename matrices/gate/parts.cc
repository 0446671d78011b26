#include "matrices/gate/parts.h"

#include <unordered_set>

#include <fmt/format.h>

#include "matrices/gate/mounts.h"

namespace sm {

Strings WiderItems(Strings before, Strings after) {
  Strings wider = WiderShares(TakeShares(before), TakeShares(after));
  const std::unordered_set<std::string_view> known(before.begin(), before.end());
  for (std::string& item : after) {
    if (!known.contains(item)) wider.push_back(std::move(item));
  }
  return wider;
}

Strings LooserLimits(const Limits& before, const Limits& after) {
  Strings looser;
  for (const auto& [name, then] : before) {
    const auto now = after.find(name);
    if (now == after.end()) {
      looser.push_back(fmt::format("{} unlimited (was {})", name, then));
    } else if (now->second > then) {
      looser.push_back(fmt::format("{} {} (was {})", name, now->second, then));
    }
  }
  return looser;
}

Strings TighterLimits(const Limits& before, const Limits& after) {
  Strings tighter;
  for (const auto& [name, now] : after) {
    const auto then = before.find(name);
    if (then != before.end() && now < then->second) {
      tighter.push_back(fmt::format("{} {} (was {})", name, now, then->second));
    }
  }
  return tighter;
}

Strings ListParts(Strings items, const Limits& limits) {
  for (const auto& [name, size] : limits) items.push_back(fmt::format("{} {}", name, size));
  return items;
}

}  // namespace sm
