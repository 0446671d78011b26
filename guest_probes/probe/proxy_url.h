// The proxy that a variable of the guest names.
#pragma once

#include <optional>
#include <string>

namespace sm::probe {

struct ProxyUrl {
  std::string protocol;  // "http", "socks5", or "other" for one that the probe does not speak.
  std::string loopback;  // Its numeric address if that is on the loopback, and otherwise empty.
  int port = 0;          // 0 if the value cannot be understood.
  std::string user;
  std::string password;
};

// Nothing if the variable is unset or empty. No name is looked up: only "localhost" is known.
std::optional<ProxyUrl> ProxyNamedBy(const std::string& variable);

}  // namespace sm::probe
