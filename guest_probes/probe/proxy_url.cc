#include "guest_probes/probe/proxy_url.h"

#include <arpa/inet.h>

#include <cctype>
#include <cstdlib>

namespace sm::probe {
namespace {

std::string PercentDecoded(const std::string& text) {
  const auto is_hex = [&](size_t at) {
    return at < text.size() && std::isxdigit(static_cast<unsigned char>(text[at])) != 0;
  };
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '%' && is_hex(i + 1) && is_hex(i + 2)) {
      plain += static_cast<char>(std::stoi(text.substr(i + 1, 2), nullptr, 16));
      i += 2;
    } else {
      plain += text[i];
    }
  }
  return plain;
}

std::string LoopbackAddressOf(const std::string& host) {
  if (host == "localhost" || host == "0.0.0.0") return "127.0.0.1";
  if (host == "[::1]") return host;
  in_addr address{};
  return host.starts_with("127.") && inet_pton(AF_INET, host.c_str(), &address) == 1 ? host : "";
}

}  // namespace

std::optional<ProxyUrl> ProxyNamedBy(const std::string& variable) {
  const char* const value = std::getenv(variable.c_str());
  if (value == nullptr || value[0] == '\0') return std::nullopt;
  std::string rest = value;
  std::string scheme = variable.starts_with('s') || variable.starts_with('S') ? "socks5" : "http";
  if (const size_t end = rest.find("://"); end != std::string::npos) {
    scheme = rest.substr(0, end);
    rest.erase(0, end + 3);
  }
  ProxyUrl proxy{.protocol = "other"};
  if (scheme == "http") proxy.protocol = "http";
  if (scheme == "socks5" || scheme == "socks5h" || scheme == "socks") proxy.protocol = "socks5";
  if (const size_t at = rest.rfind('@'); at != std::string::npos) {
    const size_t colon = std::min(rest.find(':'), at);
    proxy.user = PercentDecoded(rest.substr(0, colon));
    if (colon < at) proxy.password = PercentDecoded(rest.substr(colon + 1, at - colon - 1));
    rest.erase(0, at + 1);
  }
  if (rest.ends_with('/')) rest.pop_back();
  // With a path, it is a proxy behind a unix socket.
  if (rest.find('/') != std::string::npos) return proxy;
  const size_t colon = rest.ends_with(']') ? std::string::npos : rest.rfind(':');
  const long usual_port = proxy.protocol == "http" ? 80 : 1080;
  const long port =
      colon == std::string::npos ? usual_port : std::strtol(&rest[colon + 1], nullptr, 10);
  proxy.port = port > 0 && port <= 65535 ? static_cast<int>(port) : 0;
  proxy.loopback = LoopbackAddressOf(rest.substr(0, colon));
  return proxy;
}

}  // namespace sm::probe
