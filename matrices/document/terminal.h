// For terminal output that is laid out line by line, and is no Document.
#pragma once

#include <string>

#include "matrices/document/document.h"

namespace sm {

// `lead` is our own text, and its spaces are kept. `text` follows, and wraps under its own start.
std::string RenderHanging(const Line& lead, const Line& text, bool colour);

}  // namespace sm
