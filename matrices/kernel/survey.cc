#include "matrices/kernel/survey.h"

#include <algorithm>

#include <fmt/format.h>

#include "matrices/kernel/debian_changelog.h"
#include "matrices/kernel/upstream.h"

namespace sm {
namespace {

Assessment AssessOnDebian(const KernelCve& cve, const Version& upstream,
                          const KernelChangelog& changelog) {
  Assessment assessment = AssessUpstream(cve, upstream);
  if (!assessment.is_open()) return assessment;
  if (!changelog.covers_running()) {
    return {Status::kPossiblyAffected, assessment.why + "; Debian may have added the fix",
            assessment.fixed_in};
  }
  const ChangelogClaim claim = changelog.ClaimOn(cve.id);
  if (claim.kind == ChangelogClaim::Kind::kSilent) return assessment;
  if (claim.kind == ChangelogClaim::Kind::kFixed) {
    return {Status::kFixed, "the package's changelog names the fix"};
  }
  return {Status::kPossiblyAffected, "the package's changelog names it, but not plainly as fixed",
          assessment.fixed_in};
}

// Ubuntu leaves out a package that is not affected, but also one that it no longer looks after.
Assessment AssessOmittedPackage(const KernelCve& cve, const KernelBuild& build) {
  const std::string release = build.ubuntu_package.substr(0, build.ubuntu_package.find('/') + 1);
  const bool names_release = std::ranges::any_of(
      cve.ubuntu, [&](const auto& package) { return package.first.starts_with(release); });
  const Assessment base = build.upstream ? AssessUpstream(cve, *build.upstream) : Assessment();
  if (base.status == Status::kFixed || (base.status == Status::kNotAffected && names_release)) {
    return {base.status, base.why + ", and Ubuntu's record does not list this package"};
  }
  return {Status::kPossiblyAffected, "Ubuntu's record says nothing of this package"};
}

Assessment AssessOnUbuntu(const KernelCve& cve, const KernelBuild& build) {
  if (build.ubuntu_package.empty() || build.package_version.empty()) {
    return {Status::kPossiblyAffected, "the kernel's package is not known"};
  }
  if (cve.ubuntu.empty()) return {Status::kPossiblyAffected, "Ubuntu's record is not imported"};
  const auto found = cve.ubuntu.find(build.ubuntu_package);
  if (found == cve.ubuntu.end()) return AssessOmittedPackage(cve, build);
  // Ubuntu Pro may list the same package again, with a fix of its own.
  std::map<std::string, bool> is_affected_in;
  std::string fix;
  for (const PackageRange& range : found->second) {
    const bool holds = range.Holds(build.package_version);
    is_affected_in[range.ecosystem] |= holds;
    if (holds && !range.fixed.empty()) fix = range.fixed;
  }
  const auto affected = std::ranges::count_if(is_affected_in, [](auto& one) { return one.second; });
  if (affected == 0) return {Status::kFixed, "Ubuntu's record clears this version"};
  if (affected < std::ssize(is_affected_in)) {
    return {Status::kPossiblyAffected, "Ubuntu's entries for this package disagree", fix};
  }
  return {Status::kAffected, fix.empty() ? "Ubuntu has no fix yet" : "Ubuntu fixed it in " + fix,
          fix};
}

Assessment AssessOnBuild(const KernelCve& cve, const KernelBuild& build,
                         const KernelChangelog& changelog) {
  if (MatchesAny(build.release, cve.fixed_on)) {
    return {Status::kFixed, "your evidence says that this kernel has the fix"};
  }
  switch (build.maker) {
    case KernelBuild::Maker::kUpstream:
      return AssessUpstream(cve, build.upstream.value());
    case KernelBuild::Maker::kDebian:
      return AssessOnDebian(cve, build.upstream.value(), changelog);
    case KernelBuild::Maker::kUbuntu:
      return AssessOnUbuntu(cve, build);
    case KernelBuild::Maker::kOtherVendor:
      break;
  }
  return {Status::kPossiblyAffected, "the vendor's backports cannot be read"};
}

// Empty unless the statuses lack something that this kind of kernel needs.
std::string NoteOnMaker(const KernelCveList& list, const KernelBuild& build,
                        const KernelChangelog& changelog) {
  using enum KernelBuild::Maker;
  if (build.maker == kDebian && !changelog.covers_running()) {
    return "the running package's changelog was not found, so Debian's own fixes are not seen";
  }
  if (build.maker == kUbuntu && build.ubuntu_package.empty()) {
    return "dpkg does not know the running kernel's package, so Ubuntu's records cannot be applied";
  }
  const auto missing =
      std::ranges::count_if(list.cves, [](auto& cve) { return cve.ubuntu.empty(); });
  if (build.maker == kUbuntu && missing > 0) {
    return fmt::format(
        "Ubuntu's backports are unknown for {} CVEs; `sandbox-matrix evidence update` gets them",
        missing);
  }
  if (build.maker != kOtherVendor) return "";
  return "this vendor's backports cannot be read, so its kernel is possibly affected by every CVE "
         "until your evidence says `fixed_on`";
}

// Releases compare by their numbers, so another flavour of the same one is not newer.
std::string NewerInstalled(const KernelBuild& build, const KernelChangelog& changelog) {
  const auto numbers = [](const std::string& release) {
    std::string text = release.substr(0, release.find_first_not_of("0123456789.-"));
    std::ranges::replace(text, '-', '.');
    return text.substr(0, text.find_last_not_of('.') + 1);
  };
  std::string newest = build.release;
  for (const std::string& release : build.installed) {
    if (CompareDebianVersions(numbers(release), numbers(newest)) > 0) newest = release;
  }
  return newest == build.release ? changelog.newer_version() : newest;
}

Strings NotesOn(const KernelCveList& list, const KernelBuild& build,
                const KernelChangelog& changelog) {
  Strings notes;
  if (const std::string newer = NewerInstalled(build, changelog); !newer.empty()) {
    notes.push_back(
        fmt::format("a newer kernel, {}, is installed but not running", Printable(newer, 80)));
  }
  if (const std::string note = NoteOnMaker(list, build, changelog); !note.empty()) {
    notes.push_back(note);
  }
  if (const auto known = build.upstream ? NewestKnownBefore(list, *build.upstream) : std::nullopt) {
    notes.push_back(fmt::format(
        "this kernel is newer than the evidence, which reaches {}, so later flaws and fixes are "
        "not known",
        known->text));
  }
  return notes;
}

}  // namespace

std::vector<const SurveyedCve*> KernelSurvey::Unfixed() const {
  std::vector<const SurveyedCve*> unfixed;
  for (const SurveyedCve& one : cves) {
    if (one.assessment.is_open()) unfixed.push_back(&one);
  }
  return unfixed;
}

KernelSurvey SurveyKernel(KernelCveList list, KernelBuild build) {
  const std::string text = std::exchange(build.changelog, std::nullopt).value_or("");
  const KernelChangelog changelog(text, build.package_version);
  KernelSurvey survey{.build = build,
                      .known_through = list.known_through,
                      .notes = NotesOn(list, build, changelog)};
  for (KernelCve& cve : list.cves) {
    Assessment assessment = AssessOnBuild(cve, build, changelog);
    survey.cves.push_back({std::move(cve), std::move(assessment)});
  }
  return survey;
}

}  // namespace sm
