#include "tools/harden/hardened_file.h"

#include <fmt/format.h>

#include "matrices/declarations/list_additions.h"
#include "matrices/declarations/yaml_output.h"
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

}  // namespace

std::string FormatKeys(const Product& original, const Json& hardened) {
  return fmt::format("schema: 1\nextends: {0}\ndescription: {1}\n{2}", YamlWord(original.id),
                     YamlWord(original.id + ", hardened"),
                     FormatYaml(PatchBetween(original.document, hardened), kFileColumns));
}

std::string FormatHardenedFile(const Product& original, const RemedyBook& book,
                               const Hardening& hardening) {
  return Comment(
             "",
             fmt::format(
                 "Written by `sandbox-matrix harden {0}`. Run that again with --force when {0} or "
                 "its workspace changes.",
                 original.id)) +
         CommentOn("These were measured to help. After each is what it is known to break.",
                   RemediesApplied(hardening)) +
         CommentOn("Still open:", CellsStillOpen(book, hardening, false)) +
         FormatKeys(original, ApplyRemedies(original, hardening.choice).document);
}

}  // namespace sm
