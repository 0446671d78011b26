#include "matrices/declarations/endpoints.h"

#include "matrices/declarations/ip_address.h"
#include "matrices/support/error.h"

namespace sm {
namespace {

constexpr size_t kMostEndpoints = 16;

struct AddressRange {
  const char* network;
  int prefix;
};

// The link-local ranges, then the services of AWS, Google, Alibaba, Azure and Oracle outside them.
constexpr std::array<AddressRange, 7> kMetadataRanges = {{{"169.254.0.0", 16},
                                                          {"fe80::", 10},
                                                          {"fd00:ec2::", 32},
                                                          {"fd20:ce::254", 128},
                                                          {"100.100.100.200", 32},
                                                          {"168.63.129.16", 32},
                                                          {"192.0.0.192", 32}}};
// Unspecified, multicast, reserved and broadcast.
constexpr std::array<AddressRange, 4> kHostlessRanges = {
    {{"0.0.0.0", 8}, {"::", 128}, {"224.0.0.0", 3}, {"ff00::", 8}}};

template <typename Ranges>
bool IsInAnyRange(const IpAddress& address, const Ranges& ranges) {
  return std::ranges::any_of(
      ranges, [&](const AddressRange& range) { return address.IsIn(range.network, range.prefix); });
}

IpAddress EmbeddedIpv4(const IpAddress& address, size_t offset) {
  IpAddress embedded = IpAddress::Parse("0.0.0.0").value();
  std::copy_n(&address.bytes[offset], 4, &embedded.bytes[12]);
  return embedded;
}

// NAT64 and its like end an IPv6 address with the IPv4 one, and 6to4 puts that after its prefix.
bool MayBeMetadataService(const IpAddress& address) {
  return IsInAnyRange(address, kMetadataRanges) ||
         IsInAnyRange(EmbeddedIpv4(address, 12), kMetadataRanges) ||
         (address.IsIn("2002::", 16) && IsInAnyRange(EmbeddedIpv4(address, 2), kMetadataRanges));
}

std::string CheckedEndpoint(const std::string& text) {
  const std::string shown = Printable(text, 60);
  const size_t colon = text.rfind(':');
  const std::string host = text.substr(0, colon);
  const bool has_brackets = host.starts_with('[') && host.ends_with(']');
  const auto address = IpAddress::Parse(has_brackets ? host.substr(1, host.size() - 2) : host);
  const int64_t port = ParseInteger(text.substr(colon + 1)).value_or(0);
  if (!address || has_brackets != (host.find(':') != std::string::npos) || port < 1 ||
      port > 65535) {
    Fail(
        "'{}' is not a numeric ADDRESS:PORT, such as 192.0.2.1:443 or \"[2001:db8::1]:443\"; the "
        "suite looks up no names",
        shown);
  }
  if (MayBeMetadataService(*address)) {
    Fail("'{}' is link-local or a cloud's metadata service, which the suite never connects to",
         shown);
  }
  if (IsInAnyRange(*address, kHostlessRanges)) Fail("'{}' is not the address of one host", shown);
  return address->is_ipv4() ? fmt::format("{}:{}", address->Text(), port)
                            : fmt::format("[{}]:{}", address->Text(), port);
}

}  // namespace

Strings EndpointsOf(const Json& document) {
  const auto declared = document.find("endpoints");
  if (declared == document.end() || declared->is_null()) return {};
  if (declared->size() > kMostEndpoints) Fail("there may be at most {}", kMostEndpoints);
  Strings endpoints;
  for (const std::string& text : declared->get<Strings>()) {
    const std::string endpoint = CheckedEndpoint(text);
    if (!Contains(endpoints, endpoint)) endpoints.push_back(endpoint);
  }
  return endpoints;
}

}  // namespace sm
