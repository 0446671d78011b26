#include "guest_probes/probe/proxy_protocols.h"

#include <netinet/in.h>
#include <strings.h>

#include <cerrno>
#include <cstdlib>

#include "guest_probes/probe/system.h"

namespace sm::probe {
namespace {

std::string InBase64(const std::string& bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (size_t at = 0; at < bytes.size(); at += 3) {
    const size_t count = std::min<size_t>(3, bytes.size() - at);
    uint32_t group = 0;
    for (size_t i = 0; i < 3; ++i) {
      group = group << 8 | (i < count ? static_cast<unsigned char>(bytes[at + i]) : 0U);
    }
    for (size_t i = 0; i < 4; ++i) text += i <= count ? kDigits[group >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

template <typename Value>
std::string BytesOf(const Value& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

std::string Socks5Address(const SocketAddress& target) {
  if (target.storage.ss_family == AF_INET) {
    const auto& four = reinterpret_cast<const sockaddr_in&>(target.storage);
    return '\1' + BytesOf(four.sin_addr) + BytesOf(four.sin_port);
  }
  const auto& six = reinterpret_cast<const sockaddr_in6&>(target.storage);
  return '\4' + BytesOf(six.sin6_addr) + BytesOf(six.sin6_port);
}

// In each reply of SOCKS5, the second byte is the one that tells.
std::optional<int> ExchangeSocks5(Connection& connection, const std::string& message) {
  const auto reply = connection.Send(message) ? connection.Receive(2) : std::nullopt;
  if (!reply) return std::nullopt;
  return static_cast<unsigned char>(reply->back());
}

std::string WithLength(const std::string& text) { return static_cast<char>(text.size()) + text; }

}  // namespace

std::optional<HttpAnswer> AskByHttp(Connection& connection, const std::string& request,
                                    const std::string& host, const ProxyUrl& proxy) {
  std::string message = request + " HTTP/1.1\r\nHost: " + host + "\r\n";
  if (!proxy.user.empty()) {
    message += "Proxy-Authorization: Basic " + InBase64(proxy.user + ":" + proxy.password) + "\r\n";
  }
  const auto head = connection.Send(message + "\r\n") ? connection.ReceiveHead() : std::nullopt;
  if (!head) return std::nullopt;
  HttpAnswer answer;
  for (const std::string& line : Split(*head, "\r\n")) {
    const Strings words = Split(line);
    if (words.size() < 2) continue;
    if (answer.status == 0 && line.starts_with("HTTP/")) {
      answer.status = static_cast<int>(std::strtol(words[1].c_str(), nullptr, 10));
    }
    if (strcasecmp(words[0].c_str(), "etag:") == 0) answer.tag = Join(Split(words[1], "\""), "");
  }
  return answer;
}

std::optional<int> AskBySocks5(Connection& connection, const SocketAddress& target,
                               const ProxyUrl& proxy) {
  constexpr char kByPassword = 2;  // RFC 1929.
  std::string methods(1, '\0');
  if (!proxy.user.empty()) methods += kByPassword;
  std::optional<int> refusal = ExchangeSocks5(connection, '\5' + WithLength(methods));
  if (refusal == kByPassword) {
    refusal =
        ExchangeSocks5(connection, '\1' + WithLength(proxy.user) + WithLength(proxy.password));
  }
  if (refusal != 0) {
    if (refusal) errno = EPROTO;
    return std::nullopt;
  }
  const auto code = ExchangeSocks5(connection, std::string{5, 1, 0} + Socks5Address(target));
  if (code != 0) return code;
  // The rest of the reply is the address that the proxy bound: its type, its bytes and a port.
  const auto start = connection.Receive(3);
  if (!start) return std::nullopt;
  const size_t name_length = static_cast<unsigned char>(start->back());
  const size_t rest = start->at(1) == 1 ? 3 : start->at(1) == 4 ? 15 : name_length;
  return connection.Receive(rest + 2) ? code : std::nullopt;
}

}  // namespace sm::probe
