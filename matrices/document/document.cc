#include "matrices/document/document.h"

#include <utility>

#include <fmt/format.h>

namespace sm {

void Document::Heading(std::string text) {
  blocks_.push_back({.kind = Block::Kind::kHeading, .text = Text(std::move(text))});
}

void Document::Subheading(std::string text) {
  blocks_.push_back({.kind = Block::Kind::kSubheading, .text = Text(std::move(text))});
}

void Document::Paragraph(Line text) { blocks_.push_back({.text = std::move(text)}); }

void Document::Note(std::string text) { Paragraph(Text(std::move(text), Tone::kMuted)); }

void Document::List(std::vector<Item> items) {
  if (!items.empty()) blocks_.push_back({.kind = Block::Kind::kList, .items = std::move(items)});
}

void Document::AddTable(Table table) {
  if (table.rows.empty()) return;
  blocks_.push_back({.kind = Block::Kind::kTable, .table = std::move(table)});
}

void Document::Section(std::string heading, std::vector<Item> items) {
  if (items.empty()) return;
  Heading(std::move(heading));
  List(std::move(items));
}

Line Text(std::string text, Tone tone) { return {Span{std::move(text), tone}}; }

Item Labelled(std::string label, Tone tone, std::string text) {
  return {{{std::move(label), tone}, {" " + std::move(text)}}};
}

std::string Plural(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string JoinFirst(const Strings& parts, size_t limit) {
  if (parts.size() <= limit) return Join(parts);
  const Strings first(parts.begin(), parts.begin() + static_cast<ptrdiff_t>(limit));
  return fmt::format("{} and {} more", Join(first), parts.size() - limit);
}

}  // namespace sm
