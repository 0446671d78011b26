#include "tools/harden/hardened_file.h"

#include <fmt/format.h>

#include "matrices/declarations/list_additions.h"
#include "matrices/declarations/yaml_output.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "matrices/support/legible.h"
#include "tools/harden/outcome.h"

namespace sm {
namespace {

constexpr size_t kFileColumns = 118;

std::string Comment(const std::string& lead, const std::string& text) {
  Strings lines = {"#" + lead};
  for (const std::string& word : Split(Legible(text))) {
    if (lines.back().size() + word.size() >= kFileColumns)
      lines.push_back("#" + std::string(lead.size(), ' '));
    lines.back() += " " + word;
  }
  return Join(lines, "\n") + "\n";
}

std::string CommentOn(const std::string& heading, const std::vector<Explained>& groups) {
  std::string text = groups.empty() ? "" : Comment("", heading);
  for (const Explained& group : groups)
    text += Comment(" -", Join(group.names) + ": " + group.why.what);
  return text;
}

// The loader filled these in. Put back, they let the file move with its folder and with the suite.
void RestorePlaceholders(Json& value, const std::string& config) {
  if (value.is_structured()) {
    for (Json& member : value) RestorePlaceholders(member, config);
  }
  if (!value.is_string()) return;
  std::string text = value;
  const size_t start = (text + "/").find(config + "/");
  const bool begins_path = start == 0 || (start != std::string::npos &&
                                          Contains(std::string_view("=:"), text[start - 1]));
  if (begins_path) text.replace(start, config.size(), "{config}");
  value = value == LauncherProgram().string() ? "{launcher}" : text;
}

}  // namespace

std::string FormatKeys(const Settings& settings, const Product& original, const Json& hardened) {
  Json patch = PatchBetween(original.document, hardened);
  RestorePlaceholders(patch, ResolvedPath(settings.config.value()));
  return fmt::format("schema: 1\nextends: {}\ndescription: {}\n{}", YamlWord(original.id),
                     YamlWord(original.id + ", hardened"), FormatYaml(patch, kFileColumns));
}

std::string FormatHardenedFile(const Settings& settings, const Product& original,
                               const RemedyBook& book, const Hardening& hardening) {
  return Comment("",
                 fmt::format("Written by `sandbox-matrix harden {0}`. When {0} or its workspace "
                             "changes, run that again with the same options and --force.",
                             original.id)) +
         CommentOn("These were measured to help. After each is what it is known to break.",
                   RemediesApplied(hardening)) +
         CommentOn("Still open:", CellsStillOpen(book, hardening, false)) +
         FormatKeys(settings, original, ApplyRemedies(original, hardening.choice).document);
}

}  // namespace sm
