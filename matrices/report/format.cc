#include "matrices/report/format.h"

#include <unistd.h>

#include <array>

#include "matrices/support/install.h"
#include "matrices/support/names.h"

namespace sm {
namespace {

constexpr std::array<std::string_view, 6> kFormatNames = {"terminal", "markdown", "html",
                                                          "csv",      "json",     "sarif"};

}  // namespace

Strings FormatNames() { return {kFormatNames.begin(), kFormatNames.end()}; }

Format FormatNamed(std::string_view name) {
  return EnumNamed<Format>(name, kFormatNames, "format");
}

bool WantsColour() {
  if (GetEnv("NO_COLOR")) return false;
  if (GetEnv("CLICOLOR_FORCE").value_or("0") != "0") return true;
  return isatty(STDOUT_FILENO) != 0 && GetEnv("TERM").value_or("dumb") != "dumb";
}

std::string RenderDocument(const Document& document, std::string_view title,
                           const Presentation& presentation) {
  if (presentation.format == Format::kMarkdown) return RenderMarkdown(document, title);
  if (presentation.format == Format::kHtml)
    return RenderHtmlPage(title, RenderHtmlBlocks(document));
  return RenderTerminal(document, presentation.colour);
}

}  // namespace sm
