// The probe's wire format. Every answer is one record on standard output:
//
//   sandbox-matrix-probe 1
//   <key>=<value>
//   end
//
// Keys are [A-Za-z0-9_.-]. In values, '%' and every byte outside printable ASCII is written as %XX,
// so that a record survives transports that carry only text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace sm::wire {

inline constexpr size_t kMaxRecordBytes = size_t{1} << 20;

using Record = std::map<std::string, std::string, std::less<>>;

std::string Encode(const Record& record);

struct Decoded {
  std::optional<Record> record;
  std::string fault;  // Why there is no record. It never quotes the input.
};

// Strict: nothing may precede the first line or follow the last, and no key may repeat.
Decoded Decode(std::string_view text);

}  // namespace sm::wire
