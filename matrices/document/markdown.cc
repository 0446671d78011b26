// Renders a document as GitHub-flavoured Markdown.
#include <set>

#include <fmt/format.h>

#include "matrices/document/document.h"
#include "matrices/document/escape.h"

namespace sm {
namespace {

// GitHub drops a job summary of more than 1 MiB, so a longer report loses its end instead.
constexpr size_t kMaxMarkdownBytes = 1'000'000;

class MarkdownWriter {
 public:
  explicit MarkdownWriter(const Document& document) {
    for (const Block& block : document.blocks()) {
      for (const Item& item : block.items) {
        NoteLinks(item.text);
        for (const Line& detail : item.details) NoteLinks(detail);
      }
      for (const auto& row : block.table.rows) {
        for (const Line& cell : row) NoteLinks(cell);
      }
    }
  }

  std::string Render(const Block& block) const {
    switch (block.kind) {
      case Block::Kind::kHeading:
        return "## " + Inline(block.text) + "\n";
      case Block::Kind::kSubheading:
        return "### " + Inline(block.text) + "\n";
      case Block::Kind::kList:
        return RenderList(block.items);
      case Block::Kind::kTable:
        return RenderTable(block.table);
      default:
        return Inline(block.text) + "\n";
    }
  }

 private:
  void NoteLinks(const Line& line) {
    for (const Span& span : line) {
      if (!span.links_to.empty()) linked_.insert(span.links_to);
    }
  }

  std::string Inline(const Line& line) const {
    std::string result;
    for (const Span& span : line) {
      std::string text = EscapeMarkdown(span.text);
      if (span.tone == Tone::kCode) text = "<code>" + text + "</code>";
      if (span.tone == Tone::kStrong || span.tone == Tone::kBad || span.tone == Tone::kExposed) {
        text = fmt::format("**{}**", Trim(text));
      }
      if (!span.links_to.empty()) text = fmt::format("[{}](#{})", text, EscapeName(span.links_to));
      if (linked_.contains(span.anchor)) {
        result += fmt::format("<a name=\"{}\"></a>", EscapeName(span.anchor));
      }
      result += text;
    }
    return std::string(Trim(result));
  }

  std::string RenderList(const std::vector<Item>& items) const {
    std::string text;
    for (const Item& item : items) {
      text += "- " + Inline(item.text) + "\n";
      for (const Line& detail : item.details) text += "  - " + Inline(detail) + "\n";
    }
    return text;
  }

  std::string RenderTable(const Table& table) const {
    std::string text = "|";
    std::string rule = "|";
    for (const std::string& title : table.header) {
      text += " " + EscapeMarkdown(title) + " |";
      rule += "---|";
    }
    text += "\n" + rule + "\n";
    for (const auto& row : table.rows) {
      text += "|";
      for (const Line& cell : row) text += " " + Inline(cell) + " |";
      text += "\n";
    }
    return text;
  }

  std::set<std::string> linked_;
};

}  // namespace

std::string RenderMarkdown(const Document& document, std::string_view title) {
  const MarkdownWriter writer(document);
  std::string text = "# " + EscapeMarkdown(title) + "\n";
  for (const Block& block : document.blocks()) text += "\n" + writer.Render(block);
  if (text.size() > kMaxMarkdownBytes) {
    text.resize(text.rfind('\n', kMaxMarkdownBytes) + 1);
    text += "\n**Cut here to fit a job summary. The other formats have the rest.**\n";
  }
  return text;
}

}  // namespace sm
