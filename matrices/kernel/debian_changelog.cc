#include "matrices/kernel/debian_changelog.h"

#include <algorithm>
#include <cstring>

namespace sm {
namespace {

// Much faster than find, on this much text.
const char* FindInText(std::string_view text, std::string_view part) {
  return static_cast<const char*>(memmem(text.data(), text.size(), part.data(), part.size()));
}

// Each ends with its maintainer's line.
std::vector<std::string_view> SplitEntries(std::string_view text) {
  std::vector<std::string_view> entries;
  while (!Trim(text).empty()) {
    const char* const trailer = FindInText(text, "\n -- ");
    const size_t end =
        trailer == nullptr ? text.size() : text.find('\n', trailer - text.data() + 1);
    entries.push_back(text.substr(0, end));
    text.remove_prefix(entries.back().size());
  }
  return entries;
}

// The signed package writes 6.1.170-3 as 6.1.170+3.
std::string WithoutSigningMark(std::string version) {
  const size_t plus = version.find('+');
  if (version.find('-') == std::string::npos && plus != std::string::npos) version[plus] = '-';
  return version;
}

std::string VersionOfEntry(std::string_view entry) {
  const Strings parts = Split(Trim(entry).substr(0, Trim(entry).find('\n')), "()");
  return parts.size() < 2 ? "" : WithoutSigningMark(parts[1]);
}

}  // namespace

KernelChangelog::KernelChangelog(std::string_view text, const std::string& running_version)
    : entries_(SplitEntries(text)) {
  const auto running = std::ranges::find(entries_, running_version, VersionOfEntry);
  if (running != entries_.begin() && running != entries_.end()) {
    newer_version_ = VersionOfEntry(entries_.front());
  }
  entries_.erase(entries_.begin(), running);
}

// The upload after a fix is read too, since it can undo the fix without naming it.
ChangelogClaim KernelChangelog::ClaimOn(const std::string& id) const {
  std::string excerpt;
  size_t next_unread = 0;
  for (size_t i = 0; i < entries_.size(); ++i) {
    if (FindInText(entries_[i], id) == nullptr) continue;
    if (i > next_unread) excerpt += entries_[i - 1];
    excerpt += entries_[i];
    next_unread = i + 1;
  }
  return ReadChangelog(excerpt, {id});
}

}  // namespace sm
