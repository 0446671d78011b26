// Renders a document as HTML, and the page around it.
#include "matrices/document/html.h"

#include <array>

#include <fmt/format.h>

#include "matrices/document/escape.h"
#include "matrices/encoding/encoding.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

// The wrapper takes the focus, so that a wide table scrolls by keyboard.
std::string HtmlOf(const Table& table) {
  std::string html = R"(<div class="scroll" tabindex="0"><table><thead><tr>)";
  for (const std::string& title : table.header) {
    html += "<th scope=\"col\">" + EscapeHtml(title) + "</th>";
  }
  html += "</tr></thead><tbody>\n";
  for (const auto& row : table.rows) {
    html += "<tr><th scope=\"row\">" + RenderHtmlLine(row.front()) + "</th>";
    for (size_t i = 1; i < row.size(); ++i) html += "<td>" + RenderHtmlLine(row[i]) + "</td>";
    html += "</tr>\n";
  }
  return html + "</tbody></table></div>\n";
}

// How a content security policy names the one inline script or style that it allows.
std::string PolicyHash(const std::string& text) {
  return fmt::format("'sha256-{}'", EncodeBase64(Sha256(text)));
}

// A browser hashes the text after it has dropped carriage returns.
std::string ReadPageFile(const char* name) {
  std::string text = ReadFile(DataFolder() / "page" / name);
  std::erase(text, '\r');
  return text;
}

}  // namespace

std::string RenderHtmlLine(const Line& line) {
  constexpr std::array kTones = {"", "strong", "code", "muted", "good", "exposed", "bad"};
  std::string html;
  for (const Span& span : line) {
    std::string text = EscapeHtml(span.text);
    if (span.tone == Tone::kCode) {
      text = "<code>" + text + "</code>";
    } else if (span.tone != Tone::kPlain) {
      text = fmt::format("<span class=\"{}\">{}</span>", kTones.at(static_cast<size_t>(span.tone)),
                         text);
    }
    if (!span.anchor.empty()) html += "<span id=\"" + EscapeName(span.anchor) + "\"></span>";
    html += span.links_to.empty()
                ? text
                : fmt::format("<a href=\"#{}\">{}</a>", EscapeName(span.links_to), text);
  }
  return html;
}

std::string RenderHtmlList(const std::vector<Item>& items) {
  if (items.empty()) return "";
  std::string html = "<ul>\n";
  for (const Item& item : items) {
    html += "<li>" + RenderHtmlLine(item.text);
    for (const Line& detail : item.details) html += "<p>" + RenderHtmlLine(detail) + "</p>";
    html += "</li>\n";
  }
  return html + "</ul>\n";
}

std::string RenderHtmlBlock(const Block& block) {
  switch (block.kind) {
    case Block::Kind::kHeading:
      return "<h2>" + RenderHtmlLine(block.text) + "</h2>\n";
    case Block::Kind::kSubheading:
      return "<h3>" + RenderHtmlLine(block.text) + "</h3>\n";
    case Block::Kind::kList:
      return RenderHtmlList(block.items);
    case Block::Kind::kTable:
      return HtmlOf(block.table);
    case Block::Kind::kParagraph:
      break;
  }
  return "<p>" + RenderHtmlLine(block.text) + "</p>\n";
}

std::string RenderHtmlBlocks(const Document& document) {
  std::string html;
  for (const Block& block : document.blocks()) html += RenderHtmlBlock(block);
  return html;
}

std::string RenderHtmlFold(std::string_view summary, std::string_view markup) {
  if (markup.empty()) return "";
  return fmt::format("<details><summary>{}</summary>{}</details>\n", EscapeHtml(summary), markup);
}

std::string RenderHtmlPage(std::string_view title, std::string_view body) {
  const std::string style = ReadPageFile("matrix.css");
  const std::string script = ReadPageFile("matrix.js") + ReadPageFile("compare.js");
  return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src {0}; script-src {1}">
<title>{2}</title>
<style>{3}</style>
</head>
<body>
<main>
<h1>{2}</h1>
{4}</main>
<script type="module">{5}</script>
</body>
</html>
)",
                     PolicyHash(style), PolicyHash(script), EscapeHtml(title), style, body, script);
}

}  // namespace sm
