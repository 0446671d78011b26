// Against a loopback server that pages and refuses as the two services do.
#include "tools/evidence/update.h"

#include <httplib.h>

#include <thread>

#include <gmock/gmock.h>

#include "matrices/evidence/store.h"
#include "matrices/support/date.h"
#include "matrices/testing/helpers.h"
#include "tools/evidence/loopback_server.h"

namespace sm {
namespace {

class UpdateTest : public ::testing::Test {
 protected:
  using Handler = httplib::Server::Handler;

  static Handler Answer(const std::string& body, int status = 200) {
    return [=](const httplib::Request&, httplib::Response& reply) {
      reply.status = status;
      reply.set_content(body, "application/json");
    };
  }

  ImportSummary Update(int timeout = 60) {
    Importer importer(settings_);
    FetchAdvisories({server_.url() + "/osv", server_.url() + "/nvd", "secret-key",
                     std::chrono::seconds(timeout),
                     [&](std::chrono::seconds time) { sleeps_.push_back(time.count()); }},
                    "runc", importer);
    return importer.Save();
  }

  bool IsFresh() const {
    return LoadImported(settings_, "advisories", "runc").document["known_through"] >= started_;
  }

  Handler osv_ = Answer("{}");
  Handler nvd_ = Answer(R"({"totalResults": 0, "vulnerabilities": []})");
  std::vector<int64_t> sleeps_;

 private:
  ScopedEnv no_proxy_{"no_proxy", "*"};
  std::string started_ = FormatDate(Today());
  TempFolder config_;
  Settings settings_{.config = config_.path()};
  LoopbackServer server_{[this](httplib::Server& server) {
    server.Post("/osv", [this](const auto& request, auto& reply) { osv_(request, reply); });
    server.Get("/nvd", [this](const auto& request, auto& reply) { nvd_(request, reply); });
  }};
};

TEST_F(UpdateTest, FollowsBothKindsOfPagingAtNvdsPace) {
  osv_ = [](const httplib::Request& request, httplib::Response& reply) {
    EXPECT_FALSE(request.has_header("apiKey"));
    const Json query = Json::parse(request.body);
    const std::string token = query.value("page_token", "");
    // A page may hold nothing but the next token.
    Json page = {{"next_page_token", "two"}};
    if (token == "two") {
      page = {{"vulns", {{{"id", "GO-9"}, {"affected", {{{"package", query["package"]}}}}}}}};
    }
    reply.set_content(page.dump(), "application/json");
  };
  nvd_ = [](const httplib::Request& request, httplib::Response& reply) {
    EXPECT_EQ(request.get_header_value("apiKey"), "secret-key");
    EXPECT_EQ(request.get_param_value("keywordSearch"), "runc");
    const Json cve = {{"id", "CVE-2026-900" + request.get_param_value("startIndex")},
                      {"references", {{{"url", "https://github.com/opencontainers/runc/pull/1"}}}}};
    reply.set_content(Json{{"totalResults", 2}, {"vulnerabilities", {{{"cve", cve}}}}}.dump(),
                      "application/json");
  };
  const ImportSummary summary = Update();
  EXPECT_EQ(summary.faults, Strings());
  EXPECT_EQ(summary.added, (Strings{"runc: CVE-2026-9000", "runc: CVE-2026-9001", "runc: GO-9"}));
  EXPECT_THAT(sleeps_, ::testing::ElementsAre(6));
  EXPECT_TRUE(IsFresh());
}

TEST_F(UpdateTest, BacksOffWhenThrottled) {
  nvd_ = [then = nvd_, asked = 0](const httplib::Request& request,
                                  httplib::Response& reply) mutable {
    if (++asked > 2) return then(request, reply);
    reply.status = asked == 1 ? 403 : 429;
    if (asked == 2) reply.set_header("Retry-After", "100");
  };
  EXPECT_EQ(Update().faults, Strings());
  EXPECT_THAT(sleeps_, ::testing::ElementsAre(15, 100));
}

TEST_F(UpdateTest, AFailedServiceLeavesTheEvidenceAsOldAsItWas) {
  for (const Handler& broken :
       {Answer(R"({"message": "bad secret-key"})", 503), Answer("<html>"), Answer("{}"),
        Answer("[]"), Answer(R"({"totalResults": 5, "vulnerabilities": []})")}) {
    nvd_ = broken;
    const Strings faults = Update().faults;
    ASSERT_EQ(faults.size(), 1U);
    EXPECT_THAT(faults[0], ::testing::Not(::testing::HasSubstr("secret-key")));
    EXPECT_FALSE(IsFresh()) << faults[0];
  }
}

TEST_F(UpdateTest, AWrongKeyIsNamed) {
  nvd_ = [](const httplib::Request&, httplib::Response& reply) {
    reply.status = 404;
    reply.set_header("message", "Invalid apiKey.");
  };
  EXPECT_THAT(Update().faults, ::testing::ElementsAre(::testing::HasSubstr("check NVD_API_KEY")));
  EXPECT_FALSE(IsFresh());
}

TEST_F(UpdateTest, EndlessPagingEnds) {
  osv_ = Answer(R"({"next_page_token": "again"})");
  EXPECT_THAT(Update().faults, ::testing::ElementsAre(::testing::HasSubstr("more than 200 pages")));
}

TEST_F(UpdateTest, ASilentServiceTimesOut) {
  osv_ = [](const httplib::Request&, httplib::Response& reply) {
    reply.set_chunked_content_provider("application/json", [](size_t, httplib::DataSink& sink) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      return sink.write(" ", 1);
    });
  };
  // The shortest time-out that the client has.
  EXPECT_THAT(Update(0).faults, ::testing::Contains(::testing::HasSubstr("OSV")));
  EXPECT_FALSE(IsFresh());
}

}  // namespace
}  // namespace sm
