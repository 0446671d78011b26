#include "guest_probes/wire/console.h"

#include <algorithm>

namespace sm::wire {

std::string EncodeMessage(const Record& message) {
  std::string line = Encode(message);
  std::replace(line.begin(), line.end(), '\n', '\t');
  return "\n" + line + "\n";
}

std::optional<Record> DecodeMessage(std::string_view line) {
  // Each terminal on the way may add a carriage return.
  while (line.ends_with('\r')) line.remove_suffix(1);
  std::string text(line);
  std::replace(text.begin(), text.end(), '\t', '\n');
  std::optional<Record> message = Decode(text).record;
  if (message && !message->contains("type")) return std::nullopt;
  return message;
}

std::optional<std::string> TakeLine(std::string& text) {
  const size_t end = text.find('\n');
  if (end == std::string::npos) return std::nullopt;
  std::string line = text.substr(0, end);
  text.erase(0, end + 1);
  return line;
}

}  // namespace sm::wire
