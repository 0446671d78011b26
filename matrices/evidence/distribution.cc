#include "matrices/evidence/distribution.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "matrices/support/text.h"

namespace sm {
namespace {

bool BeginsWithDigit(std::string_view text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text.front())) != 0;
}

// A tilde sorts before the end, the end before letters, and letters before the rest.
int TakeWeight(std::string_view& text) {
  if (text.empty() || BeginsWithDigit(text)) return 0;
  const auto c = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (c == '~') return -1;
  return std::isalpha(c) != 0 ? c : c + 256;
}

// A number of any length, in a form that sorts by its value.
std::pair<size_t, std::string_view> TakeDigits(std::string_view& text) {
  while (text.starts_with('0')) text.remove_prefix(1);
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return {digits.size(), digits};
}

std::weak_ordering CompareDebianParts(std::string_view a, std::string_view b) {
  while (!a.empty() || !b.empty()) {
    const int weight = TakeWeight(a);
    if (const auto order = weight <=> TakeWeight(b); order != 0) return order;
    if (weight != 0) continue;
    if (const auto order = TakeDigits(a) <=> TakeDigits(b); order != 0) return order;
  }
  return std::weak_ordering::equivalent;
}

// The epoch, the upstream version and the revision.
std::array<std::string_view, 3> DebianParts(std::string_view text) {
  std::string_view epoch;
  if (const size_t colon = text.find(':'); colon != std::string_view::npos) {
    epoch = text.substr(0, colon);
    text.remove_prefix(colon + 1);
  }
  const size_t dash = text.rfind('-');
  return {epoch, text.substr(0, dash), dash == std::string_view::npos ? "" : text.substr(dash + 1)};
}

}  // namespace

std::weak_ordering CompareDebianVersions(std::string_view a, std::string_view b) {
  const auto first = DebianParts(a);
  const auto second = DebianParts(b);
  return std::lexicographical_compare_three_way(first.begin(), first.end(), second.begin(),
                                                second.end(), CompareDebianParts);
}

std::string ReleaseOfEcosystem(const std::string& ecosystem) {
  const Strings words = Split(ecosystem, ": ");
  const auto release = std::find_if(words.begin(), words.end(), BeginsWithDigit);
  return release == words.end() ? "" : *release;
}

bool PackageRange::Holds(std::string_view version) const {
  return (introduced.empty() || CompareDebianVersions(version, introduced) >= 0) &&
         (fixed.empty() || CompareDebianVersions(version, fixed) < 0) &&
         (last_affected.empty() || CompareDebianVersions(version, last_affected) <= 0);
}

bool PackageRange::MayConcern(const Package& package) const {
  if (package.distribution.empty()) return true;
  const std::string name = Lowered(ecosystem.substr(0, ecosystem.find(':')));
  const std::string host = Lowered(package.distribution);
  if (!host.starts_with(name) && !(name == "suse" && host.starts_with("sle"))) return false;
  const std::string release = ReleaseOfEcosystem(ecosystem);
  return release.empty() || package.release.empty() ||
         (package.release + ".").starts_with(release + ".");
}

bool PackageRange::Decides(const Package& package) const {
  return package.is_dpkg && !package.distribution.empty() && !package.release.empty() &&
         ReleaseOfEcosystem(ecosystem) == package.release && MayConcern(package);
}

}  // namespace sm
