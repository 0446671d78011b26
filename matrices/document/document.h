// What a report says, apart from its format. It holds raw text, and only the renderers escape.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "matrices/support/text.h"

namespace sm {

enum class Tone { kPlain, kStrong, kCode, kMuted, kGood, kExposed, kBad };

struct Span {
  std::string text;
  Tone tone = Tone::kPlain;
  std::string links_to;  // An anchor; on the page, every cell's name is one.
  std::string anchor;
};

using Line = std::vector<Span>;

struct Item {
  Line text;
  std::vector<Line> details;
};

struct Table {
  Strings header;
  std::vector<std::vector<Line>> rows;  // The first column names the row.
  bool splits = false;  // On a terminal, columns that do not fit go into a further table.
};

struct Block {
  enum class Kind { kHeading, kSubheading, kParagraph, kList, kTable };

  Kind kind = Kind::kParagraph;
  Line text;
  std::vector<Item> items;
  Table table;
};

// Empty lists and tables are left out.
class Document {
 public:
  void Heading(std::string text);
  void Subheading(std::string text);
  void Paragraph(Line text);
  void Note(std::string text);
  void List(std::vector<Item> items);
  void AddTable(Table table);

  // A heading and its list, or neither.
  void Section(std::string heading, std::vector<Item> items);

  const std::vector<Block>& blocks() const { return blocks_; }

 private:
  std::vector<Block> blocks_;
};

Line Text(std::string text, Tone tone = Tone::kPlain);

// An item that opens with a word in capitals, such as "PROBLEM".
Item Labelled(std::string label, Tone tone, std::string text);

// "1 cell", "2 cells".
std::string Plural(size_t count, std::string_view noun);

// "a, b and 3 more".
std::string JoinFirst(const Strings& parts, size_t limit);

inline constexpr size_t kTerminalColumns = 80;

std::string RenderTerminal(const Document& document, bool colour);
std::string RenderMarkdown(const Document& document, std::string_view title);
std::string RenderHtmlBlocks(const Document& document);

// A self-contained page around markup, with the style and script from data/page.
std::string RenderHtmlPage(std::string_view title, std::string_view body);

}  // namespace sm
