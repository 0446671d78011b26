// What the host and a microVM's agent say to each other over the serial console. The guest's
// kernel and the VMM print there too, so a message is one record on one line.
//
//   guest: type=ready                           once, when it listens
//   host:  type=exec id 0 1 ...                 run the probe; the numbered keys are its arguments
//   host:  type=kill id
//   guest: type=out|err id data                 a piece of a stream
//   guest: type=exited|signalled id status bytes     `bytes` counts both streams, to show a loss
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "guest_probes/wire/record.h"

namespace sm::wire {

// Begins with a newline too, in case something else left a line unfinished.
std::string EncodeMessage(const Record& message);

// Nothing if the line, given without its newline, is not a message with a type.
std::optional<Record> DecodeMessage(std::string_view line);

// Removes and returns the first whole line of the text.
std::optional<std::string> TakeLine(std::string& text);

}  // namespace sm::wire
