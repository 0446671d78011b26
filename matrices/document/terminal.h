// For terminal output that is laid out line by line, and is no Document.
#pragma once

#include <string>

#include "matrices/document/document.h"

namespace sm {

// `lead` is our own text, and its spaces are kept. `text` follows, and wraps under its own start.
std::string RenderHanging(const Line& lead, const Line& text, bool colour);

// A command or a path after `lead`, or under it if it does not fit. It is never wrapped.
std::string RenderCopyable(const Line& lead, const std::string& text, bool colour);

}  // namespace sm
