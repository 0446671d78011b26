// Pieces of a document as HTML, for a page that arranges them itself.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "matrices/document/document.h"

namespace sm {

std::string RenderHtmlLine(const Line& line);
std::string RenderHtmlList(const std::vector<Item>& items);  // Nothing for no items.
std::string RenderHtmlBlock(const Block& block);

// Markup that is closed until its reader opens it, with or without scripts. Nothing for no markup.
std::string RenderHtmlFold(std::string_view summary, std::string_view markup);

}  // namespace sm
