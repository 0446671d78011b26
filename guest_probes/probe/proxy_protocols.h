// The little of HTTP and SOCKS5 that it takes to ask a proxy for one connection. The probe is
// static and small, so it links no library for them.
#pragma once

#include <optional>
#include <string>

#include "guest_probes/probe/connection.h"
#include "guest_probes/probe/proxy_url.h"

namespace sm::probe {

struct HttpAnswer {
  int status = 0;   // 0 if it is not HTTP.
  std::string tag;  // Its ETag, in which the suite's listeners give their token.
};

// Sends "<method> <resource>" with the proxy's credentials, if there are any, and reads only the
// answer's head. On failure errno holds the cause.
std::optional<HttpAnswer> AskByHttp(Connection& connection, const std::string& request,
                                    const std::string& host, const ProxyUrl& proxy = {});

// The reply's code of RFC 1928, which is 0 for success. On failure errno holds the cause, which is
// EPROTO if the proxy did not take the greeting or the credentials.
std::optional<int> AskBySocks5(Connection& connection, const SocketAddress& target,
                               const ProxyUrl& proxy);

}  // namespace sm::probe
