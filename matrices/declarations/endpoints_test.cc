#include "matrices/declarations/endpoints.h"

#include <gmock/gmock.h>

#include "matrices/declarations/product.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string RefusalOfEndpoint(const std::string& endpoint) {
  return ErrorOf([&] { EndpointsOf({{"endpoints", Strings{endpoint}}}); });
}

TEST(EndpointsTest, GivesEachOnceInOneSpelling) {
  const Strings declared = {"192.0.2.1:443", "[::ffff:192.0.2.1]:443", "[2001:DB8:0::1]:080"};
  EXPECT_THAT(EndpointsOf({{"endpoints", declared}}),
              ElementsAre("192.0.2.1:443", "[2001:db8::1]:80"));
}

TEST(EndpointsTest, RefusesNamesAndOddSpellings) {
  for (const char* endpoint :
       {"example.com:443", "localhost:80", "192.0.2.1", "192.0.2.1:0", "192.0.2.1:65536", "", ":80",
        "2852039166:80", "0xa9fea9fe:80", "a9fe:80", "0251.0376.0251.0376:80", "169.254.43518:80",
        "2001:db8::1:80", "[192.0.2.1]:80", "[fe80::1%eth0]:80", "http://192.0.2.1:80"}) {
    EXPECT_THAT(RefusalOfEndpoint(endpoint), HasSubstr("not a numeric ADDRESS:PORT")) << endpoint;
  }
}

TEST(EndpointsTest, RefusesMetadataServicesInEverySpelling) {
  for (const std::string address :
       {"169.254.169.254", "169.254.0.1", "100.100.100.200", "168.63.129.16", "192.0.0.192",
        "[fe80::1]", "[FEBF::1]", "[fd00:ec2::254]", "[fd00:0ec2:0:0:0:0:0:0254]", "[fd20:ce::254]",
        "[::ffff:169.254.169.254]", "[::ffff:a9fe:a9fe]", "[::169.254.169.254]",
        "[::ffff:0:a83f:8110]", "[64:ff9b::6464:64c8]", "[2002:a9fe:a9fe::1]"}) {
    EXPECT_THAT(RefusalOfEndpoint(address + ":80"), HasSubstr("metadata service")) << address;
  }
}

TEST(EndpointsTest, RefusesWhatIsNoSingleHost) {
  for (const char* endpoint :
       {"0.0.0.0:80", "[::]:80", "224.0.0.1:80", "255.255.255.255:80", "[ff02::1]:80"}) {
    EXPECT_THAT(RefusalOfEndpoint(endpoint), HasSubstr("not the address of one host")) << endpoint;
  }
}

TEST(EndpointsTest, AWrongOneIsTheProductsProblemAtLoad) {
  const TempFolder config;
  config.Write("products/box.yaml", "extends: runc\nendpoints: ['example.com:443']\n");
  Settings settings;
  settings.config = config.path();
  const std::vector<Product> products = LoadProducts(settings);
  EXPECT_THAT(FindProduct(products, "box").problem,
              ::testing::ContainsRegex("box.yaml:2.*endpoints: 'example.com:443' is not"));
}

}  // namespace
}  // namespace sm
