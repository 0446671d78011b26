#include "tools/try/draft.h"

#include <gmock/gmock.h>

#include "matrices/support/files.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using ::testing::HasSubstr;

class DraftTest : public ::testing::Test {
 protected:
  Product Stage(const Draft& draft) const { return StageDraft(settings_, draft, staged()); }
  fs::path staged() const { return scratch_.path() / "config"; }

  TempFolder config_;
  TempFolder scratch_;
  Settings settings_{.config = config_.path()};
};

TEST_F(DraftTest, IsWrittenAsAPersonWould) {
  const Draft draft{
      .run = Split("sudo bwrap --unshare-all --die-with-parent --proc /proc --tmpfs /tmp "
                   "--ro-bind {probe} /probe /probe"),
      .cwd = "/srv/my project",
      .kind = {.engine_class = "container",
               .engine = "bubblewrap",
               .engine_program = "/usr/bin/bwrap",
               .is_local = true}};
  EXPECT_EQ(FormatDraft(draft), R"(schema: 1
driver: command
class: container
engine: bubblewrap
run: [sudo, bwrap, --unshare-all, --die-with-parent, --proc, /proc,
  --tmpfs, /tmp, --ro-bind, "{probe}", /probe, /probe]
version: [/usr/bin/bwrap, --version]
# Where the command was tried.
cwd: "/srv/my project"
)");
}

TEST_F(DraftTest, EveryWordIsReadBackAsTyped) {
  const Strings words = {"jail", "",     " ",   "-",    "--",    "---",  "~",     "null", "No",
                         "1.10", "0x10", "a,b", "a: b", "# c",   "[x]",  "*a",    "&a",   "!a",
                         "'",    "\"",   "\\n", "a\nb", "a\tb ", "\x1b", "grüße", "{id}", "%"};
  EXPECT_EQ(Stage({.id = "jail", .run = words}).document["run"], Json(words));
  EXPECT_THAT(ErrorOf([&] { Stage({.id = "jail", .run = {"jail", "\xff"}}); }), HasSubstr("UTF-8"));
}

TEST_F(DraftTest, ASandboxThatWasNotSeenHereIsRemote) {
  Draft draft{.id = "jail", .run = {"jail"}};
  EXPECT_FALSE(Stage(draft).document.contains("remote"));
  draft.kind.is_local = false;
  EXPECT_EQ(Stage(draft).document["remote"], true);
}

TEST_F(DraftTest, ConfigMeansTheOperatorsFolder) {
  EXPECT_EQ(Stage({.id = "jail", .run = {"{config}/jail"}}).document["run"][0],
            (ResolvedPath(config_.path()) / "jail").string());
}

TEST_F(DraftTest, TakesAlongOnlyTheRulesAndTheEvidenceOnIt) {
  const Strings taken = {"qualification.yaml", "evidence/policy.yaml", "evidence/pins/jail.yaml",
                         "evidence/advisories/runc.yaml", "evidence/imported/advisories/runc.json"};
  const Strings left = {"products/broken.yaml", "baselines/jail.yaml",
                        "evidence/advisories/other.yaml"};
  for (const std::string& file : Concatenate(taken, left)) config_.Write(file, "{}");
  Stage({.id = "jail", .run = {"jail"}, .kind = {.engine_class = "container", .engine = "runc"}});
  for (const std::string& file : taken) EXPECT_TRUE(fs::exists(staged() / file)) << file;
  for (const std::string& file : left) EXPECT_FALSE(fs::exists(staged() / file)) << file;
}

TEST_F(DraftTest, MisplacedEvidenceOnItIsRefused) {
  const fs::path stray = config_.Write("evidence/advisory/runc.yaml", "known_through: 2026-06-01");
  const Draft draft{
      .id = "jail", .run = {"jail"}, .kind = {.engine_class = "container", .engine = "runc"}};
  EXPECT_THAT(ErrorOf([&] { Stage(draft); }),
              HasSubstr(stray.string() + ": this file is not read"));
}

TEST_F(DraftTest, IsSavedOnlyAsANewProduct) {
  const auto refusal = [&](const std::string& id) {
    return ErrorOf([&] { SaveDraft(settings_, {.id = id, .run = {"jail"}}); });
  };
  config_.Write("products/mine.yml", "kept");
  EXPECT_THAT(refusal("mine"), HasSubstr("mine.yml exists"));
  EXPECT_THAT(refusal("runc"), HasSubstr("is a shipped product"));
  for (const char* id : {"", "../up", "a.yaml", "-a"}) {
    EXPECT_THAT(refusal(id), HasSubstr("a product's name is")) << id;
  }
  EXPECT_EQ(refusal("new"), "no error");
  EXPECT_THAT(refusal("new"), HasSubstr("new.yaml exists"));
  EXPECT_THAT(ErrorOf([] { CheckNewProductId({}, "other"); }),
              HasSubstr("set SANDBOX_MATRIX_CONFIG"));
}

TEST_F(DraftTest, AFileWithAKeyIsPrivate) {
  const fs::path file =
      SaveDraft(settings_, {.id = "jail", .run = {"jail", "--token", "dummy-1234"}});
  EXPECT_EQ(fs::status(file).permissions(), fs::perms{0600});
}

}  // namespace
}  // namespace sm
