#include "matrices/declarations/ip_address.h"

#include <arpa/inet.h>

#include <algorithm>

namespace sm {
namespace {

constexpr std::array<uint8_t, 12> kMappedPrefix = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};

}  // namespace

std::optional<IpAddress> IpAddress::Parse(const std::string& text) {
  const std::string in_ipv6 = text.find(':') == std::string::npos ? "::ffff:" + text : text;
  IpAddress address;
  if (text.find_first_of(".:") == std::string::npos || text.find('\0') != std::string::npos ||
      inet_pton(AF_INET6, in_ipv6.c_str(), address.bytes.data()) != 1) {
    return std::nullopt;
  }
  return address;
}

bool IpAddress::is_ipv4() const {
  return std::equal(kMappedPrefix.begin(), kMappedPrefix.end(), bytes.begin());
}

std::string IpAddress::Text() const {
  std::array<char, INET6_ADDRSTRLEN> text{};
  const uint8_t* const start = &bytes[is_ipv4() ? kMappedPrefix.size() : 0];
  return inet_ntop(is_ipv4() ? AF_INET : AF_INET6, start, text.data(), text.size());
}

bool IpAddress::IsIn(const IpAddress& network, int prefix) const {
  const int bits = std::min(128, prefix + (network.is_ipv4() ? 96 : 0));
  for (int bit = 0; bit < bits; ++bit) {
    if (((bytes[bit / 8] ^ network.bytes[bit / 8]) & (0x80 >> bit % 8)) != 0) return false;
  }
  return is_ipv4() == network.is_ipv4();
}

bool IpAddress::IsIn(const std::string& network, int prefix) const {
  return IsIn(Parse(network).value(), prefix);
}

}  // namespace sm
