#include "matrices/gate/mounts.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace sm {
namespace {

constexpr std::array<std::string_view, 3> kAccessNames = {"hidden", "ro", "rw"};
constexpr std::array<std::string_view, 3> kFormerCovers = {"hidden", "a read-only mount",
                                                           "another mount"};

std::string_view NameOf(Access access) { return kAccessNames.at(static_cast<size_t>(access)); }

bool IsNamed(std::string_view path) {
  return path.starts_with("{workspace") || path.starts_with("{home}");
}

// Once a product no longer names a folder, nothing says where it lies. It may lie in any share that
// has the host's own path. What was below it is held only to a share of the root.
Share WidestShareAround(const std::string& point, const Shares& shares) {
  Share widest;
  for (const auto& [place, share] : shares) {
    const bool may_hold = place == "/" || (!IsNamed(place) && ParentPath(point).empty());
    if (may_hold && share.source == place) widest.access = std::max(widest.access, share.access);
  }
  return widest;
}

// Two shares of unknown source are taken for the same only at the same place.
bool IsGranted(const std::string& point, const Share& share, const Shares& before) {
  if (share.access != Access::kHidden && share.source.empty() && !before.contains(point)) {
    return false;
  }
  return IsWithin(share, ShareAt(before, point));
}

// Whether taking `gone` away shows or opens what lay beneath it. In an image, that is only the
// folder that it was mounted on, so the mode alone counts.
bool Uncovers(const std::string& point, const Share& gone, const Shares& after) {
  const auto beneath = Enclosing(after, point);
  if (beneath == after.end()) {
    return IsNamed(point) && WidestShareAround(point, after).access > gone.access;
  }
  const Share now = ShareAt(after, point);
  const bool is_image = beneath->first == "/" && beneath->second.source != "/";
  return is_image ? now.access > gone.access : !IsWithin(now, gone);
}

}  // namespace

bool IsWithin(const Share& share, const Share& allowed) {
  return share.access == Access::kHidden ||
         (share.access <= allowed.access && share.source == allowed.source &&
          std::ranges::includes(share.restrictions, allowed.restrictions));
}

std::string_view ParentPath(std::string_view path) {
  const size_t slash = path.rfind('/');
  if (slash == std::string_view::npos || path == "/") return {};
  return path.substr(0, std::max<size_t>(slash, 1));
}

std::string Rebased(std::string_view path, std::string_view from, std::string_view to) {
  if (path == from) return std::string(to);
  return fmt::format("{}{}", to == "/" ? "" : to, path.substr(from == "/" ? 0 : from.size()));
}

std::string FormatShare(const std::string& point, const Share& share) {
  std::string item = fmt::format("{} {}", point, NameOf(share.access));
  if (!share.source.empty()) item += " from " + share.source;
  if (share.restrictions.empty()) return item;
  return fmt::format("{} ({})", item,
                     Join({share.restrictions.begin(), share.restrictions.end()}, ","));
}

Shares TakeShares(Strings& items) {
  Shares shares;
  std::erase_if(items, [&](const std::string& item) {
    if (!item.starts_with('/') && !IsNamed(item)) return false;
    Strings words = Split(item, " ");
    Strings restrictions;
    if (words.back().starts_with('(') && words.back().ends_with(')')) {
      restrictions = Split(words.back(), "(,)");
      words.pop_back();
    }
    const bool has_source = words.size() == 4 && words[2] == "from";
    if (words.size() != 2 && !has_source) return false;
    const auto* const name = std::ranges::find(kAccessNames, words[1]);
    if (name == kAccessNames.end()) return false;
    // A second entry for one place stays a plain item, and so is not lost.
    const Share share{static_cast<Access>(name - kAccessNames.begin()),
                      has_source ? words[3] : "",
                      {restrictions.begin(), restrictions.end()}};
    return shares.emplace(words[0], share).second;
  });
  return shares;
}

Shares::const_iterator Enclosing(const Shares& shares, std::string_view path) {
  for (; !path.empty(); path = ParentPath(path)) {
    if (const auto found = shares.find(path); found != shares.end()) return found;
  }
  return shares.end();
}

Share ShareAt(const Shares& shares, std::string_view path) {
  const auto entry = Enclosing(shares, path);
  if (entry == shares.end()) return {};
  const auto& [point, share] = *entry;
  return {share.access, share.source.empty() ? "" : Rebased(path, point, share.source),
          share.restrictions};
}

Strings WiderShares(const Shares& before, const Shares& after) {
  Strings wider;
  for (const auto& [point, share] : after) {
    if (!IsGranted(point, share, before)) wider.push_back(FormatShare(point, share));
  }
  for (const auto& [point, share] : before) {
    if (after.contains(point) || !Uncovers(point, share, after)) continue;
    const bool is_placed = Enclosing(after, point) != after.end();
    const Share now = is_placed ? ShareAt(after, point) : WidestShareAround(point, after);
    wider.push_back(fmt::format("{} (was {})", FormatShare(point, {now.access, now.source}),
                                kFormerCovers.at(static_cast<size_t>(share.access))));
  }
  return wider;
}

}  // namespace sm
