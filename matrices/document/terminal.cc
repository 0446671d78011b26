// Renders a document in 80 columns.
#include "matrices/document/terminal.h"

#include <algorithm>
#include <array>
#include <numeric>

#include <fmt/format.h>

#include "matrices/support/inert.h"
#include "matrices/support/legible.h"

namespace sm {
namespace {

constexpr size_t kColumnGap = 2;
constexpr size_t kWidestRowName = 44;
constexpr size_t kWidestSplitColumn = 22;

// One character of the screen.
struct Glyph {
  std::string bytes;
  Tone tone;

  // Some characters of three bytes and more are double-width; assuming all are keeps the limit.
  size_t width() const {
    if (bytes.starts_with('\\')) return bytes.size();
    return bytes.size() > 2 ? 2 : 1;
  }
};

using Glyphs = std::vector<Glyph>;

Glyphs ToGlyphs(const Line& line) {
  Glyphs glyphs;
  for (const Span& span : line) {
    for (const char c : Legible(span.text)) {
      const bool continues = (static_cast<unsigned char>(c) & 0xc0) == 0x80;
      if (!continues) glyphs.push_back({"", span.tone});
      glyphs.back().bytes += c;
    }
  }
  return glyphs;
}

size_t WidthOf(const Glyphs& glyphs) {
  size_t width = 0;
  for (const Glyph& glyph : glyphs) width += glyph.width();
  return width;
}

// Any line of a wrapped text may come to stand first on a line of the screen.
void DefuseLineStart(Glyphs::iterator start, Glyphs::iterator end) {
  std::string text;
  for (auto glyph = start; glyph != end; ++glyph) text += glyph->bytes;
  if (!OpensCommand(text)) return;
  std::find_if(start, end, [](const Glyph& glyph) { return glyph.bytes == ":"; })->bytes = "\\x3a";
}

// Breaks at spaces, and inside a word only if it is longer than a line. Gives at least one line.
std::vector<Glyphs> Wrap(const Line& line, size_t width) {
  Glyphs glyphs = ToGlyphs(line);
  std::vector<Glyphs> lines;
  auto start = glyphs.begin();
  do {
    DefuseLineStart(start, start + std::min(glyphs.end() - start, static_cast<ptrdiff_t>(width)));
    auto end = start;
    for (size_t used = 0; end != glyphs.end() && (used += end->width()) <= width;) ++end;
    if (end != glyphs.end()) {
      auto space = end;
      while (space != start && space->bytes != " ") --space;
      end = space != start ? space : std::max(end, start + 1);
    }
    lines.emplace_back(start, end);
    start = std::find_if(end, glyphs.end(), [](const Glyph& glyph) { return glyph.bytes != " "; });
  } while (start != glyphs.end());
  return lines;
}

class TerminalWriter {
 public:
  explicit TerminalWriter(bool colour) : colour_(colour) {}

  void Write(const Block& block) {
    if (!text_.empty() && !after_heading_) text_ += '\n';
    after_heading_ = block.kind == Block::Kind::kHeading || block.kind == Block::Kind::kSubheading;
    switch (block.kind) {
      case Block::Kind::kHeading:
        return WriteWrapped({}, Text("== " + block.text[0].text + " ==", Tone::kStrong));
      case Block::Kind::kSubheading:
        return WriteWrapped({}, Text("-- " + block.text[0].text, Tone::kStrong));
      case Block::Kind::kParagraph:
        return WriteWrapped({}, block.text);
      case Block::Kind::kList:
        return WriteList(block.items);
      case Block::Kind::kTable:
        return WriteTable(block.table);
    }
  }

  void WriteWrapped(const Line& lead, const Line& line) {
    Glyphs margin = ToGlyphs(lead);
    const size_t width = WidthOf(margin);
    for (const Glyphs& part : Wrap(line, kTerminalColumns - width)) {
      Append(margin);
      Append(part);
      EndLine();
      margin.assign(width, {" ", Tone::kPlain});
    }
  }

  void WriteCopyable(const Line& lead, const std::string& text) {
    const Glyphs before = ToGlyphs(lead);
    Glyphs glyphs = ToGlyphs(Text(text, Tone::kCode));
    DefuseLineStart(glyphs.begin(), glyphs.end());
    Append(before);
    text_ += WidthOf(before) + WidthOf(glyphs) < kTerminalColumns ? " " : "\n  ";
    Append(glyphs);
    EndLine();
  }

  const std::string& text() const { return text_; }

 private:
  void Append(const Glyphs& glyphs) {
    constexpr std::array kColours = {"", ";1", ";36", ";2", ";32", ";33", ";1;31"};
    Tone tone = Tone::kPlain;
    for (const Glyph& glyph : glyphs) {
      if (colour_ && glyph.tone != tone) {
        tone = glyph.tone;
        text_ += fmt::format("\x1b[0{}m", kColours.at(static_cast<size_t>(tone)));
      }
      text_ += glyph.bytes;
    }
    if (tone != Tone::kPlain) text_ += "\x1b[0m";
  }

  void EndLine() {
    while (text_.ends_with(' ')) text_.pop_back();
    text_ += '\n';
  }

  void WriteList(const std::vector<Item>& items) {
    for (const Item& item : items) {
      WriteWrapped(Text("- "), item.text);
      for (const Line& detail : item.details) WriteWrapped(Text("    "), detail);
    }
  }

  void WriteRow(const std::vector<Line>& row, const std::vector<size_t>& columns,
                const std::vector<size_t>& widths) {
    std::vector<std::vector<Glyphs>> cells;
    size_t height = 0;
    for (const size_t column : columns) {
      height = std::max(height, cells.emplace_back(Wrap(row.at(column), widths[column])).size());
    }
    for (size_t line = 0; line < height; ++line) {
      for (size_t i = 0; i < columns.size(); ++i) {
        cells[i].resize(height);
        Append(cells[i][line]);
        text_.append(std::max(widths[columns[i]] + kColumnGap, WidthOf(cells[i][line])) -
                         WidthOf(cells[i][line]),
                     ' ');
      }
      EndLine();
    }
  }

  static std::vector<size_t> ChooseWidths(const Table& table, const std::vector<Line>& header) {
    std::vector<size_t> widths;
    for (size_t column = 0; column < header.size(); ++column) {
      size_t width = std::max<size_t>(2, WidthOf(ToGlyphs(header[column])));
      for (const auto& row : table.rows) width = std::max(width, WidthOf(ToGlyphs(row.at(column))));
      const size_t limit = table.splits ? kWidestSplitColumn : kTerminalColumns;
      widths.push_back(std::min(width, column == 0 ? kWidestRowName : limit));
    }
    const size_t room = kTerminalColumns - kColumnGap * (widths.size() - 1);
    while (!table.splits && std::accumulate(widths.begin(), widths.end(), size_t{0}) > room) {
      --*std::max_element(widths.begin(), widths.end());
    }
    return widths;
  }

  void WriteTable(const Table& table) {
    std::vector<Line> header;
    header.reserve(table.header.size());
    for (const std::string& title : table.header) header.push_back(Text(title, Tone::kStrong));
    const std::vector<size_t> widths = ChooseWidths(table, header);
    for (size_t next = 1; next < widths.size();) {
      if (next > 1) text_ += '\n';
      std::vector<size_t> columns = {0};
      size_t used = widths[0];
      while (next < widths.size() && (used += kColumnGap + widths[next]) <= kTerminalColumns) {
        columns.push_back(next++);
      }
      WriteRow(header, columns, widths);
      for (const auto& row : table.rows) WriteRow(row, columns, widths);
    }
  }

  bool colour_;
  bool after_heading_ = false;
  std::string text_;
};

}  // namespace

std::string RenderTerminal(const Document& document, bool colour) {
  TerminalWriter writer(colour);
  for (const Block& block : document.blocks()) writer.Write(block);
  return writer.text();
}

std::string RenderCopyable(const Line& lead, const std::string& text, bool colour) {
  TerminalWriter writer(colour);
  writer.WriteCopyable(lead, text);
  return writer.text();
}

std::string RenderHanging(const Line& lead, const Line& text, bool colour) {
  TerminalWriter writer(colour);
  writer.WriteWrapped(lead, text);
  return writer.text();
}

}  // namespace sm
