// `sandbox-matrix evidence` on the kernel's list, as an operator uses it.
#include <gmock/gmock.h>

#include "fixtures/testing/operator.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "tools/evidence/sample_kernel_feeds.h"

namespace sm {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;

Json Listing(const Operator& user, const Strings& arguments = {}) {
  const ExecResult result =
      user.Execute(Concatenate({"evidence", "kernel", "--format", "json"}, arguments));
  EXPECT_EQ(result.status, 0) << result.err;
  return Json::parse(result.out);
}

std::string StatusInListing(const Json& listing, const std::string& id) {
  for (const Json& cve : listing.at("cves")) {
    if (cve.at("id") == id) return cve.at("status");
  }
  return "unlisted";
}

TEST(KernelCommandTest, ItListsThisHostsKernelOrAnUpstreamVersion) {
  const Operator user;
  EXPECT_EQ(Listing(user)["release"], HostKernelRelease());
  EXPECT_EQ(StatusInListing(Listing(user, {"--release", "6.1.75"}), "CVE-2024-1086"), "affected");
  EXPECT_EQ(StatusInListing(Listing(user, {"--release", "6.1.76"}), "CVE-2024-1086"), "fixed");
  EXPECT_THAT(user.Execute({"evidence", "kernel", "--release", "6.1.169"}).out,
              AllOf(ContainsRegex("CVE-2026-31431 +affected +KEV +af_alg_socket +fixed in 6.1.170"),
                    HasSubstr("listed on 2026-08-21"), HasSubstr("model-labelled")));
  for (const char* typed : {"6.1.0-59-amd64", ""}) {
    const ExecResult refused = user.Execute({"evidence", "kernel", "--release", typed});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("not an upstream version"));
  }
}

TEST(KernelCommandTest, UpdateAsksOnlyTheMirrorsThatItIsGiven) {
  KernelFeeds feeds;
  feeds.Answer("/kev.json", KevCatalogue({KevEntry("CVE-2026-900001")}));
  Operator user;
  user.SetEnv("no_proxy", "*");
  const ExecResult update =
      user.Execute({"evidence", "update", "--engine", "linux", "--kev-url",
                    feeds.url() + "/kev.json", "--cve-url", feeds.url() + "/cve", "--osv-url",
                    feeds.url() + "/v1/query", "--nvd-url", feeds.url() + "/nvd"});
  EXPECT_EQ(update.status, 0) << update.err;
  EXPECT_THAT(update.out, HasSubstr("new: linux: CVE-2026-900001"));
  EXPECT_EQ(StatusInListing(Listing(user), "CVE-2026-900001"), "possibly-affected");
  EXPECT_THAT(user.Execute({"evidence", "check"}).out,
              AllOf(HasSubstr("CVE-2026-900001 has no entry point"), HasSubstr(" 0 faults")));

  // Neither part has a way to the public services here.
  user.UseStandInHost();
  EXPECT_THAT(
      user.Execute({"evidence", "update", "--osv-url", feeds.url(), "--nvd-url", feeds.url()}).out,
      HasSubstr("The kernel's list is not updated"));
  EXPECT_THAT(
      user.Execute({"evidence", "update", "--kev-url", feeds.url(), "--cve-url", feeds.url()}).out,
      HasSubstr("The engines are not updated"));
}

TEST(KernelCommandTest, TheKernelsRecordsMakeOnlyItsOwnListFresh) {
  const Operator user;
  const Strings import = {"evidence", "import", user.folder() / "new", "--known-through",
                          "2026-10-01"};
  WriteFile(user.folder() / "new/kev.json",
            DumpJson(KevCatalogue(
                {KevEntry("CVE-2026-900001"), KevEntry("CVE-2026-900002", "Acme", "Mail")})));
  EXPECT_THAT(user.Execute(import).err, HasSubstr("needs both the KEV catalogue and"));
  WriteFile(user.folder() / "new/a.json",
            DumpJson(KernelCnaRecord("CVE-2026-900001", "6.5", {"6.8"})));
  EXPECT_EQ(user.Execute(import).status, 0);
  EXPECT_EQ(Listing(user)["known_through"], "2026-10-01");
  EXPECT_FALSE(fs::exists(user.config() / "evidence/imported/advisories"));
}

}  // namespace
}  // namespace sm
