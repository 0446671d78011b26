#include "guest_probes/wire/packed.h"

#include <stdexcept>
#include <utility>

namespace sm::wire {
namespace {

constexpr size_t kPackedWordBytes = 3000;

}  // namespace

// Each argument ends with a comma, and "%" stands before a comma or a "%" of its own.
Call Pack(const Call& call) {
  std::string text;
  for (const std::string& word : call) {
    for (const char c : word) {
      if (c == ',' || c == '%') text += '%';
      text += c;
    }
    text += ',';
  }
  Call packed = {kPackedReading};
  for (size_t at = 0; at < text.size(); at += kPackedWordBytes) {
    packed.push_back(text.substr(at, kPackedWordBytes));
  }
  return packed;
}

Call Unpack(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += word;
  Call call;
  std::string word;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == ',') {
      call.push_back(std::exchange(word, ""));
    } else {
      if (text[at] == '%') ++at;
      word += text[at];
    }
  }
  if (call.empty() || !word.empty()) throw std::invalid_argument("a packed call was cut short");
  return call;
}

}  // namespace sm::wire
