#include "guest_probes/wire/record.h"

#include <algorithm>

namespace sm::wire {
namespace {

constexpr std::string_view kFirstLine = "sandbox-matrix-probe 1\n";
constexpr std::string_view kLastLine = "end\n";
constexpr std::string_view kHexDigits = "0123456789ABCDEF";

bool IsPlain(char c) { return c >= ' ' && c <= '~' && c != '%'; }

bool IsKey(std::string_view key) {
  return !key.empty() && key.size() <= 128 && std::all_of(key.begin(), key.end(), [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '.' || c == '-';
  });
}

std::optional<std::string> Unescape(std::string_view text) {
  std::string value;
  for (size_t i = 0; i < text.size(); ++i) {
    if (IsPlain(text[i])) {
      value += text[i];
      continue;
    }
    if (text[i] != '%' || i + 2 >= text.size()) return std::nullopt;
    const size_t high = kHexDigits.find(text[++i]);
    const size_t low = kHexDigits.find(text[++i]);
    if (high == std::string_view::npos || low == std::string_view::npos) return std::nullopt;
    value += static_cast<char>(high * 16 + low);
  }
  return value;
}

}  // namespace

std::string Encode(const Record& record) {
  std::string text(kFirstLine);
  for (const auto& [key, value] : record) {
    text.append(key).append("=");
    for (const char c : value) {
      const auto byte = static_cast<unsigned char>(c);
      if (IsPlain(c)) {
        text += c;
      } else {
        text.append({'%', kHexDigits[byte / 16], kHexDigits[byte % 16]});
      }
    }
    text += '\n';
  }
  return text.append(kLastLine);
}

Decoded Decode(std::string_view text) {
  if (text.empty()) return {.fault = "it printed nothing"};
  if (text.size() > kMaxRecordBytes) return {.fault = "it is too long"};
  if (!text.starts_with(kFirstLine))
    return {.fault = "it does not begin with the first line of a record"};
  text.remove_prefix(kFirstLine.size());
  Record record;
  while (text != kLastLine) {
    const size_t end = text.find('\n');
    if (end == std::string_view::npos)
      return {.fault = "it does not close with the last line of a record"};
    const std::string_view line = text.substr(0, end);
    const size_t equals = line.find('=');
    const std::string_view key = line.substr(0, equals);
    const auto value =
        equals == std::string_view::npos ? std::nullopt : Unescape(line.substr(equals + 1));
    if (!IsKey(key) || !value) return {.fault = "it has a malformed line"};
    if (!record.emplace(key, *value).second) return {.fault = "it repeats a key"};
    text.remove_prefix(end + 1);
  }
  return {.record = std::move(record)};
}

}  // namespace sm::wire
