#include "matrices/kernel/build.h"

#include <cctype>

#include "matrices/support/error.h"

namespace sm {
namespace {

// These number their packages, and still follow upstream's stable releases: Fedora, ELRepo, the
// long-term kernels of Alpine and Arch, and Debian 13 should its `uname -v` not say so.
const Strings& ReleasesThatFollowUpstream() {
  static const Strings patterns = {"*.fc[0-9]*", "*.elrepo.*", "*-[0-9]-lts", "*-[0-9]-virt",
                                   "*+deb[0-9]*"};
  return patterns;
}

// Splits "6.8.0-rc3-mine" into upstream's part and the rest.
std::pair<std::string, std::string> SplitRelease(const std::string& release) {
  size_t end = release.find_first_not_of("0123456789.");
  if (end != std::string::npos && release.compare(end, 3, "-rc") == 0) {
    end = release.find_first_not_of("0123456789", end + 3);
  }
  return {release.substr(0, end), end == std::string::npos ? "" : release.substr(end)};
}

// As in "5.14.0-427.el9", where the numbers before the dash stay while the code moves on.
bool HasPackageNumber(const std::string& rest) {
  return rest.size() > 1 && rest[0] == '-' &&
         std::isdigit(static_cast<unsigned char>(rest[1])) != 0;
}

// The word after `mark`, or nothing.
std::string WordAfter(const std::string& text, const std::string& mark) {
  const Strings words = Split(text);
  const auto place = std::ranges::find(words, mark);
  return words.end() - place > 1 ? *(place + 1) : "";
}

// Debian writes 6.13~rc7-1~exp1 and 6.1.195-1.
std::optional<Version> UpstreamOfDebian(const std::string& package_version) {
  std::string text = package_version.substr(0, package_version.rfind('-'));
  std::ranges::replace(text, '~', '-');
  return ParseRelease(text.substr(text.find(':') + 1));
}

// The signature reads "Ubuntu 6.8.0-100.100-generic 6.8.12".
KernelBuild UbuntuKernel(const std::string& release, const std::string& signature) {
  KernelBuild build{.release = release, .maker = KernelBuild::Maker::kUbuntu};
  const Strings words = Split(signature);
  if (words.size() != 3 || words[0] != "Ubuntu") return build;
  build.package_version = words[1].substr(0, words[1].find('-', words[1].find('-') + 1));
  build.upstream = ParseRelease(words[2]);
  return build;
}

}  // namespace

KernelBuild IdentifyKernel(const std::string& release, const std::string& version,
                           const std::string& signature) {
  using enum KernelBuild::Maker;
  if (signature.starts_with("Ubuntu") || version.find("Ubuntu") != std::string::npos) {
    return UbuntuKernel(release, signature);
  }
  const std::string debian = WordAfter(version, "Debian");
  if (const auto upstream = UpstreamOfDebian(debian)) return {release, kDebian, upstream, debian};
  const auto [numbers, rest] = SplitRelease(release);
  const std::optional<Version> upstream = ParseRelease(numbers);
  const bool is_vendors = HasPackageNumber(rest) || MatchesAny(rest, {"*.el[0-9]*"});
  if (!upstream || (is_vendors && !MatchesAny(release, ReleasesThatFollowUpstream()))) {
    return {release, kOtherVendor};
  }
  return {release, kUpstream, upstream};
}

KernelBuild UpstreamKernel(const std::string& typed) {
  const std::string text(Trim(typed));
  const std::optional<Version> release = ParseRelease(text);
  if (release && text.find('.') != std::string::npos && !release->is_dated()) {
    return {text, KernelBuild::Maker::kUpstream, release};
  }
  Fail(
      "'{}' is not an upstream version such as 6.12.85 or 7.0-rc3. A distribution's own numbers do "
      "not say what is fixed; on Debian, `uname -v` has the upstream version",
      Printable(text, 60));
}

std::string Describe(const KernelBuild& build) {
  if (build.package_version.empty()) return Printable(build.release, 80);
  return Printable(fmt::format("{} ({}'s {})", build.release,
                               build.maker == KernelBuild::Maker::kDebian ? "Debian" : "Ubuntu",
                               build.package_version),
                   160);
}

}  // namespace sm
