#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace sm {

// An IPv4 address is kept in its mapped form, ::ffff:a.b.c.d, so both spellings are one address.
struct IpAddress {
  std::array<uint8_t, 16> bytes{};

  // Only the standard numeric forms: no name, no zone, and no octal, short or whole-number IPv4.
  static std::optional<IpAddress> Parse(const std::string& text);

  bool is_ipv4() const;
  std::string Text() const;

  // `prefix` counts the bits of the network's own family.
  bool IsIn(const IpAddress& network, int prefix) const;
  bool IsIn(const std::string& network, int prefix) const;

  bool operator==(const IpAddress&) const = default;
};

}  // namespace sm
