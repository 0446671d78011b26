// The variables that name a proxy. Their values may hold credentials, so a guest gives only a
// digest of each, by which the host tells whether it is the caller's own. No result holds it.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace sm::wire {

inline constexpr std::array kProxyVariables = {
    "http_proxy", "HTTP_PROXY", "https_proxy", "HTTPS_PROXY", "all_proxy",
    "ALL_PROXY",  "ftp_proxy",  "FTP_PROXY",   "socks_proxy", "SOCKS_PROXY"};

// FNV-1a, since std::hash need not be the same in two programs.
inline std::string ProxyDigest(std::string_view value) {
  uint64_t digest = 0xcbf29ce484222325;
  for (const unsigned char byte : value) digest = (digest ^ byte) * 0x100000001b3;
  return std::to_string(digest);
}

}  // namespace sm::wire
