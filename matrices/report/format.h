#pragma once

#include <string>
#include <string_view>

#include "matrices/report/document.h"
#include "matrices/support/text.h"

namespace sm {

enum class Format { kTerminal, kMarkdown, kHtml, kCsv, kJson, kSarif };

Strings FormatNames();
Format FormatNamed(std::string_view name);

struct Presentation {
  Format format = Format::kTerminal;
  bool colour = false;
};

// Never with NO_COLOR; else if CLICOLOR_FORCE is set or standard output is a capable terminal.
bool WantsColour();

// For the three formats that people read.
std::string RenderDocument(const Document& document, std::string_view title,
                           const Presentation& presentation);

}  // namespace sm
