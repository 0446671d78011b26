// Keeps foreign text, from a guest, an advisory or a results file, as text in each format.
// Each function first makes it Legible.
#pragma once

#include <string>
#include <string_view>

namespace sm {

// For an element's content or a quoted attribute.
std::string EscapeHtml(std::string_view text);

// No markup, table break, link, mention or emoji code survives.
std::string EscapeMarkdown(std::string_view text);

// One RFC 4180 field. What a spreadsheet would take for a formula gets an apostrophe before it.
std::string EscapeCsv(std::string_view text);

// For a SARIF message, where brackets make links and braces make placeholders.
std::string EscapeSarif(std::string_view text);

// Letters, digits and ".-_" stay, and the rest is percent-encoded: safe as an id or in a URL.
std::string EscapeName(std::string_view text);

}  // namespace sm
