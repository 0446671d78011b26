#include "tools/evidence/kernel_listing.h"

#include <map>

#include <fmt/format.h>

namespace sm {
namespace {

constexpr int kKernelListingSchema = 1;
constexpr const char* kLabelNote =
    "entry points are model-labelled, and no person has reviewed them";

std::string ListingLine(const SurveyedCve& one) {
  const KernelCve& cve = one.cve;
  return fmt::format("{:<15} {:<17} {:<3} {:<16} {}\n", cve.id, NameOf(one.assessment.status),
                     cve.kev.empty() ? "" : "KEV",
                     cve.entry_point.empty() ? "unknown" : cve.entry_point,
                     Printable(one.assessment.why));
}

}  // namespace

std::string KernelListingText(const KernelSurvey& survey) {
  std::string text;
  Strings counts;
  for (const Status status :
       {Status::kNotAffected, Status::kFixed, Status::kPossiblyAffected, Status::kAffected}) {
    size_t count = 0;
    for (const SurveyedCve& one : survey.cves) {
      if (one.assessment.status != status) continue;
      text += ListingLine(one);
      ++count;
    }
    counts.insert(counts.begin(), fmt::format("{} {}", count, NameOf(status)));
  }
  text +=
      fmt::format("\nLinux {}, against the {} CVEs listed on {}:\n  {}\n", Describe(survey.build),
                  survey.cves.size(), survey.known_through, Join(counts));
  for (const std::string& note : survey.notes) text += fmt::format("note: {}\n", note);
  return text + fmt::format("note: {}\n", kLabelNote) +
         "To see which of them each sandbox leaves within reach: sandbox-matrix run -- -R "
         "host-kernel\n";
}

Json KernelListingJson(const KernelSurvey& survey) {
  Json cves = Json::array();
  for (const auto& [cve, assessment] : survey.cves) {
    Json row = {{"id", cve.id},
                {"status", NameOf(assessment.status)},
                {"why", assessment.why},
                {"in_kev", !cve.kev.empty()},
                {"sources", cve.sources}};
    for (const auto& [key, text] :
         std::map<std::string, std::string>{{"fixed_in", assessment.fixed_in},
                                            {"in_kev_since", cve.kev},
                                            {"subsystem", cve.subsystem},
                                            {"entry_point", cve.entry_point},
                                            {"capability", cve.capability},
                                            {"module", cve.module}}) {
      if (!text.empty()) row[key] = text;
    }
    cves.push_back(std::move(row));
  }
  const KernelBuild& build = survey.build;
  return {{"schema", kKernelListingSchema},
          {"release", build.release},
          {"upstream", build.upstream ? Json(build.upstream->text) : Json()},
          {"package_version", build.package_version.empty() ? Json() : Json(build.package_version)},
          {"known_through", survey.known_through},
          {"notes", Concatenate(survey.notes, {kLabelNote})},
          {"cves", cves}};
}

}  // namespace sm
