#include "matrices/document/format.h"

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

std::string RenderJson(const Json& json) {
  // Printed in a CI job, "##[" in a string would be a command. This is the same JSON without one.
  const std::string text = json.dump(1, ' ', true, Json::error_handler_t::replace) + "\n";
  std::string inert;
  size_t copied = 0;
  for (size_t at = 0; (at = text.find("##", copied)) != std::string::npos; copied = at + 1) {
    inert.append(text, copied, at - copied).append("\\u0023");
  }
  return inert.append(text, copied);
}

}  // namespace sm
